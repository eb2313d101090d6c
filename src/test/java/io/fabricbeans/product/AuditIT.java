package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.health.audit.Blueprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditIT {
  @TempDir Path folder;
  private final Blueprint fabric = Blueprint.tree(1, 2, 2, 4, 2, 2);

  private String file() throws IOException {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(fabric.topology(), text);
    return Files.writeString(folder.resolve("fabric.topo"), text).toString();
  }

  @Test
  void aFileIsAuditedWithNoDaemon() throws Exception {
    fabric
        .swap(fabric.port("leaf1", 3), fabric.port("leaf2", 3))
        .describe("leaf1", "leaf1\u001b[2J");
    Run.Result result = Run.fabricbeans("audit", "--topology", file(), "--format", "json").finish();
    assertThat(result.exit()).isEqualTo(3);
    JsonNode finding = new ObjectMapper().readTree(result.out()).get(0);
    assertThat(finding.path("kind").asText()).isEqualTo("rail");
    assertThat(finding.path("nodes").get(0).asText()).isEqualTo("node0003 mlx5_0");
    assertThat(finding.path("text").asText()).startsWith("node0003: swap").doesNotContain("\u001b");
    assertThat(result.err()).contains("a tree of 2 tiers", "Skipped history");
  }

  @Test
  void whatASheetALockAndAnAcceptLeaveOutlivesTheDaemon() throws Exception {
    fabric.pull(fabric.port("leaf4", 5));
    String sheet =
        Files.writeString(
                folder.resolve("plan.csv"),
                "Rack;U;Name;Port;Rack;U;Name;Port\n"
                    + "R1;40;leaf1;5;R9;2;spine1;2\n"
                    + ";;nobody;1;;;leaf9;1\n")
            .toString();
    RunningDaemon.Setup setup = RunningDaemon.demo("--topology", file());
    try (RunningDaemon daemon = setup.start().awaitFirstSweep()) {
      assertThat(daemon.check("audit").firstLine())
          .startsWith("FABRIC AUDIT WARNING: 1 uplinks finding");
      Run.Result planned =
          Run.fabricbeans("audit", "--plan", sheet, "-p", "" + daemon.httpPort()).finish();
      assertThat(planned.exit()).as(planned.err()).isEqualTo(3);
      assertThat(planned.out()).contains("plan-wrong", "Not matched: row 3", "uplinks");
      assertThat(
              daemon
                  .http(RunningDaemon.READER)
                  .body("[]")
                  .put("/fabrics/fabric0/plan.json")
                  .statusCode())
          .isEqualTo(403);
      assertThat(daemon.http().body("[{}]").post("/fabrics/fabric0/audit.json").statusCode())
          .isEqualTo(400);

      assertThat(daemon.command("baseline", "import", sheet, "--dry-run").out())
          .startsWith("Dry run of importing a plan of 1 cable")
          .contains("Not matched: row 3");
      assertThat(daemon.command("baseline", "import", file(), "--dry-run").out())
          .startsWith("Dry run of replacing");
      assertThat(daemon.command("baseline").out()).startsWith("No differences");
      assertThat(daemon.command("baseline", "lock").out()).startsWith("Locked");
      Run.Result imported = daemon.command("baseline", "import", sheet);
      assertThat(imported.out())
          .startsWith("Imported a plan of 1 cable")
          .contains("Not matched: row 3");
      assertThat(daemon.command("baseline", "accept", "leaf4").out()).contains("uplinks of leaf4");
    }
    try (RunningDaemon daemon = setup.start().awaitFirstSweep()) {
      assertThat(daemon.attribute("fabricbeans:type=Fabric,fabric=fabric0", "BaselineLocked"))
          .isEqualTo(true);
      assertThat(daemon.check("topology").out()).contains("leaf1 in rack R1 U40");
      Run.Result audit = daemon.command("audit");
      assertThat(audit.out()).contains("0 findings, and 1 accepted or silenced");
      assertThat(audit.exit()).isZero();
    }
  }
}
