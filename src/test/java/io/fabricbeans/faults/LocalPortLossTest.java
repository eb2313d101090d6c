package io.fabricbeans.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalPortLossTest {
  private static final FatTree TREE = FatTree.of(2, 3, 2);
  private static final PortId LOCAL = TREE.hostPort(1);

  private final Simulator sim = new Simulator(TREE.topology());

  private void lose(String how) {
    switch (how) {
      case "cable" -> sim.port(LOCAL).unlink();
      case "driver" -> sim.removeLocalPort(LOCAL);
      default -> sim.node(TREE.leaf(1)).silent(true);
    }
  }

  private void repair() {
    sim.port(LOCAL).relink();
    sim.addLocalPort(LOCAL);
    sim.node(TREE.leaf(1)).silent(false);
  }

  private static void mayFail(Runnable sweep) {
    try {
      sweep.run();
    } catch (IllegalStateException failed) {
      assertThat(failed).hasMessageNotContaining("internal error");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cable, true",
    "cable, false",
    "driver, true",
    "driver, false",
    "switch, true",
    "switch, false"
  })
  void losingItInMidSweepIsUnknownRatherThanNodesDownAndMendsItself(String how, boolean inDiscovery)
      throws Exception {
    try (LiveWatch watch = new LiveWatch(sim)) {
      Topology sound = watch.topology();
      List<String> alarms = watch.record(EventTypes.LINK_DOWN, EventTypes.NODE_VANISHED);
      long requests = watch.sweep(inDiscovery).sweeps().lastMads();
      for (long at = 1; at < requests; at += requests / 7) {
        long moment = at;
        mayFail(() -> watch.sweep(inDiscovery, moment, () -> lose(how)));
        mayFail(() -> watch.sweep(false));

        assertThat(alarms)
            .as("lost after request " + at)
            .allMatch(alarm -> alarm.contains("leaf01[1] <-> node0001"));
        assertThat(FabricCheck.sentByDefault())
            .allSatisfy(check -> assertThat(watch.check(check).status()).isEqualTo(Status.UNKNOWN));
        assertThat(watch.monitorStatus()).isEqualTo(Status.CRITICAL);

        repair();
        watch.untilByItself(() -> watch.monitorStatus() == Status.OK);
        assertThat(watch.topology()).isEqualTo(sound);
      }
      LiveWatch.until(() -> sim.openTransports() == 1 && sim.managers().subscriptions() == 1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLinkThatIsBackBeforeTheSweepEndsLosesNoNode(boolean inDiscovery) throws Exception {
    try (LiveWatch watch = new LiveWatch(sim)) {
      List<String> alarms = watch.record(EventTypes.NODE_VANISHED);
      for (int at = 1; at < 60; at += 4) {
        AtomicBoolean back = new AtomicBoolean();
        sim.network()
            .after(at, () -> lose("cable"))
            .after(
                at + 20,
                () -> {
                  repair();
                  back.set(true);
                });
        mayFail(() -> watch.sweep(inDiscovery));
        // A sweep that gives up early sends too little for the repair to fall due.
        watch.untilByItself(
            () -> {
              sim.port(LOCAL).relink();
              mayFail(() -> watch.sweep(true));
              return back.get();
            });

        assertThat(alarms).as("down after request " + at).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cable", "driver"})
  void aSecondPortTakesOverWithinTheSweepKeepingTotalsAndTraps(String how) throws Exception {
    sim.addLocalPort(TREE.hostPort(6));
    sim.port(TREE.hostPort(4)).set(Counter.RCV_PACKETS, 7);
    try (LiveWatch watch = new LiveWatch(sim)) {
      assertThat(watch.fabric().attachment()).isEqualTo("mlx5_0:1");
      sim.port(TREE.hostPort(4)).set(Counter.RCV_PACKETS, 3);
      sim.network().after(5, () -> lose(how));

      watch.fabric().poll();

      assertThat(watch.fabrics.all()).hasSize(1);
      assertThat(watch.fabric().attachment()).isEqualTo("mlx5_1:1");
      assertThat(watch.topology().nodes()).hasSize(how.equals("cable") ? 10 : 11);
      assertThat(watch.read(TREE.hostPort(4), "PortRcvPkts")).isEqualTo(10L);
      sim.port(TREE.downlink(3)).unlink();
      LiveWatch.until(() -> "Down".equals(watch.read(TREE.downlink(3), "State")));
    }
  }

  @Test
  void aSecondPortThatCannotSendSmpsRaisesNoAlarm() throws Exception {
    FatTree tree = FatTree.of(2, 2, 2);
    Simulator host = new Simulator(tree.topology());
    host.addLocalPortWithoutSmps(tree.hostPort(2));

    try (LiveWatch watching = new LiveWatch(host)) {
      assertThat(watching.monitorStatus()).isEqualTo(Status.OK);
      assertThat(watching.fabrics.localPorts().get(1).skipReason()).contains("cannot send");
    }
  }
}
