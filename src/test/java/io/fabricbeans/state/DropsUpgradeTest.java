package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.links.Cause;
import io.fabricbeans.snapshot.links.Drop;
import io.fabricbeans.snapshot.links.Drop.Evidence;
import io.fabricbeans.snapshot.links.Drops;
import io.fabricbeans.snapshot.links.LinkHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Schema 2 kept a drop at each end of its link. */
class DropsUpgradeTest {
  private static final FatTree TREE = Watch.TREE;
  private static final Instant NOW = Instant.parse("2030-06-01T13:20:00Z");

  @TempDir Path folder;

  @BeforeEach
  void copy() throws IOException {
    SecondRelease.copyTo(folder);
  }

  private static Link linkAt(PortId port) {
    return new Link(port, TREE.topology().port(port).peer());
  }

  private static String time(int minute) {
    return "2030-06-01T13:" + minute + ":00Z";
  }

  private void stored(PortId port, String drops, String flappingSince, String interruptedAt)
      throws SQLException {
    try (Sql sql = Sql.open(folder.resolve("state.db"))) {
      String last = drops.substring(drops.lastIndexOf('@') + 1);
      sql.put(
          "port_history",
          Watch.FABRIC,
          port.node(),
          port.number(),
          true,
          last,
          drops,
          7,
          0,
          flappingSince,
          interruptedAt);
      sql.commit();
    }
  }

  private LinkHistory upgraded() throws RefusedException {
    try (SqliteStore store = new SqliteStore(folder)) {
      assertThat(store.health().working()).as(store.health().detail()).isTrue();
      return store.load(Watch.FABRIC).orElseThrow().history();
    }
  }

  @Test
  void whatTheReleaseStoredIsOneDropForEachLink() throws Exception {
    LinkHistory history = upgraded();

    assertThat(history.ports().all()).hasSize(20);
    assertThat(history.drops())
        .hasSize(9)
        .allSatisfy((link, drops) -> assertThat(drops).hasSize(1));
    assertThat(history.drops().get(linkAt(TREE.downlink(7))))
        .containsExactly(
            new Drop(
                Instant.parse("2030-06-01T12:20:01Z"),
                Instant.parse("2030-06-01T12:26:01Z"),
                Set.of(Evidence.UNSETTLED)));
    assertThat(history.dropsOf(linkAt(TREE.uplink(1, 4)), NOW).times(Cause.SWITCH_LOST::equals))
        .hasSize(1);
    assertThat(history.droppedSwitches()).containsExactly(TREE.spine(4));
    assertThat(history.dropCount(TREE.downlink(7))).isEqualTo(1);
  }

  @Test
  void whatTheReleaseTookForABounceOfAMovedUplinkEndsWhenItWouldHave() throws Exception {
    PortId kept = TREE.uplink(1, 1);
    PortId left = TREE.topology().port(kept).peer();
    stored(kept, "cable@" + time(18), null, null);
    stored(left, "cable@" + time(18), null, null);
    try (Sql sql = Sql.open(folder.resolve("state.db"))) {
      String text = "leaf01[5] <-> spine01[6]: went down and came back 1 time";
      sql.put(
          "finding",
          Watch.FABRIC,
          6,
          "links " + kept + "|bounced",
          "links",
          kept.node(),
          kept.number(),
          "WARNING",
          text,
          time(18),
          false);
      sql.commit();
    }

    try (SqliteStore store = new SqliteStore(folder);
        Watch watch = SecondRelease.breakFabric(new Watch()).withStore(store)) {
      watch.sim.port(left).moveCableTo(new PortId(TREE.spine(1), 6));
      watch.start().poll();
      assertThat(watch.events("finding.closed")).noneMatch(text -> text.contains("spine01[6]"));

      watch.pollAfter(Duration.ofHours(1));
      assertThat(watch.events("finding.closed")).anyMatch(text -> text.contains("spine01[6]"));
    }
  }

  @Test
  void flappingShortDropsRebootsAndRestartsStayWhatTheyWere() throws Exception {
    stored(TREE.uplink(1, 1), "cable@" + time(14), time(11), null);
    stored(
        linkAt(TREE.uplink(1, 1)).second(),
        "boot@" + time(12) + " cable@" + time(14),
        time(11),
        null);
    stored(TREE.downlink(2), "cable@" + time(15), null, time(15));
    stored(TREE.hostPort(2), "cable@" + time(15), null, time(15));
    stored(TREE.downlink(3), "cable@" + time(15), null, time(15));
    stored(TREE.hostPort(3), "cable@" + time(15), null, null);
    for (int leaf = 1; leaf <= 2; leaf++) {
      stored(TREE.uplink(leaf, 3), "peer-switch-restarted@" + time(16), null, null);
      stored(linkAt(TREE.uplink(leaf, 3)).second(), "own-switch-restarted@" + time(16), null, null);
    }
    Link notInBaseline = new Link(new PortId(TREE.leaf(1), 30), new PortId(new Guid(5), 1));
    stored(notInBaseline.first(), "cable@" + time(17), null, time(17));
    stored(notInBaseline.second(), "cable@" + time(17), null, time(17));

    LinkHistory history = upgraded();

    Drops flapping = history.dropsOf(linkAt(TREE.uplink(1, 1)), NOW);
    assertThat(flapping.flapping()).isTrue();
    assertThat(flapping.times(Cause.BOOT::equals)).containsExactly(Instant.parse(time(12)));
    assertThat(history.dropsOf(linkAt(TREE.downlink(2)), NOW).interruptedAt()).isEqualTo(time(15));
    assertThat(history.dropsOf(linkAt(TREE.downlink(3)), NOW).interruptedAt()).isNull();
    assertThat(history.dropsOf(notInBaseline, NOW).interruptedAt()).isEqualTo(time(17));
    assertThat(history.dropsOfSwitch(TREE.spine(3), NOW).times(Cause.SWITCH_RESTART::equals))
        .containsExactly(Instant.parse(time(16)));
  }
}
