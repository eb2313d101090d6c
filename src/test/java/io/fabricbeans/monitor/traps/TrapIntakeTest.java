package io.fabricbeans.monitor.traps;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.time.Instant;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class TrapIntakeTest extends WatchedTest {
  private static final ObjectName TRAPS = BeanNames.traps(Watch.FABRIC);

  private void awaitReceived(long count) {
    Watch.until(() -> watch.read(TRAPS, "Received").equals(count));
  }

  private int leafLid() {
    return sim.port(UPLINK).lid();
  }

  @Test
  void suppressionThinsEventsButNeverCountsAndOwesASummaryWhenQuiet() {
    watch.withLog().start();
    for (int i = 0; i < 60; i++) {
      watch.log.raise(TrapKind.LINK_INTEGRITY, 129, leafLid(), 5);
      watch.pass(Duration.ofSeconds(1));
    }
    awaitReceived(60);
    assertThat(watch.read(UPLINK, "TrapCount")).isEqualTo(60L);
    assertThat(watch.read(UPLINK, "SuppressedTrapCount")).isEqualTo(54L);
    assertThat(watch.read(UPLINK, "TrapLogSuppressed")).isEqualTo(true);
    assertThat(watch.events("trap.link.integrity"))
        .allMatch(text -> text.startsWith("leaf02[5] <-> spine01[2]: trap 129"))
        .map(text -> text.replaceAll(".*its number (\\d+).*", "$1"))
        .containsExactly("1", "2", "8", "18", "33", "53");
    watch.tickUntil(() -> watch.events("trap.").size() == 7);
    assertThat(watch.events("trap.").get(6)).endsWith("after 7 more suppressed traps");
    assertThat(watch.read(UPLINK, "TrapLogSuppressed")).isEqualTo(false);
  }

  @Test
  void totalsOutliveARestartAndEndOnlyWithAFullReset() {
    ObjectName leaf = BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, TREE.leaf(2));
    watch.withLog().start();
    for (int i = 0; i < 5; i++) {
      watch.log.raise(TrapKind.LINK_INTEGRITY, 129, leafLid(), 5);
    }
    watch.log.raise(TrapKind.BAD_P_KEY, 257, leafLid(), null);
    awaitReceived(6);
    watch.close();
    watch.start();

    watch.call(UPLINK, "resetErrorCounters");
    assertThat(watch.read(UPLINK, "TrapCount")).isEqualTo(5L);
    assertThat(watch.read(UPLINK, "SuppressedTrapCount")).isEqualTo(3L);
    watch.call(UPLINK, "resetCounters");
    assertThat(watch.read(UPLINK, "TrapCount")).isEqualTo(0L);
    assertThat(watch.read(UPLINK, "SuppressedTrapCount")).isEqualTo(0L);
    assertThat(watch.read(leaf, "TrapCount")).isEqualTo(1L);
    watch.call(leaf, "resetCounters");
    assertThat(watch.read(leaf, "TrapCount")).isEqualTo(0L);
  }

  @Test
  void portFiguresAreNullWhileNoSourceCanSeeTheirTraps() {
    watch.withLog().start();
    assertThat(watch.read(UPLINK, "TrapCount")).isEqualTo(0L);
    watch.log.working(false);
    assertThat(watch.read(UPLINK, "TrapCount")).isNull();
    assertThat((String[]) watch.read(TRAPS, "Sources"))
        .anyMatch(line -> line.contains("129 to 131 cannot be seen"));
    assertThat(watch.findings("monitor")).containsExactly("WARNING fabric0: script: told to fail");
    watch.subscription.working(false);
    assertThat(watch.status("traps")).isEqualTo(Status.UNKNOWN);
  }

  @Test
  void aTrapFromBothSourcesCountsOnce() {
    watch.withLog().start();
    watch.subscription.raise(TrapKind.BAD_P_KEY, 257, leafLid(), null);
    for (int i = 0; i < 3; i++) {
      watch.log.raise(TrapKind.BAD_P_KEY, 257, leafLid(), null);
    }
    watch.subscription.raise(TrapKind.BAD_P_KEY, 257, leafLid(), null);
    watch.subscription.raise(TrapKind.VENDOR, 7, leafLid(), null);
    Watch.until(() -> watch.fabric().traps().ledger().received(TrapKind.VENDOR) == 1);
    assertThat(watch.read(BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, TREE.leaf(2)), "TrapCount"))
        .isEqualTo(4L);
    assertThat(watch.findings("traps"))
        .containsExactly("WARNING switch leaf02: 3 security.bad-p-key traps");
  }

  @Test
  void aTrapFromAnUnknownLidIsCountedAndSchedulesADiscovery() {
    watch.start();
    Instant discovered = watch.fabric().snapshot().sweeps().discoveredAt();
    watch.subscription.raise(TrapKind.LINK_STATE_CHANGE, 128, 4000, null);
    awaitReceived(1);
    assertThat(watch.read(TRAPS, "Unattributed")).isEqualTo(1L);
    watch.pass(Duration.ofSeconds(11));
    Watch.until(
        () -> {
          watch.fabrics().tick();
          return watch.fabric().snapshot().sweeps().discoveredAt().isAfter(discovered);
        });
  }

  @Test
  void aPulledCableShowsWithNoPollAndItsReturnIsFollowedUntilActive() {
    watch.withRealTraps().start();
    Instant polled = watch.fabric().snapshot().sweeps().polledAt();
    sim.port(DOWNLINK).unlink();
    Watch.until(() -> !watch.events("link.down").isEmpty());
    assertThat(watch.read(DOWNLINK, "State")).isEqualTo("Down");
    assertThat(watch.events("node.vanished")).containsExactly("node0005 mlx5_0 cannot be reached");
    assertThat(watch.fabric().snapshot().sweeps().polledAt()).isEqualTo(polled);
  }

  @Test
  void aLinkThatCameUpIsReadAgainUntilItIsActive() {
    watch.start();
    sim.port(UPLINK).stickInInit();
    watch.sweep();
    sim.port(UPLINK).unstick();
    Instant polled = watch.fabric().snapshot().sweeps().polledAt();
    watch.pass(Duration.ofSeconds(1));
    watch.fabrics().tick();
    Watch.until(() -> !watch.events("link.up").isEmpty());
    assertThat(watch.fabric().snapshot().sweeps().polledAt()).isEqualTo(polled);
  }

  @Test
  void aStormIsAFindingAndCannotKeepUsSweeping() {
    watch.start();
    for (int i = 1; i <= 1100; i++) {
      watch.subscription.raise(TrapKind.LINK_STATE_CHANGE, 128, leafLid(), null);
      if (i <= 100) {
        awaitReceived(i);
      }
    }
    awaitReceived(1100);
    assertThat((Long) watch.read("SweepCount")).isLessThanOrEqualTo(21);
    assertThat(watch.findings("traps"))
        .containsExactly("WARNING 1100 traps in the last minute: a trap storm");
    watch.pollAfter(Duration.ofSeconds(61));
    assertThat(watch.status("traps")).isEqualTo(Status.OK);
  }
}
