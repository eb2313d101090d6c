package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.TrapKind;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SubscriptionTest {
  private final Rig rig = new Rig();
  private final List<Notice> notices = new CopyOnWriteArrayList<>();

  private NoticeSource subscribe() throws FabricException {
    rig.discover();
    return rig.source().subscribe(notices::add);
  }

  private Lid lidOf(PortId port) {
    return new Lid(rig.sim.port(port).lid());
  }

  @AfterEach
  void closeSource() {
    rig.close();
  }

  @Test
  void answersAndDeliversReportsBetweenSweepsAndUnsubscribesAtTheEnd() throws Exception {
    NoticeSource source = subscribe();
    assertThat(source.health().working()).isTrue();

    rig.sim.port(TREE.downlink(5)).raiseTrap(129);

    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> rig.sim.network().reports().answered() == 1 && !notices.isEmpty());
    assertThat(notices)
        .containsExactly(
            new Notice(TrapKind.LINK_INTEGRITY, 129, lidOf(TREE.downlink(5)), 2, null));
    assertThat(rig.sim.managers().subscriptions()).isOne();
    rig.close();
    assertThat(rig.sim.managers().subscriptions()).isZero();
    assertThat(rig.requests().sets()).isZero();
  }

  @Test
  void deliversAReportBeforeTheSweepThatItArrivesInHasEnded() throws Exception {
    subscribe();
    rig.sim.network().after(10, () -> rig.sim.port(TREE.downlink(5)).raiseTrap(128));
    List<Integer> seenDuringSweep = new ArrayList<>();

    rig.source().discover(count -> seenDuringSweep.add(notices.size()));

    assertThat(seenDuringSweep).endsWith(1);
  }

  @Test
  void countsAResentReportOnce() throws Exception {
    subscribe();
    rig.sim.network().resendReportsAfter(Duration.ofMillis(1));
    AtomicBoolean lostOne = new AtomicBoolean();
    rig.losing =
        (mad, to) -> mad.get(Mad.METHOD) == Mad.REPORT_RESPONSE && !lostOne.getAndSet(true);

    rig.sim.port(TREE.downlink(5)).raiseTrap(130);
    await().atMost(Duration.ofSeconds(30)).until(() -> rig.sim.network().reports().answered() > 0);
    assertThat(rig.sim.network().reports().resent()).isPositive();
    rig.sim.port(TREE.downlink(5)).raiseTrap(131);

    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> notices.stream().anyMatch(notice -> notice.number() == 131));
    assertThat(notices).extracting(Notice::number).containsExactly(130, 131);
  }

  @Test
  void waitsForTheReportsToBeFreeAndThenFollowsANewMaster() throws Exception {
    rig.sim.network().reportsTaken(true);
    NoticeSource source = subscribe();
    assertThat(source.health().toString()).contains("not working", "another process");

    rig.sim.managers().start(TREE.hostPort(12), 9, SubnetManager.State.STANDBY);
    rig.sim.managers().takeOver(TREE.hostPort(12));
    rig.sim.network().reportsTaken(false);

    await().atMost(Duration.ofSeconds(30)).until(() -> source.health().working());
    assertThat(source.health().detail()).contains("LID " + lidOf(TREE.hostPort(12)));
  }

  @Test
  void saysSoWhenThereIsNoManager() throws Exception {
    rig.sim.managers().none();

    assertThat(subscribe().health().toString()).contains("not working", "no subnet manager");
  }

  /** A subscription that moves only when {@link #worksAfter} is called. */
  private final class Clocked implements AutoCloseable {
    final MadScheduler scheduler;
    final Subscription subscription;
    private long nanos;

    Clocked() throws FabricException {
      HostPort port = rig.sim.list().get(0);
      scheduler = new MadScheduler(rig.sim.open(port), port, MadLimits.DEFAULT);
      LocalEnd local =
          new LocalEnd(
              scheduler, InfinibandSettings.DEFAULT, new FabricMap(1), InstantSource.system());
      local.reread();
      subscription =
          new Subscription(scheduler, local, NoticeSource.Reach.ALL, notices::add, () -> nanos);
    }

    boolean worksAfter(int seconds) throws FabricException {
      for (int second = 0; second < seconds; second++) {
        nanos += 1_000_000_000L;
        subscription.renewIfDue(true);
        scheduler.run();
      }
      return subscription.health().working();
    }

    @Override
    public void close() {
      scheduler.close();
    }
  }

  @Test
  void claimsReportsThatAnotherProcessHoldsOnlyOnceAMinute() throws Exception {
    rig.sim.network().reportsTaken(true);
    try (Clocked clocked = new Clocked()) {
      assertThat(clocked.worksAfter(600)).isFalse();
      assertThat(rig.sim.network().reportClaims()).isBetween(10L, 16L);

      rig.sim.network().reportsTaken(false);
      assertThat(clocked.worksAfter(60)).isTrue();
    }
  }

  @Test
  void bearsTwoUnansweredRenewalsButNotThree() throws Exception {
    try (Clocked clocked = new Clocked()) {
      assertThat(clocked.worksAfter(1)).isTrue();
      rig.sim.managers().administratorSilent(rig.sim.managers().ports().get(0), true);

      assertThat(clocked.worksAfter(4)).isTrue();
      assertThat(clocked.worksAfter(1)).isFalse();
    }
  }
}
