package io.fabricbeans.queries.work;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.plans.PortLabel;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.report.Report;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistorySettings;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorklistTest {
  private static final FatTree TREE = Watch.TREE;
  private static final PortId UPLINK = TREE.uplink(2, 1);
  private static final String TRUNK = "leaf02[5] <-> spine01[2]";

  private final Watch watch =
      new Watch()
          .withoutOwnJudging()
          .withHistory(HistoryFile.MEMORY, HistorySettings.DEFAULT)
          .start();

  @AfterEach
  void stop() {
    watch.close();
  }

  private List<WorkItem> items(String target) {
    return Worklist.of(
            watch.fabric().verdicts(),
            watch.fabric().history(),
            watch.fabric().span("30d", ""),
            target)
        .items();
  }

  private List<String> list() {
    return items("all").stream()
        .map(each -> each.status() + " " + each.item() + " " + each.target())
        .toList();
  }

  private List<Report.Line> report(String section) {
    return Report.of(
            watch.fabric().verdicts(), watch.fabric().history(), watch.fabric().span("30d", ""))
        .stream()
        .filter(line -> line.section().equals(section))
        .toList();
  }

  /** Long enough for every finding to close. */
  private void calm() {
    for (int hour = 0; hour < 3; hour++) {
      watch.pollAfter(Duration.ofHours(1));
    }
    watch.sweep();
  }

  private void fail(PortId port) {
    watch.sim.port(port).unlink();
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(1));
    watch.sim.port(port).relink();
    watch.sweep();
    calm();
  }

  @Test
  void oneRowForEachCableWorstFirstWithItsPlace() {
    assertThat(list()).isEmpty();
    watch.sim.port(TREE.uplink(3, 2)).unlink();
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 50).rxPower(1, -30);
    watch.sim.port(TREE.downlink(9)).add(Counter.SYMBOL_ERRORS, 20);
    watch.sim.port(TREE.downlink(10)).add(Counter.XMIT_DISCARDS, 5000);
    watch.sweep();
    watch.call("inspect", "leaf02");
    watch.call("silence", "leaf02", "7d", "until Friday");
    watch.judge();

    assertThat(items("all"))
        .extracting(WorkItem::target)
        .containsExactly("leaf03[6] <-> spine02[3]", TRUNK, "leaf03[1] <-> node0009 mlx5_0[1]");
    WorkItem dying = items("leaf02").get(0);
    assertThat(dying.silenced()).isTrue();
    assertThat(dying.end().label()).isEqualTo("cage 5");
    assertThat(dying.end().serialNumber()).isEqualTo(watch.sim.port(UPLINK).cableSerialNumber());
    assertThat(dying.evidence())
        .anyMatch(line -> line.contains("dBm"))
        .anyMatch(line -> line.contains("SymbolErrorCounter"));
    assertThat(dying.ifPulled()).isEqualTo("cuts off no host; leaf02 keeps 3 of 4 uplinks");
    assertThat(items("node0009")).extracting(WorkItem::hostsCutOff).containsExactly("node0009");
    assertThat(report("worst"))
        .extracting(Report.Line::subject)
        .isEqualTo(items("all").stream().map(WorkItem::target).toList());
  }

  @Test
  void theLastUplinkTakesItsLeafsHostsAlong() {
    IntStream.of(2, 3, 4).forEach(spine -> watch.sim.port(TREE.uplink(2, spine)).unlink());
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 50);
    watch.sweep();

    assertThat(items(TRUNK))
        .extracting(WorkItem::ifPulled)
        .containsExactly(
            "cuts off 1 switch (leaf02); cuts off node[0005-0008]; leaf02 keeps 0 of 4 uplinks");
  }

  @Test
  void aBadRouteSendsNobodyToItsSwitch() {
    watch.sim.tables().misroute(TREE.leaf(3), TREE.host(5), 255);
    watch.readRoutes();

    assertThat(watch.status("routes")).isEqualTo(Status.CRITICAL);
    assertThat(list()).isEmpty();
  }

  @Test
  void aDeadSwitchIsOneRow() {
    watch.sim.node(TREE.leaf(2)).unlink();
    watch.sweep();

    assertThat(list()).containsExactly("CRITICAL switch leaf02");
  }

  @Test
  void aCableThatKeepsFailingIsListedUntilItIsRepaired() {
    fail(UPLINK);
    fail(TREE.downlink(9));
    assertThat(list()).isEmpty();
    fail(UPLINK);
    fail(TREE.downlink(9));
    assertThat(list())
        .containsExactlyInAnyOrder(
            "PAST cable " + TRUNK, "PAST cable leaf03[1] <-> node0009 mlx5_0[1]");

    watch.call("repaired", "node0009");
    watch.call("inspect", "leaf02");
    watch.sim.port(UPLINK).replaceCable("NEW1");
    watch.sweep();
    watch.call("inspect", "leaf02");
    calm();

    assertThat(list()).isEmpty();
    assertThat(report("worst")).hasSize(2);
  }

  @Test
  void soIsOneThatFailsTwiceInAnHour() {
    watch.bounce(UPLINK);
    watch.pollAfter(Duration.ofMinutes(20));
    watch.bounce(UPLINK);

    assertThat(list()).containsExactly("PAST cable " + TRUNK);
  }

  @Test
  void rebootsAndPlannedWorkAreNoFaultsOfTheCable() {
    for (int round = 0; round < 2; round++) {
      watch.sim.node(TREE.host(9)).unlink();
      watch.sweep();
      watch.pollAfter(Duration.ofMinutes(1));
      watch.sim.node(TREE.host(9)).relink();
      watch.sim.node(TREE.host(9)).reboot();
      watch.call("silence", "spine01", "10m", "firmware");
      watch.judge();
      fail(UPLINK);
    }

    assertThat(list()).isEmpty();
  }

  @Test
  void onlyWhatBeginsUnderASilenceIsPlannedAndOnlyWhileThatLasts() {
    watch.sim.port(TREE.downlink(9)).unlink();
    watch.sweep();
    watch.poll();
    watch.call("silence", "node0005,node0009", "1m", "memory");
    watch.judge();
    watch.sim.port(TREE.downlink(5)).unlink();
    watch.trySweep(true);
    IntStream.range(0, 3).forEach(poll -> watch.poll());

    assertThat(report("away-planned"))
        .extracting(Report.Line::text)
        .containsExactly("node0005 for 1m");
    assertThat(report("away"))
        .extracting(Report.Line::text)
        .containsExactly("node0009 for 2m", "node0005 for 30s");
  }

  @Test
  void theReportHasEveryBadCableAndTheBusiestLinks() {
    IntStream.rangeClosed(5, 12)
        .forEach(host -> watch.sim.port(TREE.downlink(host)).add(Counter.RCV_ERRORS, host));
    watch.poll();
    watch.sim.port(UPLINK).add(Counter.XMIT_DATA, 30_000_000_000L).add(Counter.XMIT_WAIT, 1000);
    watch.poll();

    assertThat(report("worst")).hasSize(8);
    assertThat(report("busiest").get(0).text()).startsWith("leaf02[5] to spine01[2]: 16.0 Gb/s");
    assertThat(report("congested").get(0).subject()).isEqualTo("leaf02[5]");
  }

  @ParameterizedTest
  @CsvSource({"21,41,21", "22,65,11/2", "21,81,11/1", "22,129,6/1/2"})
  void aPortIsFoundByItsCage(int number, int ports, String label) {
    assertThat(PortLabel.onFace(number, ports)).hasToString(label);
  }

  @Test
  void errorsThatTheFindingNamesAreNotAddedUpAgain() {
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();
    assertThat(items(TRUNK).get(0).evidence())
        .containsExactly("SymbolErrorCounter +500 at leaf02[5]");
  }

  @Test
  void theMedianOfTwoFaultsLiesBetweenThem() {
    for (int host : List.of(5, 9)) {
      watch.sim.port(TREE.downlink(host)).unlink();
      watch.sweep();
      watch.pollAfter(Duration.ofSeconds(host * 10 - 1));
      watch.sim.port(TREE.downlink(host)).relink();
      watch.sweep();
    }
    assertThat(report("repair")).extracting(Report.Line::value).containsExactly(70.0);
  }
}
