package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.state.SecondRelease;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.HistorySettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the counters of real devices come to in the checks, the rankings and the history. */
class CountingTest {
  private static final FatTree TREE = Watch.TREE;
  private static final PortId ADAPTER = TREE.hostPort(5);
  private static final PortId DOWNLINK = TREE.downlink(5);

  @TempDir Path folder;

  private final Watch watch = new Watch(TREE.ofRealDevices());

  @AfterEach
  void stop() {
    watch.close();
  }

  private void start() {
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
  }

  private List<Object> rows(String field, String operation, Object... arguments) {
    return Stream.of((CompositeData[]) watch.call(operation, arguments))
        .map(row -> row.get(field))
        .toList();
  }

  private static Map<Counter, Long> recorded(Watch of, PortId port) {
    FabricHistory history = of.fabric().history();
    Cabling cabling = history.cabling(of.fabric().snapshot().inventory());
    return history.errors(cabling, of.fabric().span("2h", ""), each -> true).stream()
        .filter(each -> each.port().equals(port))
        .collect(Collectors.toMap(ErrorIncrease::counter, ErrorIncrease::amount));
  }

  private String explained() {
    return watch.call("explain", "node0005", "1h", "").toString();
  }

  @ParameterizedTest
  @CsvSource({
    "RCV_ERRORS, true",
    "VL15_DROPPED, false",
    "QP1_DROPPED, false",
    "XMIT_DISCARDS, false"
  })
  void everyViewMeansTheSameByErrors(Counter counter, boolean error) {
    start();
    watch.sim.port(DOWNLINK).add(counter, 500);
    watch.poll();

    assertThat(
            Map.of(
                "check", watch.check("errors", "").verdict().toString().contains(counter.label()),
                "top", !rows("port", "top", "errors", "", "", 5).isEmpty(),
                "top of a span", !rows("port", "top", "errors", "1h", "", 5).isEmpty(),
                "report", rows("section", "report", "1h", "").contains("worst"),
                "explain", explained().contains("kind=errors")))
        .allSatisfy((view, shown) -> assertThat(shown).as(view).isEqualTo(error));
  }

  @Test
  void aSiteMayStillSetALimitOnARoutineDrop() {
    Thresholds limits = Thresholds.DEFAULTS.withWarnings(Map.of(Counter.VL15_DROPPED, 100L));
    watch.withSettings(null, null, limits, MonitorSettings.DEFAULTS.disablePolicy()).start();
    watch.sim.port(ADAPTER).add(Counter.VL15_DROPPED, 500);
    watch.poll();

    assertThat(watch.status("errors")).isEqualTo(Status.WARNING);
  }

  @Test
  void symbolErrorsThatAConnectX7CountsOnlyNarrowAreSeenAndRecorded() {
    watch.sim.port(ADAPTER).set(Counter.SYMBOL_ERRORS, 26);
    start();
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    watch.sim.port(ADAPTER).add(Counter.SYMBOL_ERRORS, 500).add(Counter.RCV_ERRORS, 7);
    watch.poll();
    watch.sweep();

    assertThat(watch.findings("errors"))
        .singleElement()
        .asString()
        .contains("SymbolErrorCounter +500");
    assertThat(watch.read(ADAPTER, "SymbolErrorCounter")).isEqualTo(526L);
    assertThat(watch.read(ADAPTER, "PortRcvErrors")).isEqualTo(7L);
    assertThat(recorded(watch, ADAPTER))
        .containsOnly(entry(Counter.SYMBOL_ERRORS, 500L), entry(Counter.RCV_ERRORS, 7L));
  }

