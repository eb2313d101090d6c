package io.fabricbeans.state.saved;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.Demo;
import io.fabricbeans.infiniband.sim.DemoScenario;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.sources.files.FabricFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotFileTest {
  @TempDir static Path folder;
  private static SavedFabric saved;
  private static Path whole;

  @BeforeAll
  static void saveAFabricWithFaults() throws Exception {
    try (Watch watch = new Watch().start()) {
      saved = SampleFabric.on(watch);
    }
    whole = folder.resolve("whole.snapshot");
    SnapshotFile.save(saved, "1.2.3", whole);
  }

  static List<Verdict> verdicts(Verdicts verdicts) {
    return Stream.of(FabricCheck.values()).map(verdicts::of).toList();
  }

  /** Ranges and samples have no equals of their own. */
  private static void assertSame(SavedFabric read, SavedFabric written) {
    Snapshot ours = read.snapshot();
    Snapshot theirs = written.snapshot();
    assertThat(verdicts(read.verdicts())).hasToString(verdicts(written.verdicts()).toString());
    assertThat(ours.topology()).isEqualTo(theirs.topology());
    assertThat(ours.inventory().baseline().nodes())
        .isEqualTo(theirs.inventory().baseline().nodes());
    assertThat(ours.inventory().baseline().cables())
        .containsExactlyInAnyOrderElementsOf(theirs.inventory().baseline().cables().toList());
    assertThat(ours.inventory().baseline().remarks())
        .isEqualTo(theirs.inventory().baseline().remarks());
    assertThat(
            List.of(
                ours.history(),
                ours.managers(),
                ours.interventions(),
                ours.sweeps().from(null),
                read.findings(),
                read.events(),
                read.traps(),
                read.date()))
        .isEqualTo(
            List.of(
                theirs.history(),
                theirs.managers(),
                theirs.interventions(),
                theirs.sweeps(),
                written.findings(),
                written.events(),
                written.traps(),
                written.date()));
    assertThat(ours.counters().all().keySet())
        .isEqualTo(theirs.counters().all().keySet())
        .isNotEmpty();
    theirs
        .counters()
        .all()
        .forEach(
            (port, counters) ->
                assertThat(facts(ours.counters().get(port))).isEqualTo(facts(counters)));
    assertThat(ours.physical().trials()).isEqualTo(theirs.physical().trials());
    assertThat(ours.physical().measuredPorts()).isEqualTo(theirs.physical().measuredPorts());
    theirs
        .physical()
        .knownNodes()
        .forEach(
            node -> assertThat(ours.physical().node(node)).isEqualTo(theirs.physical().node(node)));
    theirs
        .physical()
        .knownPorts()
        .forEach(
            port -> assertThat(ours.physical().port(port)).isEqualTo(theirs.physical().port(port)));
  }

  private static List<?> facts(PortCounters port) {
    CounterSample raw = port.raw();
    return Arrays.asList(
        raw.layout(),
        raw.takenAtMillis(),
        IntStream.range(0, raw.layout().size()).mapToObj(raw::inSlot).toList(),
        Counter.ALL.stream().map(port::total).toList(),
        port.window(),
        port.filledWhileWatched(),
        port.xmitBytesPerSecond(),
        port.rcvBytesPerSecond());
  }

  private static SavedFabric open(Path file) throws Exception {
    return FabricFiles.open(file, Thresholds.DEFAULTS, Map.of());
  }

  private static String text() throws IOException {
    return Snapshots.text(Files.readAllBytes(whole));
  }

  private static Path edited(String text) throws IOException {
    return Files.writeString(folder.resolve("edited.snapshot"), text);
  }

  private static List<String> checksWithFindings(Verdicts verdicts) {
    return verdicts(verdicts).stream()
        .filter(each -> !each.groups().isEmpty())
        .map(Verdict::check)
        .toList();
  }

  @Test
  void aSnapshotOfTheDemoHasTheFindingsThatTheDaemonHad() throws Exception {
    Set<String> faulty = Set.of("links", "errors", "congestion", "traps", "signal", "hardware");
    try (Demo demo = Demo.start(DemoScenario.DEFAULT);
        Fabrics fabrics =
            new Fabrics(
                MonitorSettings.DEFAULTS,
                List.of(new InfinibandFinder(demo.hostPorts(), InfinibandSettings.DEFAULT)),
                InstantSource.system())) {
      fabrics.tick();
      Watch.until(() -> !fabrics.starting());
      FabricMonitor fabric = fabrics.all().get(0);
      fabric.sweep();
      Watch.until(() -> fabric.traps().seesPortTraps());
      demo.burst();
      fabric.poll();
      Watch.until(
          () -> {
            fabrics.tick();
            return !fabric.snapshot().physical().inFirstPass()
                && checksWithFindings(fabric.verdicts()).containsAll(faulty);
          });
      SavedFabric live = fabric.saved();
      Path file = folder.resolve("demo.snapshot");
      SnapshotFile.save(live, "test", file);

      SavedFabric read = open(file);

      assertSame(read, live);
      try (Fabrics shown = Fabrics.showing(read)) {
        assertThat(verdicts(shown.all().get(0).verdicts()))
            .hasToString(verdicts(live.verdicts()).toString());
      }
    }
  }

  @Test
  void whatOperatorsDidAndAWallClockThatWasSetAreKept() throws Exception {
    assertThat(saved.clockOffset()).isEqualTo(Duration.ofHours(3));
    assertThat(saved.snapshot().interventions().silences()).isNotEmpty();
    assertSame(open(whole), saved);
  }

  @Test
  void anUnpackedOneOpensAndUnknownLinesAndMembersArePassedOver() throws Exception {
    long lines = text().lines().count();
    String later =
        text()
            .replace("{\"end\":" + lines, "{\"routes\":[{\"lid\":1}]}\n{\"end\":" + (lines + 1))
            .replace("{\"node\":{", "{\"node\":{\"colour\":[1],")
            .replace("\n", "\r\n");

    assertSame(open(edited(later)), saved);
  }

  @Test
  void aFileThatIsCutAnywhereSaysSo() throws Exception {
    byte[] bytes = Files.readAllBytes(whole);
    for (int length : new int[] {2, 11, 40, bytes.length / 2, bytes.length - 9, bytes.length - 1}) {
      Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, length));
      assertThatThrownBy(() -> open(cut)).hasMessageEndingWith("cut: the file is cut short");
    }
  }

  private static byte[] unpacked(byte[] packed) {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    } catch (IOException damaged) {
      return new byte[0];
    }
  }

  @Test
  void aFlippedBitIsFound() throws Exception {
    byte[] bytes = Files.readAllBytes(whole);
    Random random = new Random(1);
    for (int i = 0; i < 40; i++) {
      byte[] flipped = bytes.clone();
      flipped[10 + random.nextInt(i < 20 ? 100 : bytes.length - 20)] ^= 0x10;
      if (Arrays.equals(unpacked(flipped), unpacked(bytes))) {
        // The flip has made a back-reference point at another copy of the same text.
        continue;
      }
      Path file = Files.write(folder.resolve("flipped"), flipped);
      assertThatThrownBy(() -> open(file))
          .isInstanceOf(FormatException.class)
          // A flip can make the compressed data ask for more than there is.
          .hasMessageFindingMatch("the file is (damaged|cut short)");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "version":1              | "version":2     | fabricbeans 1.2.3 wrote it in format 2, and this release reads up to format 1
          "version":1              | "version":"x"   | its first line is not that of a snapshot
          ."end":.*                | ``              | the file is cut short
          ."known":.*\\n            | ``              | lines have been added or removed
          "description":"[^"]*",   | ``              | line 4: the snapshot is damaged
          "guid":"0x               | "guid":"x       | has no meaning here
          "peer":"0x0              | "peer":"0x7     | has no other end
          "name":"fabric0"         | "name":"a,b=*"  | the fabric's name is not one
          "totals":\\[              | "totals":[1,    | do not fit its counters
          "portCount":             | "portCount":999 | more ports than a node can
          """)
  void anEditedFileIsRefusedWithItsCause(String pattern, String replacement, String cause)
      throws Exception {
    Path file = edited(text().replaceFirst(pattern, replacement));

    assertThatThrownBy(() -> open(file))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void oneThatUnpacksToTooMuchIsRefusedBeforeItIsParsed() throws Exception {
    Path file = folder.resolve("large");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text().lines().findFirst().orElseThrow().getBytes(StandardCharsets.UTF_8));
      out.write("?\n".repeat(SnapshotVerifier.MOST_LINES + 1).getBytes(StandardCharsets.UTF_8));
    }

    assertThatThrownBy(() -> open(file)).hasMessageContaining("too large");
  }

  @Test
  void aSaveThatFailsLeavesWhatWasThere(@TempDir Path own) throws Exception {
    Path file = Files.writeString(own.resolve("kept"), "earlier");
    byte[] bytes = Files.readAllBytes(whole);

    assertThatThrownBy(() -> SnapshotFile.save(out -> out.write(bytes, 0, 5000), file))
        .hasMessageContaining("cut short");
    assertThatThrownBy(
            () ->
                SnapshotFile.save(
                    out -> {
                      throw new IOException("disk full");
                    },
                    file))
        .hasMessageContaining("disk full");
    assertThatThrownBy(() -> SnapshotFile.save(saved, "", own.resolve("no/file")))
        .hasMessageEndingWith("no/file: its folder does not exist");

    assertThat(file).hasContent("earlier");
    assertThat(own.toFile().list()).containsExactly("kept");
  }
}
