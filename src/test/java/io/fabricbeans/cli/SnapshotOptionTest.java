package io.fabricbeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.saved.SampleFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Every command on a file, in this process. */
@Tag("slow")
class SnapshotOptionTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeFiles() throws Exception {
    try (Watch watch = new Watch().start()) {
      SnapshotFile.save(SampleFabric.on(watch), "test", folder.resolve("saved"));
    }
    StringBuilder text = new StringBuilder();
    TopologyFile.write(Watch.TREE.topology(), text);
    Files.writeString(folder.resolve("topology"), text);
    Files.writeString(
        folder.resolve("plan.csv"),
        "Source,Source port,Destination,Destination port\nleaf01,1,spine01,1\n");
  }

  private static String run(String file, String command) {
    return run(command + " --snapshot FOLDER/" + file);
  }

  /** What it prints, and then its exit status or why it failed. */
  private static String run(String command) {
    List<String> arguments = List.of(command.replace("FOLDER", folder.toString()).split(" "));
    PrintStream terminal = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8)) {
      System.setOut(out);
      int status =
          Main.commandLine(arguments.get(0))
              .setCaseInsensitiveEnumValuesAllowed(true)
              .setParameterExceptionHandler((mistake, unused) -> refused(mistake))
              .setExecutionExceptionHandler((failure, line, parsed) -> refused(failure))
              .execute(arguments.toArray(String[]::new));
      out.print("exit " + status);
    } finally {
      System.setOut(terminal);
    }
    return printed.toString(StandardCharsets.UTF_8).replaceAll("\\s+", " ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.zip", "a.tgz", "a.db_csv"})
  void aSnapshotIsKnownByWhatItHoldsAndNotByItsName(String name) throws IOException {
    Files.copy(folder.resolve("saved"), folder.resolve(name));

    assertThat(run(name, "links --down")).contains("leaf01").doesNotContain("refused");
  }

  @Test
  void aSnapshotThatWasEditedIsNotTakenForATopology() throws IOException {
    Files.writeString(
        folder.resolve("edited"),
        "// mine\n{\"version\": 1, \"format\": \"fabricbeans snapshot\"}\n");

    assertThat(run("edited", "links")).contains("its first line is not that of a snapshot");
  }

  @Test
  void diffExitsWith3IfAnythingDiffersAndRefusesAnAnonymizedSide() {
    run("saved", "snapshot FOLDER/anonymous --anonymize");

    assertThat(run("diff FOLDER/saved FOLDER/saved")).endsWith("exit 0");
    assertThat(run("diff FOLDER/topology FOLDER/saved")).endsWith("exit 3");
    assertThat(run("diff FOLDER/saved FOLDER/anonymous"))
        .contains("refused: ", "anonymous is anonymized");
  }

  private static int refused(Exception failure) {
    assertThat(failure)
        .isInstanceOfAny(
            SetupException.class, UsageException.class, CommandLine.ParameterException.class);
    System.out.print("refused: " + failure.getMessage());
    return 1;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          status                       | (from saved of 2030-06-01T
          status node0001              | lane 2 Rx power
          show leaf01                  | spine02
          links --down                 | leaf01
          errors                       | SymbolErrorCounter 500
          top --by errors              | 500 errors in the last hour
          top                          | bytes
          events --type link.down      | link.down
          events --from 00:00          | finding.opened
          hosts --unhealthy            | node0009
          audit                        | 3 leaves
          audit --plan FOLDER/plan.csv | exit 3
          inventory cables             | exit 0
          worklist node0001            | lane 2 Rx power
          inspect leaf02               | bad
          baseline show                | node0009
          baseline export              | Switch
          silence                      | recabling
          generate slurm-topology      | SwitchName=leaf01
          generate nagios -H watcher   | node0001
          snapshot FOLDER/copy         | Saved fabric0
          """)
  void everyCommandThatReadsAnswersFromASnapshot(String command, String part) {
    assertThat(run("saved", command)).contains(part).doesNotContain("refused");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          saved    | explain node0001                | it holds no history
          saved    | report                          | it holds no history
          saved    | top --since 2h                  | it holds no history
          saved    | path node0001 node0005          | holds no forwarding tables
          saved    | events --follow                 | --follow cannot be used with --snapshot
          saved    | status -p 1                     | not both
          saved    | sweep                           | cannot be changed
          saved    | reset all                       | cannot be changed
          saved    | baseline import FOLDER/topology | cannot be changed
          saved    | forget fabric0                  | cannot be changed
          topology | events                          | the file holds no events
          topology | top                             | the file holds no counters
          topology | top --by ber                    | the file holds no bit error rates
          topology | errors                          | the file holds no counters
          topology | baseline show                   | the file holds no baseline
          """)
  void whatAFileCannotAnswerIsRefusedWithTheReason(String file, String command, String reason) {
    assertThat(run(file, command)).contains("refused: ", reason);
  }

  @Test
  void whatATopologyFileLacksIsUnknown() {
    assertThat(run("topology", "status"))
        .contains("links OK", "audit OK", "exit 3")
        .contains(
            Stream.of("errors", "congestion", "topology", "sm", "traps", "signal", "hardware")
                .map(check -> check + " UNKNOWN the file holds no")
                .toArray(String[]::new));
    assertThat(run("topology", "status node0001"))
        .contains("node UNKNOWN", "the file holds no counters");
    assertThat(run("topology", "hosts node0001")).contains("node0001 UNKNOWN false");
  }
}