  @Test
  void aFullNarrowCounterIsReportedOnlyWhereTheWideOneDoesNotCount() {
    watch.sim.port(ADAPTER).set(Counter.SYMBOL_ERRORS, 70_000).set(Counter.RCV_ERRORS, 1_436_771);
    start();
    assertThat(watch.findings("errors"))
        .singleElement()
        .asString()
        .startsWith("WARNING")
        .contains("SymbolErrorCounter")
        .doesNotContain("PortRcvErrors");

    watch.call(ADAPTER, "resetErrorCounters");
    watch.sim.port(ADAPTER).add(Counter.SYMBOL_ERRORS, 2);
    watch.poll();
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    assertThat(watch.read(ADAPTER, "SymbolErrorCounter")).isEqualTo(2L);

    watch.sim.port(ADAPTER).add(Counter.SYMBOL_ERRORS, 70_000);
    watch.poll();
    assertThat(watch.findings("errors"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL")
        .contains("+65535 and stuck");
  }

  @Test
  void theAutomaticResetClearsANarrowCounterAndLosesNothing() {
    watch
        .withSettings(null, 50, Thresholds.DEFAULTS, MonitorSettings.DEFAULTS.disablePolicy())
        .start();
    for (int poll = 0; poll < 3; poll++) {
      watch.sim.port(ADAPTER).add(Counter.SYMBOL_ERRORS, 40_000);
      watch.poll();
      watch.poll();
    }
    assertThat(watch.read(ADAPTER, "SymbolErrorCounter")).isEqualTo(120_000L);
  }

  @Test
  void aShortDropOfAConnectX7IsNotTakenForAReboot() {
    start();
    watch.sim.port(DOWNLINK).unlink();
    watch.sim.port(DOWNLINK).relink();
    watch.poll();

    assertThat(watch.read(ADAPTER, "LinkDownedCounter")).isEqualTo(1L);
    assertThat(watch.check("node", "node=node0005").verdict().toString()).contains("for a moment");
  }

  @Test
  void aSwitchModelWhoseCountersDifferIsFoundOutAndThenPolledForBoth() {
    PortId other = TREE.uplink(3, 1);
    watch.sim.everyNode(node -> node.countOnlyNarrow(Set.of(Counter.SYMBOL_ERRORS)));
    start();
    watch.sim.port(DOWNLINK).add(Counter.SYMBOL_ERRORS, 40);
    watch.poll();
    assertThat(watch.read(DOWNLINK, "SymbolErrorCounter")).isEqualTo(0L);

    watch.sweep();
    watch.sim.port(other).add(Counter.SYMBOL_ERRORS, 30);
    watch.poll();

    assertThat(watch.read(DOWNLINK, "SymbolErrorCounter")).isEqualTo(40L);
    assertThat(watch.read(other, "SymbolErrorCounter")).isEqualTo(30L);
    assertThat(watch.findings("errors")).hasSize(2);
  }

  @Test
  void growthThatNoLinkCanMakeReachesNoTotalRateOrHistory() {
    start();
    watch
        .sim
        .port(DOWNLINK)
        .set(Counter.RCV_ERRORS, -40)
        .set(Counter.XMIT_DATA, 1L << 55)
        .set(Counter.XMIT_WAIT, 1L << 55);
    watch.poll();

    assertThat(watch.read(DOWNLINK, "PortRcvErrors")).isEqualTo(0L);
    assertThat(watch.fabric().snapshot().counters().xmitBytesPerSecond(DOWNLINK)).isNull();
    assertThat(rows("port", "top", "wait", "", "", 5)).isEmpty();
    assertThat(recorded(watch, DOWNLINK)).isEmpty();

    watch.sim.port(DOWNLINK).add(Counter.XMIT_DATA, 30);
    watch.poll();
    assertThat(watch.fabric().snapshot().counters().total(DOWNLINK, Counter.XMIT_DATA))
        .isEqualTo(120);
  }

  /** 111,911 is past the point where a switch's count by reason stops and an adapter's wraps. */
  @ParameterizedTest
  @CsvSource({
    "true, 0, 976",
    "true, 102, 976",
    "true, 0, 111911",
    "false, 0, 111911",
    "false, 65000, 976"
  })
  void discardsForALinkThatWasDownAreNoCongestion(boolean atSwitch, long earlier, long amount) {
    PortId port = atSwitch ? DOWNLINK : ADAPTER;
    watch.sim.port(port).add(Counter.INACTIVE_DISCARDS, earlier);
    start();
    for (int poll = 0; poll < 2; poll++) {
      watch.sim.port(port).add(Counter.INACTIVE_DISCARDS, amount);
      watch.poll();
    }

    assertThat(watch.status("congestion")).isEqualTo(Status.OK);
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    assertThat(explained()).doesNotContain("Discards");
    assertThat(rows("port", "top", "errors", "1h", "", 5)).isEmpty();
    assertThat(recorded(watch, port)).containsOnly(entry(Counter.INACTIVE_DISCARDS, 2 * amount));
    assertThat(watch.read(port, "PortXmitDiscards")).isEqualTo(earlier + 2 * amount);
    assertThat(watch.read(port, "PortInactiveDiscards")).isEqualTo(earlier + 2 * amount);

    watch.sim.port(port).add(Counter.INACTIVE_DISCARDS, 50).add(Counter.XMIT_DISCARDS, 300);
    watch.poll();
    assertThat(watch.findings("congestion"))
        .singleElement()
        .asString()
        .contains("PortXmitDiscards +300 ");
    assertThat(explained()).contains("kind=congestion", "PortXmitDiscards +300 ");
  }

  @Test
  void inactiveDiscardsFromBeforeAResetExcuseNoCongestion() {
    watch.sim.port(DOWNLINK).add(Counter.INACTIVE_DISCARDS, 19_484).set(Counter.XMIT_DISCARDS, 0);
    start();
    watch.sim.port(DOWNLINK).add(Counter.XMIT_DISCARDS, 300);
    watch.poll();
    assertThat(watch.findings("congestion")).singleElement().asString().contains("+300 ");

    watch.call(DOWNLINK, "resetErrorCounters");
    watch.sim.port(DOWNLINK).add(Counter.INACTIVE_DISCARDS, 500);
    watch.poll();
    assertThat(watch.status("congestion")).isEqualTo(Status.OK);
  }

  @Test
  void aPortThatCannotTellWhyIsBlamedForAllItsDiscards() {
    watch.sim.node(DOWNLINK.node()).counterSupport(CounterSupport.NARROW_ONLY);
    start();
    watch.sim.port(DOWNLINK).add(Counter.INACTIVE_DISCARDS, 300);
    watch.poll();

    assertThat(watch.status("congestion")).isEqualTo(Status.WARNING);
    assertThat(watch.read(DOWNLINK, "PortInactiveDiscards")).isNull();
  }

  @Test
  void aRestartCountsOnlyWhatCameMeanwhile() throws Exception {
    watch.sim.port(ADAPTER).add(Counter.SYMBOL_ERRORS, 5000);
    watch.sim.port(DOWNLINK).add(Counter.INACTIVE_DISCARDS, 900).add(Counter.XMIT_DISCARDS, 200);
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store).start().close();
    }
    watch.sim.port(ADAPTER).add(Counter.SYMBOL_ERRORS, 30);
    watch.sim.port(DOWNLINK).add(Counter.INACTIVE_DISCARDS, 700);
    watch.pass(Duration.ofMinutes(1));

    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store).start();
      assertThat(watch.findings("errors"))
          .singleElement()
          .asString()
          .contains("SymbolErrorCounter +30 ");
      assertThat(watch.status("congestion")).isEqualTo(Status.OK);
    }
  }

  @Test
  void anUpgradeTakesWhatTheNarrowCountersHoldAsHistory() throws Exception {
    SecondRelease.copyTo(folder);
    PortId adapter = TREE.hostPort(3);
    try (SqliteStore store = new SqliteStore(folder);
        Watch upgraded = SecondRelease.breakFabric(new Watch()).withStore(store)) {
      upgraded
          .sim
          .node(adapter.node())
          .countOnlyNarrow(Set.of(Counter.SYMBOL_ERRORS, Counter.LINK_DOWNED));
      upgraded.sim.port(adapter).set(Counter.SYMBOL_ERRORS, 44_375).set(Counter.LINK_DOWNED, 55);
      upgraded.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start().poll();

      for (String check : List.of("errors", "links", "audit")) {
        assertThat(upgraded.findings(check)).noneMatch(text -> text.contains("node0003"));
      }
      assertThat(recorded(upgraded, adapter)).isEmpty();

      upgraded.sim.port(adapter).add(Counter.SYMBOL_ERRORS, 20);
      upgraded.poll();
      assertThat(upgraded.findings("errors")).anyMatch(text -> text.contains("+20 at node0003"));
    }
  }
}
