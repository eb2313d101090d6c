package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An operator switches a port off and on, to test its cable. */
class CableTestingTest extends WatchedTest {
  private static final List<String> CHECKS = List.of("links", "topology", "errors", "congestion");

  private void look(Random random) {
    for (int looks = random.nextInt(3); looks > 0; looks--) {
      watch.pass(Duration.ofSeconds(random.nextInt(20)));
      switch (random.nextInt(3)) {
        case 0 -> watch.sweep();
        case 1 -> watch.pollAfter(Duration.ofSeconds(1));
        default -> watch.judge();
      }
    }
  }

  private void assertNoAlarm(PortId port, long drops) {
    assertThat(watch.events("link.flapping")).isEmpty();
    assertThat(watch.read(port, "Flapping")).isEqualTo(false);
    assertThat(watch.read(port, "FlapCount")).isEqualTo(drops);
    CHECKS.forEach(check -> assertThat(watch.findings(check)).as(check).isEmpty());
    assertThat(watch.check("node", "node=node0005").verdict().groups()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void throughUsItLeavesNoAlarmWheneverTrapsAndPollsCome(boolean uplink, boolean traps) {
    PortId port = uplink ? UPLINK : DOWNLINK;
    Random random = new Random(1);
    (traps ? watch.withRealTraps() : watch).start();
    for (int trial = 1; trial <= 6; trial++) {
      for (int time = 0; time < 3; time++) {
        watch.call(port, "disable");
        sim.port(port).add(Counter.XMIT_DISCARDS, 500);
        look(random);
        watch.call(port, "enable");
        sim.port(port).add(Counter.SYMBOL_ERRORS, 50);
        look(random);
        watch.pollAfter(Duration.ofSeconds(1));
      }
      assertNoAlarm(port, 3L * trial);
      watch.pollAfter(Duration.ofMinutes(random.nextInt(20)));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void norDoesItWithNoPollInBetween(boolean uplink) {
    PortId port = uplink ? UPLINK : DOWNLINK;
    watch.start();
    for (int time = 0; time < 3; time++) {
      watch.call(port, "disable");
      watch.judge();
      watch.call(port, "enable");
      watch.judge();
    }
    watch.poll();
    assertNoAlarm(port, 3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void norWithAnotherToolWhereThePortIsSeenDisabled(boolean uplink) {
    PortId port = uplink ? UPLINK : DOWNLINK;
    watch.start();
    for (int time = 0; time < 3; time++) {
      sim.port(port).disabled(true);
      watch.pollAfter(Duration.ofSeconds(5));
      sim.port(port).disabled(false);
      watch.pollAfter(Duration.ofSeconds(5));
    }
    assertNoAlarm(port, 3);
  }

  @Test
  void aCableThatFailsTheTestStillFlapsEvenIfItsPortStaysListedAsDisabled() {
    watch.start().call(UPLINK, "disable");
    sim.port(UPLINK).disabled(false);
    watch.sweep();
    for (int time = 0; time < 3; time++) {
      watch.bounce(UPLINK);
    }
    assertThat(watch.findings("links")).singleElement().asString().contains("3 times", "flapping");
  }
}
