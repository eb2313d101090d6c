package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.DisablePolicy;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksCheckTest extends WatchedTest {
  @Test
  void anUntouchedFabricIsOkInEveryCheck() {
    watch.start().poll();
    for (String check :
        List.of("monitor", "links", "errors", "congestion", "topology", "sm", "traps")) {
      assertThat(watch.check(check, "").output())
          .startsWith("FABRIC " + check.toUpperCase(Locale.ROOT) + " OK: ");
    }
  }

  @Test
  void aLostCableBetweenSwitchesIsOneCriticalFindingWithinAPoll() {
    watch.start();
    sim.port(UPLINK).unlink();
    watch.poll();
    assertThat(watch.findings("links")).containsExactly("CRITICAL leaf02[5] <-> spine01[2]: down");
    assertThat(watch.check("links", "").output())
        .startsWith(
            "FABRIC LINKS CRITICAL: 1 down, 24 of 24 links read (simulated) | links=24 down=1;;;0"
                + " degraded=0;;;0");
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(watch.read(UPLINK, "State")).isEqualTo("Down");
    assertThat(watch.read(UPLINK, "Width")).isNull();
  }

  @Test
  void aCableThatCameBackWarnsForAnHour() {
    watch.start().bounce(UPLINK);
    assertThat(watch.status("links")).isEqualTo(Status.CRITICAL);
    watch.pollAfter(Duration.ofMinutes(1));
    assertThat(watch.findings("links"))
        .containsExactly("WARNING leaf02[5] <-> spine01[2]: went down and came back 1 time");
    assertThat(watch.read(UPLINK, "FlapCount")).isEqualTo(1L);
    watch.pollAfter(Duration.ofMinutes(58));
    assertThat(watch.status("links")).isEqualTo(Status.WARNING);
    watch.pollAfter(Duration.ofMinutes(2));
    assertThat(watch.status("links")).isEqualTo(Status.OK);
  }

  @Test
  void aDropBetweenTwoPollsShowsThroughLinkDownedCounter() {
    watch.start();
    sim.port(UPLINK).unlink();
    sim.port(UPLINK).relink();
    watch.poll();
    watch.poll();
    assertThat(watch.read(UPLINK, "FlapCount")).isEqualTo(1L);
    assertThat(watch.events("link.")).hasSize(2);
  }

  @Test
  void threeDropsInAQuarterHourAreFlappingUntilAQuarterHourOfCalm() {
    watch.start().bounce(DOWNLINK);
    watch.bounce(DOWNLINK);
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    watch.bounce(DOWNLINK);
    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .startsWith("WARNING leaf02[1] <-> node0005 mlx5_0[1]: went down 3 times")
        .endsWith("flapping");
    assertThat(watch.events("link.flapping")).hasSize(1);
    watch.pollAfter(Duration.ofMinutes(14));
    watch.bounce(DOWNLINK);
    watch.pollAfter(Duration.ofMinutes(14));
    assertThat(watch.read(DOWNLINK, "Flapping")).isEqualTo(true);
    watch.pollAfter(Duration.ofMinutes(2));
    assertThat(watch.read(DOWNLINK, "Flapping")).isEqualTo(false);
    assertThat(watch.status("links")).isEqualTo(Status.OK);
  }

  @Test
  void aNarrowLinkIsCriticalBetweenSwitchesAndAWarningToAHost() {
    sim.port(UPLINK).trainAt(ONE_LANE);
    sim.port(DOWNLINK).trainAt(ONE_LANE);
    watch.start();
    assertThat(watch.findings("links"))
        .containsExactly(
            "CRITICAL leaf02[5] <-> spine01[2]: 1X HDR, expected 4X HDR",
            "WARNING leaf02[1] <-> node0005 mlx5_0[1]: 1X HDR, expected 4X HDR");
    assertThat(watch.read(DOWNLINK, "Degraded")).isEqualTo(true);
    assertThat(watch.read(DOWNLINK, "ExpectedWidth")).isEqualTo("4X");
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.CRITICAL);
    assertThat(watch.check("node", "node=node0006").verdict().status()).isEqualTo(Status.OK);
  }

  @Test
  void aLinkIsHeldToWhatItRanAtBeforeEvenIfLessIsEnabledNow() {
    watch.start();
    limitToEdr(UPLINK);
    watch.sweep();
    assertThat(watch.findings("links"))
        .containsExactly("CRITICAL leaf02[5] <-> spine01[2]: 4X EDR, expected 4X HDR");
  }

  @Test
  void lessThanWhatIsSupportedAlertsOnlyByConfiguration() {
    limitToEdr(DOWNLINK);
    assertThat(watch.start().status("links")).isEqualTo(Status.OK);
    watch.close();
    Thresholds usual = Thresholds.DEFAULTS;
    watch.withSettings(null, null, usual.withBelowSupported(true), DisablePolicy.DEFAULTS).start();
    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .endsWith("4X EDR, both ends support 4X HDR");
  }

  @Test
  void initAndBootSpeedGetAGracePeriod() {
    watch.start();
    sim.port(DOWNLINK).stickInInit();
    sim.port(TREE.downlink(6)).trainAt(new LinkRate(Width.X4, Speed.SDR));
    watch.sweep();
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    assertThat(watch.check("node", "node=node0005").output()).contains("OK", "1 coming up");
    watch.pollAfter(Duration.ofMinutes(3));
    assertThat(watch.findings("links"))
        .containsExactly(
            "WARNING leaf02[2] <-> node0006 mlx5_0[1]: 4X SDR, expected 4X HDR",
            "WARNING leaf02[1] <-> node0005 mlx5_0[1]: stuck in Init");
  }

  @Test
  void theLinksOfOneHostAreOneFinding() {
    sim.node(TREE.host(9)).describeAs("node0005 mlx5_1");
    sim.port(DOWNLINK).trainAt(ONE_LANE);
    sim.port(TREE.downlink(9)).trainAt(ONE_LANE);
    assertThat(watch.start().findings("links"))
        .singleElement()
        .asString()
        .startsWith("WARNING node0005, 2 links: leaf02[1] <-> ")
        .contains("leaf03[1] <-> ");
  }

  @Test
  void aSwitchThatRestartedBetweenPollsIsOneFinding() {
    watch.start();
    sim.node(TREE.leaf(2)).reboot();
    watch.poll();
    assertThat(watch.findings("links"))
        .containsExactly("WARNING switch leaf02: all its links went down and came back");
  }

  @ParameterizedTest
  @CsvSource({
    "warning=1&critical=2, OK",
    "w=0&c=1, WARNING",
    "critical=0, CRITICAL",
    "warning=5, CRITICAL",
    "critical=5, WARNING",
    "warning=2:&critical=~:9, WARNING"
  })
  void rangesApplyToTheNumberOfFindings(String options, Status expected) {
    sim.port(UPLINK).trainAt(ONE_LANE);
    assertThat(watch.start().check("links", options).verdict().status()).isEqualTo(expected);
  }
}
