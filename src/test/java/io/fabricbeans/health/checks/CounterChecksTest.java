package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.model.Counter;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CounterChecksTest extends WatchedTest {
  @ParameterizedTest
  @CsvSource({
    "SYMBOL_ERRORS, 10, errors, OK", "SYMBOL_ERRORS, 11, errors, WARNING",
        "RCV_ERRORS, 101, errors, CRITICAL",
    "RCV_CONSTRAINT_ERRORS, 100, errors, OK", "XMIT_CONSTRAINT_ERRORS, 101, errors, WARNING",
        "VL15_DROPPED, 5000, errors, OK",
    "XMIT_DISCARDS, 5000, errors, OK", "XMIT_DISCARDS, 101, congestion, WARNING",
        "XMIT_WAIT, 999999, congestion, OK"
  })
  void anIncreaseIsJudgedByItsCountersThreshold(
      Counter counter, long increase, String check, Status expected) {
    watch.start();
    sim.port(UPLINK).add(counter, increase);
    watch.poll();
    assertThat(watch.status(check)).isEqualTo(expected);
  }

  @Test
  void whatACounterHeldAtFirstSightIsHistory() {
    sim.port(UPLINK).set(Counter.SYMBOL_ERRORS, 5000);
    watch.start().poll();
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    assertThat(watch.read(UPLINK, "SymbolErrorCounter")).isEqualTo(5000L);
  }

  @Test
  void bothEndsMakeOneFindingAndTheWorstCableComesFirstForAnHour() {
    watch.start();
    sim.port(DOWNLINK).add(Counter.SYMBOL_ERRORS, 12);
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 30).peer().add(Counter.RCV_ERRORS, 20);
    watch.poll();
    assertThat(watch.findings("errors"))
        .containsExactly(
            "WARNING leaf02[5] <-> spine01[2]: SymbolErrorCounter +30 at leaf02[5], PortRcvErrors"
                + " +20 at spine01[2]",
            "WARNING leaf02[1] <-> node0005 mlx5_0[1]: SymbolErrorCounter +12 at leaf02[1]");
    watch.pollAfter(Duration.ofMinutes(59));
    assertThat(watch.status("errors")).isEqualTo(Status.WARNING);
    watch.pollAfter(Duration.ofMinutes(2));
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
  }

  @ParameterizedTest
  @CsvSource({
    "w=1000, OK",
    "w=1000&c=2000, OK",
    "w=100&c=1000, WARNING",
    "c=499, CRITICAL",
    "c=500, WARNING",
    "w=@1:20&c=1000, OK",
    "w=600:&c=1000, WARNING"
  })
  void rangesApplyToTheWorstPortsIncrease(String options, Status expected) {
    watch.start();
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    sim.port(DOWNLINK).add(Counter.SYMBOL_ERRORS, 15);
    watch.poll();
    assertThat(watch.check("errors", options).verdict().status()).isEqualTo(expected);
  }

  @Test
  void onlyTheFirstRetrainingOfAnHourIsExcused() {
    watch.start();
    for (Status expected : List.of(Status.OK, Status.CRITICAL)) {
      sim.port(DOWNLINK).unlink();
      sim.port(DOWNLINK).add(Counter.SYMBOL_ERRORS, 500).relink();
      watch.poll();
      assertThat(watch.status("errors")).isEqualTo(expected);
    }
    assertThat(watch.read(DOWNLINK, "SymbolErrorCounter")).isEqualTo(1000L);
  }

  @Test
  void errorsAfterARetrainingCountAgain() {
    watch.start().bounce(DOWNLINK);
    sim.port(DOWNLINK).add(Counter.SYMBOL_ERRORS, 50);
    watch.poll();
    assertThat(watch.status("errors")).isEqualTo(Status.WARNING);
  }

  @Test
  void countersFullAtFirstSightWarnTogetherAndOneThatFillsIsCritical() {
    sim.everyNode(node -> node.counterSupport(CounterSupport.EXTENDED));
    sim.port(UPLINK).set(Counter.SYMBOL_ERRORS, 65535).set(Counter.XMIT_WAIT, 0xFFFFFFFFL);
    sim.port(DOWNLINK).set(Counter.RCV_ERRORS, 65535);
    sim.port(TREE.downlink(9)).set(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 13);
    watch.start();
    assertThat(watch.findings("errors"))
        .singleElement()
        .asString()
        .startsWith("WARNING")
        .contains("leaf02[1]: PortRcvErrors", "leaf02[5]: SymbolErrorCounter");
    assertThat(watch.check("errors", "").output()).contains("fabricbeans reset");
    assertThat(watch.check("congestion", "").output())
        .contains(
            "CONGESTION OK",
            "PortXmitWait is stuck at its maximum, so its growth cannot be seen, at leaf02[5]");

    sim.port(TREE.downlink(9)).add(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 5);
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(59));
    watch.pollAfter(Duration.ofMinutes(59));
    assertThat(watch.findings("errors").get(0))
        .startsWith("CRITICAL leaf03[1]")
        .contains("LocalLinkIntegrityErrors", "maximum");

    watch.call("resetCounters", "all", true);
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
  }

  @Test
  void congestionNamesThoseThatWaitMostAndAlertsOnThemWhenGivenARange() {
    watch.start();
    sim.port(UPLINK).add(Counter.XMIT_WAIT, 7000);
    watch.poll();
    assertThat(watch.check("congestion", "").output())
        .contains("worst_wait=7000", "[INFO] leaf02[5] <-> spine01[2]: PortXmitWait +7000");
    assertThat(watch.check("congestion", "w=5000").verdict().status()).isEqualTo(Status.WARNING);
  }

  @Test
  void portsThatStayUnreadAreReportedButOneMissedPollIsNot() {
    watch.start();
    sim.node(TREE.host(5)).countersSilent(true);
    watch.poll();
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    watch.pollAfter(Duration.ofSeconds(70));
    assertThat(watch.findings("errors"))
        .containsExactly("UNKNOWN node0005 mlx5_0[1]: counters cannot be read");
    assertThat(watch.status("monitor")).isEqualTo(Status.WARNING);
    assertThat(watch.read(TREE.hostPort(5), "XmitBytesPerSecond")).isNull();
  }

  @Test
  void growthDuringALongStopEntersTheTotalButNotTheHour() {
    watch.start().close();
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    watch.pass(Duration.ofDays(2));
    assertThat(watch.start().status("errors")).isEqualTo(Status.OK);
    assertThat(watch.read(UPLINK, "SymbolErrorCounter")).isEqualTo(500L);
  }

  @ParameterizedTest
  @CsvSource({
    "SYMBOL_ERRORS, 0, 1, WARNING",
    "SYMBOL_ERRORS, 2, 100, WARNING",
    "SYMBOL_ERRORS, 0, 101, CRITICAL",
    "SYMBOL_ERRORS, 50, 500, WARNING",
    "VL15_DROPPED, 0, 1, WARNING",
    "VL15_DROPPED, 100, 1001, CRITICAL"
  })
  void aWarningThresholdNeverLowersTheCriticalOne(
      Counter counter, long warning, long increase, Status expected) {
    assertThat(
            Thresholds.DEFAULTS.withWarnings(Map.of(counter, warning)).of(counter).judge(increase))
        .isEqualTo(expected);
  }
}
