package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.ErrorRow;
import io.fabricbeans.queries.past.Explainer;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.queries.report.Report;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class HistoryTest {
  private static final FatTree TREE = Watch.TREE;
  private static final PortId UPLINK = TREE.uplink(2, 1);

  @TempDir Path folder;
  private final Watch watch = new Watch();

  @AfterEach
  void stop() {
    watch.close();
  }

  private Path file() {
    return folder.resolve("history.db");
  }

  private void start() {
    watch.withHistory(file(), HistorySettings.DEFAULT).start();
  }

  /** Polls each minute, in which the uplink sends and waits at these rates. */
  private void run(int minutes, long bytesPerSecond, long ticksPerSecond) {
    for (int minute = 0; minute < minutes; minute++) {
      watch
          .sim
          .port(UPLINK)
          .add(Counter.XMIT_DATA, bytesPerSecond * 15)
          .add(Counter.XMIT_WAIT, ticksPerSecond * 60);
      watch.pollAfter(Duration.ofMinutes(1));
    }
  }

  private List<Double> series(String counter, String from) {
    return Stream.of(
            (CompositeData[])
                watch.call(BeanNames.port(Watch.FABRIC, UPLINK), "history", counter, from, ""))
        .map(point -> (Double) point.get("value"))
        .toList();
  }

  private List<Long> rounded(String counter, String from) {
    return series(counter, from).stream()
        .map(value -> value == null ? null : Math.round(value / 100))
        .toList();
  }

  private TimeSpan last(String time) {
    return watch.fabric().span(time, null);
  }

  private List<String> explain(String hosts, String since) {
    return Explainer.explain(
            watch.fabric().situation(), watch.fabric().history(), hosts, last(since))
        .causes()
        .stream()
        .map(cause -> cause.kind() + " " + cause.text())
        .toList();
  }

  @Test
  void aColumnKeepsZeroGapsAndEveryMagnitudeApart() {
    double[] values = {0, Double.NaN, 1e-18, 3e-5, 1, 5e10};
    byte[] packed = Column.pack(n -> values[n % values.length]);
    assertThat(Column.value(packed, 0)).isZero();
    assertThat(Column.value(packed, 1)).isNaN();
    IntStream.range(2, 6)
        .forEach(n -> assertThat(Column.value(packed, n) / values[n]).isBetween(0.9993, 1.0007));
    assertThat(Column.pack(n -> 0)).hasSize(2);
    assertThat(Column.pack(n -> Double.NaN)).isNull();
  }

  @Test
  void aStopIsAGapAndTheOpenStepIsShown() {
    start();
    run(10, 1000, 0);
    watch.close();
    watch.pass(Duration.ofMinutes(20));
    watch.start();
    run(7, 3000, 0);
    assertThat(rounded("XmitBytes", "37m")).containsExactly(10L, 10L, null, 30L, 30L);
    assertThat(series("SymbolErrorCounter", "37m")).containsExactly(0.0, null, 0.0);
    assertThat(Gaps.sentences(Gaps.of(watch.fabric().history(), last("37m")), Gaps::iso))
        .singleElement()
        .asString()
        .endsWith("12:30:00Z (20m)");
    assertThat(watch.read("HistorySince")).isEqualTo("2030-06-01T12:00:00Z");
  }

  @Test
  void errorsThatCameDuringAStopAreCountedAtItsEnd() {
    start();
    run(2, 0, 0);
    watch.close();
    watch.pass(Duration.ofMinutes(3));
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 360);
    watch.start();
    run(1, 0, 0);
    assertThat(series("SymbolErrorCounter", "6m")).containsExactly(0.0, null, 360.0, 0.0);
  }

  @Test
  void aPortThatWasUnreadOrDownForLessThanAStepHasAGapInEverySeries() {
    start();
    run(1, 1000, 0);
    watch.sim.node(UPLINK.node()).countersSilent(true);
    run(1, 1000, 0);
    assertThat(series("SymbolErrorCounter", "2m")).containsExactly(0.0, null);
    watch.sim.node(UPLINK.node()).countersSilent(false);
    run(2, 1000, 0);
    assertThat(series("SymbolErrorCounter", "4m")).containsExactly(0.0, null, 0.0);
    assertThat(rounded("XmitBytes", "4m")).containsExactly(10L, null, 10L);

    run(2, 0, 0);
    watch.sim.port(UPLINK).unlink();
    watch.sweep();
    watch.sim.port(UPLINK).relink();
    watch.sweep();
    run(1, 0, 0);
    assertThat(series("SymbolErrorCounter", "2m")).containsExactly(0.0, null, 0.0);
    assertThat(series("XmitBytes", "2m")).containsExactly(0.0, null, 0.0);
  }

  @Test
  void aPortThatWasDownOrResetHasAGapAndNoZero() {
    start();
    run(5, 1000, 0);
    watch.sim.port(UPLINK).unlink();
    run(5, 0, 0);
    assertThat(rounded("XmitBytes", "10m")).containsExactly(10L, null);
    watch.sim.port(UPLINK).relink();
    run(5, 1000, 0);
    watch.call(UPLINK, "resetCounters");
    run(5, 10, 0);
    assertThat(series("XmitBytes", "4m")).containsOnlyNulls().isNotEmpty();
  }

  @Test
  void oldStepsGiveWayToHoursAndOldHoursGo() {
    watch
        .withHistory(
            file(),
            new HistorySettings(
                Duration.ofMinutes(30), Duration.ofHours(2), Duration.ofHours(4), 1 << 30))
        .start();
    for (int half = 1; half <= 12; half++) {
      run(30, half * 1000L, 0);
    }
    assertThat(rounded("XmitBytes", "6h")).containsExactly(null, 55L, 75L, 90L, 100L, 110L, 120L);
    assertThat(watch.read("HistorySince")).isEqualTo("2030-06-01T14:00:00Z");
  }

  @Test
  void errorsOutlastAResetEvenThoseThatOnlyTheResetSaw() {
    start();
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 40);
    watch.pass(Duration.ofSeconds(5));
    watch.call(UPLINK, "resetErrorCounters");
    watch.poll();
    assertThat(
            ErrorRow.of(
                watch.fabric().situation(), watch.fabric().history(), "spine01", last("1h")))
        .extracting(row -> row.port() + " " + row.count())
        .containsExactly("leaf02[5] 540");
    assertThat(
            ErrorRow.of(watch.fabric().situation(), watch.fabric().history(), "leaf03", last("1h")))
        .isEmpty();
    assertThat(
            ErrorRow.of(watch.fabric().situation(), watch.fabric().history(), "all", last("10s")))
        .isEmpty();
  }

  @Test
  void totalsThatResumeFromAnOlderSaveCountNoErrorTwice() {
    start();
    CounterTable saved = watch.fabric().snapshot().counters();
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();
    CounterTable later = watch.fabric().snapshot().counters();
    watch.close();
    try (HistoryFile reopened =
        new HistoryFile(file(), HistorySettings.DEFAULT, SteadyClock.of(watch::now))) {
      HistoryRecorder recorder = new HistoryRecorder(reopened, Watch.FABRIC);
      recorder.counted(saved, later);
      assertThat(
              recorder
                  .past()
                  .errors(
                      recorder.past().cabling(Inventory.EMPTY),
                      new TimeSpan(Instant.EPOCH, watch.now()),
                      each -> true))
          .extracting(ErrorIncrease::amount)
          .containsExactly(500L);
    }
  }

  @Test
  void aDamagedFileShowsInMonitorAndTouchesNothingElse() throws Exception {
    Files.writeString(file(), "not a database".repeat(1000));
    start();
    watch.poll();
    assertThatThrownBy(() -> series("XmitBytes", "1h")).hasMessageContaining("is damaged");
    assertThat(watch.findings("monitor"))
        .singleElement()
        .asString()
        .startsWith("WARNING history: ")
        .contains("move it away");
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    assertThat(Files.readString(file())).startsWith("not a database");

    Files.delete(file());
    run(6, 1000, 0);
    assertThat(rounded("XmitBytes", "1m")).containsExactly(10L);
    assertThat(watch.findings("monitor")).noneMatch(finding -> finding.contains("history"));
  }

  @Test
  void aFullDiskShowsInMonitorUntilThereIsRoom() throws Exception {
    // No byte of /proc is free, and it takes no root to get there.
    Path disk = Files.createSymbolicLink(folder.resolve("disk"), Path.of("/proc"));
    watch.withHistory(disk.resolve("history.db"), HistorySettings.DEFAULT).start();
    run(5, 1000, 0);
    String warning =
        "WARNING history: " + disk.resolve("history.db") + " has a gap: the disk is nearly full";
    Watch.until(() -> watch.findings("monitor").contains(warning));
    assertThat(watch.status("links")).isEqualTo(Status.OK);

    Files.move(
        Files.createSymbolicLink(folder.resolve("room"), folder),
        disk,
        StandardCopyOption.ATOMIC_MOVE);
    run(6, 3000, 0);
    assertThat(rounded("XmitBytes", "1m")).containsExactly(30L);
    assertThat(watch.findings("monitor")).noneMatch(finding -> finding.contains("history"));
  }

  @Test
  void withoutAHistoryQuestionsAreRefused() {
    watch.start();
    assertThatThrownBy(() -> series("XmitBytes", "1h")).hasMessageContaining("history.enabled");
    assertThat(watch.read("HistoryBytes")).isNull();
  }

  @Test
  void itStaysWithinItsSizeAndSaysHowFarBackItGoes() {
    long limit = 400_000;
    watch
        .withHistory(
            file(),
            new HistorySettings(
                Duration.ofMinutes(1), Duration.ofDays(7), Duration.ofDays(90), limit))
        .start();
    run(200, 1000, 5);
    assertThat(rounded("XmitBytes", "2m")).containsExactly(10L, 10L);
    assertThat(Instant.parse((String) watch.read("HistoryStepsSince")))
        .isAfter(Instant.parse((String) watch.read("HistorySince")).plusSeconds(3600));
    watch.close();
    assertThat(file().toFile().length()).isLessThan(limit);
  }

  @Test
  void explainListsWhatTouchedTheHostsWorstFirstAndNothingForOthers() {
    start();
    run(60, 1000, 2_000_000);
    assertThat(explain("node[0005-0006]", "20m")).isEmpty();

    run(10, 1000, 40_000_000);
    watch.bounce(TREE.downlink(5));
    watch.sim.port(TREE.uplink(2, 3)).unlink();
    watch.sim.port(TREE.downlink(6)).add(Counter.RCV_ERRORS, 7);
    watch.sim.port(TREE.downlink(7)).add(Counter.RCV_ERRORS, 9);
    run(5, 1000, 0);
    assertThat(explain("node[0005-0006]", "15m2s"))
        .extracting(cause -> cause.replaceAll(" waited .*", ""))
        .containsSubsequence(
            "drop host node0005 (leaf02[1] <-> node0005 mlx5_0[1]): missing",
            "uplink leaf02[7] <-> spine03[2]: down",
            "errors leaf02[2] <-> node0006 mlx5_0[1]: PortRcvErrors +7 at leaf02[2]",
            "congestion leaf02[5] <-> spine01[2]: leaf02[5]")
        .noneMatch(cause -> cause.contains("node0007"));
    assertThat(explain("node[0009-0012]", "15m")).isEmpty();
  }

  private void flap(PortId port) {
    for (int round = 0; round < 4; round++) {
      watch.sim.port(port).unlink();
      run(1, 0, 0);
      watch.sim.port(port).relink();
      run(1, 0, 0);
    }
  }

  @Test
  void aFlappingCablesTimeAwayCountsToTheEnd() {
    start();
    flap(UPLINK);
    watch.sim.port(UPLINK).unlink();
    run(6, 0, 0);

    assertThat(Report.of(watch.fabric().verdicts(), watch.fabric().history(), last("4m")))
        .anyMatch(line -> line.text().endsWith("Away: leaf02[5] <-> spine01[2] for 4m"));
  }

  @Test
  void explainTellsTheDropsOfItsSpanAndNotTheAlarmsThatOutlastThem() {
    start();
    flap(UPLINK);
    flap(TREE.downlink(9));

    assertThat(
            Explainer.explain(
                    watch.fabric().situation(), watch.fabric().history(), "node0005", last("1h"))
                .causes())
        .singleElement()
        .satisfies(
            cause -> assertThat(cause.text()).endsWith("went down 4 times, for 4m in all"),
            cause -> assertThat(cause.to()).isNotNull());
    run(3, 0, 0);
    assertThat(explain("node0005,node0009", "2m")).isEmpty();
  }

  @Test
  void explainTellsOfALinkThatHasAlwaysBeenSlow() {
    Blueprint fabric = Blueprint.tree(1, 3, 1, 4, 4, 1);
    try (Watch own =
        new Watch(fabric.slow(fabric.port("leaf2", 5)).topology())
            .withHistory(file(), HistorySettings.DEFAULT)
            .start()) {
      own.pollAfter(Duration.ofMinutes(1));

      assertThat(own.call("explain", "node0005", "1m", ""))
          .asString()
          .contains("kind=slow", "leaf2[5]");
      assertThat(own.call("explain", "node0009", "1m", "")).asString().doesNotContain("kind=slow");
    }
  }

  @Test
  void explainRefusesATimeThatWasNotWatched() {
    start();
    run(2, 0, 0);

    assertThatThrownBy(() -> watch.call("explain", "node0005", "3h", "2h"))
        .hasMessageContaining("not watched");
    assertThatThrownBy(() -> watch.call("explain", "node0005", "3h", "3h"))
        .hasMessageContaining("not watched");
  }

  @Test
  void theReportMeasuresAvailabilityRepeatsAndRepairs() {
    start();
    for (int round = 0; round < 2; round++) {
      watch.sim.port(TREE.downlink(5)).unlink();
      run(6, 0, 0);
      watch.sim.port(TREE.downlink(5)).relink();
      run(44, 0, 0);
    }
    Map<String, Double> values = new HashMap<>();
    Report.of(watch.fabric().verdicts(), watch.fabric().history(), last("7d"))
        .forEach(line -> values.put(line.section() + " " + line.subject(), line.value()));
    assertThat(values)
        .containsEntry("watched fabric", 6000.0)
        .containsEntry("availability hosts", 99.0)
        .containsEntry("availability cables between switches", 100.0)
        .containsEntry("repeat leaf02[1] <-> node0005 mlx5_0[1]", 2.0)
        .containsEntry("repair median", 360.0);
  }

  @Test
  void aMistakeInAWriteIsAGapAndNoDamage() {
    for (Path path : List.of(file(), HistoryFile.MEMORY)) {
      try (HistoryFile history =
          new HistoryFile(path, HistorySettings.DEFAULT, SteadyClock.SYSTEM)) {
        history.write((sql, offset) -> sql.put("watched", "before", 1, 2));
        for (HistoryFile.Write mistake :
            List.<HistoryFile.Write>of(
                (sql, offset) -> {
                  throw new IndexOutOfBoundsException();
                },
                (sql, offset) -> sql.update("DELET FROM watched"))) {
          history.write(mistake);
          history.flush();
          assertThat(history.health().detail()).contains("has a gap").doesNotContain("damaged");
        }
        history.write((sql, offset) -> sql.put("watched", "after", 1, 2));

        assertThat(history.<String>read(sql -> sql.single("SELECT count(*) FROM watched")))
            .isEqualTo("2");
        assertThat(history.health().working()).isTrue();
      }
    }
  }

  @Test
  void aRowThatMakesNoSenseIsDamage() {
    try (HistoryFile history =
        new HistoryFile(file(), HistorySettings.DEFAULT, SteadyClock.SYSTEM)) {
      history.write((sql, offset) -> sql.put("error", "f", "no GUID", 1, "Toaster", 1, 2, 3, 4));
      FabricHistory past = new HistoryRecorder(history, "f").past();

      assertThatThrownBy(
              () ->
                  past.errors(past.cabling(Inventory.EMPTY), TimeSpan.ofMillis(0, 9), each -> true))
          .hasMessageContaining("cannot be read");
      assertThat(history.health().detail()).contains("is damaged");
    }
  }

  @Test
  void explainAndErrorsAnswerForTheHostsThatAreKnown() {
    start();
    watch.sim.port(TREE.downlink(6)).add(Counter.RCV_ERRORS, 7);
    run(1, 0, 0);

    for (String operation : List.of("explain", "errors")) {
      CompositeData answer =
          (CompositeData) watch.call(operation, "login1,node[0006,0012-0014]", "1h", "");
      assertThat(answer.get("leftOut")).isEqualTo("login1,node[0013-0014]");
      assertThat(answer).asString().contains("PortRcvErrors");
      assertThatThrownBy(() -> watch.call(operation, "login[1-2]", "1h", ""))
          .hasMessageContaining("unknown node 'login1'");
    }
  }
}
