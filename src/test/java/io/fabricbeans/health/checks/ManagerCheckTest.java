package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ManagerCheckTest extends WatchedTest {
  private static final PortId STANDBY = TREE.hostPort(9);

  @Test
  void withoutAManagerTheTopologyIsPublishedAndTheChecksSayWhyCountersAreNull() {
    sim.managers().none();
    watch.start();
    assertThat(watch.read("LinkCount")).isEqualTo(24);
    assertThat(watch.read(UPLINK, "SymbolErrorCounter")).isNull();
    assertThat(watch.read(UPLINK, "RawCounters")).isNull();
    assertThat(watch.check("sm", "").output())
        .startsWith("FABRIC SM CRITICAL: no master subnet manager");
    assertThat(watch.check("errors", "").output()).contains("UNKNOWN", "no master subnet manager");
    assertThat(watch.check("links", "").output()).contains("UNKNOWN", "no master subnet manager");
    assertThat(watch.check("monitor", "").output()).contains("WARNING", "no master subnet manager");
  }

  @Test
  void followsTheMastersDeathAndTheTakeover() {
    PortId master = sim.managers().ports().get(0);
    sim.managers().start(STANDBY, 1, SubnetManager.State.STANDBY);
    assertThat(watch.start().check("sm", "").output())
        .contains("OK: master on leaf01, 1 on standby");

    sim.managers().stop(master);
    watch.poll();
    assertThat(watch.findings("sm"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL no master subnet manager")
        .contains("leaf01 is Silent");

    sim.managers().takeOver(STANDBY);
    watch.poll();
    assertThat(watch.findings("sm")).hasSize(2).allMatch(text -> text.startsWith("WARNING"));
    assertThat(watch.events("sm.changed")).hasSize(2);

    watch.call("acceptBaseline", "all");
    assertThat(watch.status("sm")).isEqualTo(Status.OK);
  }

  @Test
  void twoMastersAreCritical() {
    sim.managers().start(STANDBY, 1, SubnetManager.State.MASTER);
    assertThat(watch.start().findings("sm"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL 2 master subnet managers");
  }

  @Test
  void aPortThatNeverAnsweredAsAManagerIsShownButNoAlert() {
    sim.managers().start(STANDBY, 1, SubnetManager.State.SILENT);
    watch.start();
    Guid portGuid = watch.fabric().snapshot().topology().port(STANDBY).address().portGuid();
    assertThat(watch.read(BeanNames.subnetManager(Watch.FABRIC, portGuid), "State"))
        .isEqualTo("Silent");
    assertThat(watch.status("sm")).isEqualTo(Status.OK);
  }

  @Test
  void aMasterThatHangsOrWhoseAdministratorIsSilentWarns() {
    PortId master = sim.managers().ports().get(0);
    watch.start().pollAfter(Duration.ofMinutes(6));
    assertThat(watch.status("sm")).isEqualTo(Status.OK);
    assertThat(watch.check("sm", "c=@0:60000").verdict().status()).isEqualTo(Status.CRITICAL);
    sim.managers().frozen(master, true);
    sim.managers().administratorSilent(master, true);
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(6));
    assertThat(watch.findings("sm"))
        .containsExactly(
            "WARNING switch leaf01: its SA does not answer",
            "WARNING switch leaf01: the master's activity count has stopped growing");
  }

  @Test
  void linksThatWaitedForAManagerAreNotStuckTheMomentOneArrives() {
    sim.managers().none();
    sim.port(UPLINK).stickInInit();
    watch.start().pollAfter(Duration.ofMinutes(10));
    sim.managers().start(STANDBY, 1, SubnetManager.State.MASTER);
    watch.sweep();
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    watch.pollAfter(Duration.ofMinutes(3));
    assertThat(watch.findings("links"))
        .containsExactly("CRITICAL leaf02[5] <-> spine01[2]: stuck in Init");
  }
}
