package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.ibdiagnet.MadeUpRun;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a daemon to a file, and from the file to commands and to {@code view}. */
class SnapshotIT {
  @TempDir static Path folder;
  private static Path file;
  private static RunningDaemon view;

  @BeforeAll
  static void saveAndView() {
    file = folder.resolve("demo.snapshot");
    Run.Result saved = RunningDaemon.sharedDemo().command("snapshot", file.toString());
    assertThat(saved.exit()).as(saved.err()).isZero();
    view = RunningDaemon.view(file).start();
  }

  @AfterAll
  static void stop() {
    view.close();
  }

  @Test
  void aCommandAnswersFromTheFileAsItDoesThroughADaemon() {
    for (String command : List.of("status", "show leaf02", "events")) {
      String[] arguments = (command + " --format json").split(" ");

      Run.Result direct = Run.fabricbeans(arguments).with("--snapshot", file.toString()).finish();

      assertThat(direct.err()).startsWith("fabricbeans: from demo.snapshot of ");
      assertThat(direct.out()).hasSizeGreaterThan(100).isEqualTo(view.command(arguments).out());
    }
  }

  @Test
  void everyOutputOfViewNamesTheFile() {
    assertThat(view.check("links").firstLine()).contains("(from demo.snapshot of ", "(simulated)");
    for (String path :
        List.of(
            "/page/data/status",
            "/metrics",
            "/fabrics/fabric0/topology.txt",
            "/fabrics/fabric0/baseline.txt",
            "/checks/monitor")) {
      assertThat(view.http().get(path).asString()).as(path).contains("demo.snapshot");
    }
    for (String path : List.of("/hosts", "/fabrics/fabric0/topology.json", "/jolokia/version")) {
      assertThat(view.http().get(path).header("Fabricbeans-File"))
          .as(path)
          .startsWith("demo.snapshot of ");
    }
    assertThat(view.command("links").err()).startsWith("fabricbeans: from demo.snapshot of ");
  }

  @Test
  void viewRefusesAWriteWhoeverAsks() {
    Response answer =
        view.http(RunningDaemon.OPERATOR).body("[]").put("/fabrics/fabric0/plan.json");

    assertThat(answer.asString()).contains("is a saved fabric: it cannot be changed");
    assertThat(view.http().body("[]").put("/fabrics/fabric0/plan.json").asString())
        .contains("cannot be changed");
    assertThat(view.command("sweep").err())
        .contains("cannot be changed")
        .doesNotContain("login", "log in");
  }

  @Test
  void aSaveThatIsRefusedLeavesTheFileAsItWas() throws IOException {
    Path kept = Files.writeString(folder.resolve("kept"), "earlier");

    Run.Result result = view.command("snapshot", kept.toString(), "--fabric", "other");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(kept).hasContent("earlier");
  }

  @Test
  void diffComparesAnArchiveWithAFolderAndADaemonWithItsPast() throws Exception {
    Path archive = folder.resolve("old.tgz");
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
      Path database = MadeUpRun.write(folder.resolve("old")).resolve("ibdiagnet2.db_csv");
      tar.putArchiveEntry(tar.createArchiveEntry(database, "ibdiagnet2.db_csv"));
      Files.copy(database, tar);
      tar.closeArchiveEntry();
    }
    Path upgraded = MadeUpRun.write(folder.resolve("new"), "0x7dc,0x400", "0x7dc,0x42c");
    Run.Result files = Run.fabricbeans("diff", archive.toString(), upgraded.toString()).finish();
    assertThat(files.out())
        .as(files.err())
        .startsWith("1 switch with other firmware\n")
        .contains("31.2012.1024 -> 31.2012.1068");

    Run.Result past =
        RunningDaemon.sharedDemo().command("diff", "--since", "1d", "--format", "csv");
    assertThat(past.out()).as(past.err()).startsWith("fabric,kind,change,subject,");
    assertThat(past.exit()).isIn(0, 3);
    assertThat(files.exit()).isEqualTo(3);
  }
}
