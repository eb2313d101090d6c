package io.fabricbeans.monitor.routing;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When tables are due. Each job is taken to end at once, and well. */
class RoutesScheduleTest {
  private final Watch watch = new Watch().start();
  private final RoutesSchedule schedule = new RoutesSchedule(Duration.ofHours(1));
  private final List<RoutesSchedule.Job> jobs = new ArrayList<>();
  private final RoutingTables tables = watch.readRoutes();
  private Snapshot last = watch.fabric().snapshot();

  @BeforeEach
  void firstPass() {
    sweepAfter(() -> {});
    pass(1);
    assertThat(jobs).singleElement().matches(RoutesSchedule.Job::whole);
    jobs.clear();
  }

  @AfterEach
  void stop() {
    watch.close();
  }

  private boolean sweepAfter(Runnable change) {
    change.run();
    watch.sweep();
    Snapshot before = last;
    last = watch.fabric().snapshot();
    return schedule.swept(
        new RecordedSweep(
            before, last, TopologyChange.between(before.topology(), last.topology()), Set.of()),
        watch.now());
  }

  private void pass(int seconds) {
    for (int second = 0; second < seconds; second++) {
      watch.pass(Duration.ofSeconds(1));
      RoutesSchedule.Job job = schedule.next(watch.now());
      if (job != null) {
        jobs.add(job);
        schedule.ended(job, tables, watch.now());
      }
    }
  }

  private void flap(PortId port, int times) {
    for (int flap = 0; flap < times; flap++) {
      sweepAfter(watch.sim.port(port)::unlink);
      pass(20);
      sweepAfter(watch.sim.port(port)::relink);
      pass(40);
    }
  }

  @Test
  void aQuietFabricIsReadOnceInAnInterval() {
    pass(3599);
    assertThat(jobs).isEmpty();
    pass(1);
    assertThat(jobs).hasSize(1);
  }

  @Test
  void aCableBetweenSwitchesCallsForOnePassOnceAllHasBeenStill() {
    assertThat(sweepAfter(watch.sim.port(TREE.uplink(2, 1))::unlink)).isTrue();
    pass(8);
    sweepAfter(watch.sim.port(TREE.uplink(3, 2))::unlink);
    pass(9);
    assertThat(jobs).isEmpty();
    pass(600);
    assertThat(jobs).singleElement().matches(RoutesSchedule.Job::whole);
  }

  @Test
  void aNewMasterCallsForAPass() {
    watch.sim.managers().start(TREE.hostPort(5), 0, SubnetManager.State.STANDBY);
    assertThat(sweepAfter(() -> {})).isFalse();
    assertThat(sweepAfter(() -> watch.sim.managers().takeOver(TREE.hostPort(5)))).isTrue();
  }

  @Test
  void aFlappingCableIsSoonIgnoredAndJudgedAsWorkingAndCallsForAPassWhenItHasCalmed() {
    PortId cable = TREE.uplink(2, 1);
    flap(cable, 5);
    jobs.clear();
    flap(cable, 10);
    sweepAfter(watch.sim.port(cable)::unlink);
    assertThat(jobs).isEmpty();
    assertThat(schedule.judged().port(cable).link().active()).isTrue();

    pass(600);
    assertThat(sweepAfter(() -> {})).isTrue();
    assertThat(schedule.judged().port(cable).link().active()).isFalse();
  }

  @Test
  void aFlappingHostIsReadTwiceAndThenLeftOutUntilItHasCalmed() {
    flap(TREE.downlink(5), 10);
    assertThat(jobs)
        .extracting(RoutesSchedule.Job::ports)
        .containsExactly(Set.of(TREE.hostPort(5)), Set.of(TREE.hostPort(5)));
    assertThat(schedule.judged().node(TREE.host(5))).isNull();
    assertThat(schedule.judged().port(TREE.downlink(5)).peer()).isNull();

    pass(600);
    sweepAfter(() -> {});
    pass(1);
    assertThat(jobs).hasSize(3);
    assertThat(schedule.judged().node(TREE.host(5))).isNotNull();
  }
}
