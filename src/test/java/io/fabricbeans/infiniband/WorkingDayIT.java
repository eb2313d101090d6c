package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The daily commands, from the package, on a fabric under ibsim. */
class WorkingDayIT {
  private static final FatTree TREE = FatTree.of(2, 3, 4);
  private static final String HOSTILE = "=leaf$(touch x)'\\\u001b[2J;*";

  private static Ibsim ibsim;
  private static RunningDaemon.Setup setup;
  private static RunningDaemon daemon;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    ibsim = Ibsim.start(TREE.topology());
    Path names =
        Files.writeString(folder.resolve("names.map"), TREE.leaf(3) + " \"" + HOSTILE + "\"\n");
    setup =
        IbsimDaemon.patiently(new Tap(ibsim, TREE.host(1)), ibsim)
            .set("node-name-map", names)
            .set("checks.link-grace", "1s");
    daemon = setup.start().awaitFirstSweep();
  }

  @AfterAll
  static void stop() throws IOException {
    if (ibsim != null) {
      try (Ibsim fabric = ibsim) {
        daemon.close();
      }
    }
  }

  private static Run.Result read(String... arguments) {
    return Run.fabricbeans(arguments).with("-p", "" + daemon.httpPort()).finish();
  }

  @Test
  void errorsThatWereResetAreStillToldAfterAKill() throws Exception {
    ibsim.setCounter(TREE.uplink(2, 1), "PortCounters.SymbolErrorCounter", 4321);
    daemon.invoke(IbsimDaemon.FABRIC, "poll");
    assertThat(daemon.command("reset", "leaf02:5").out()).startsWith("Reset");
    daemon.kill();
    daemon = setup.start().awaitFirstSweep();

    JsonNode row =
        new ObjectMapper()
            .readTree(read("errors", "leaf02", "--since", "1h", "--format", "json").out())
            .get(0);
    assertThat(row.path("cable").asText()).isEqualTo("leaf02[5] <-> spine01[2]");
    assertThat(row.path("count").numberValue()).isEqualTo(4321);
    Run.Result near = read("explain", "node[0005-0006]", "--from", "yesterday");
    assertThat(near.out()).contains("leaf02[5] <-> spine01[2]", "Gap in the history");
    assertThat(near.exit()).isEqualTo(3);
    Run.Result far = read("explain", "node[0002-0004]", "--since", "1h");
    assertThat(far.out())
        .contains("Nothing found", "3 cables of 3 hosts, 2 uplinks")
        .doesNotContain("leaf02");
    assertThat(far.exit()).isZero();
  }

  @Test
  void everyListingFitsATerminalAndKeepsTextAsText() {
    for (String command :
        List.of(
            "status",
            "show node0009",
            "links",
            "top --by errors --since 1h",
            "events",
            "report",
            "hosts")) {
      Run.Result result = read(command.split(" "));
      assertThat(result.exit()).as(command + ": " + result.err()).isIn(0, 3);
      assertThat(result.out()).as(command).isNotBlank().doesNotContain("\u001b");
      assertThat(result.out().lines()).allMatch(line -> line.length() <= 120);
    }
    assertThat(read("links", "node0009", "--format", "csv").out()).contains(",\"'=leaf$(touch x)");
    assertThat(read("errors", "--since", "last week").exit()).isEqualTo(2);
  }
}
