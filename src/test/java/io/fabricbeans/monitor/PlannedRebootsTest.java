package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.monitor.live.EventLog;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlannedRebootsTest extends WatchedTest {
  private void hosts(int from, int to, Consumer<SimulatedNode> action) {
    IntStream.rangeClosed(from, to).forEach(host -> action.accept(sim.node(TREE.host(host))));
    watch.sweep();
  }

  @Test
  void hostsThatGoTogetherAreOneFindingAndOneEventButRangesCountEach() {
    watch.start();
    hosts(2, 2, SimulatedNode::unlink);
    watch.pass(Duration.ofMinutes(10));
    hosts(5, 10, SimulatedNode::unlink);

    assertThat(watch.findings("topology"))
        .containsExactly(
            "WARNING 6 hosts (node[0005-0010]): missing",
            "WARNING host node0002 (leaf01[2] <-> node0002 mlx5_0[1]): missing");
    assertThat(watch.check("topology", "c=6").output())
        .startsWith("FABRIC TOPOLOGY CRITICAL: 7 hosts missing");
    watch.pass(Duration.ofMinutes(3));
    hosts(5, 10, SimulatedNode::relink);
    watch.pollAfter(Duration.ofMinutes(1));
    assertThat(watch.events("finding."))
        .endsWith(
            "topology WARNING: 6 hosts (node[0005-0010]): missing",
            "topology ended, was WARNING: 6 hosts (node[0005-0010]): missing")
        .hasSize(3);
  }

  @Test
  void noFirstLineGivesTheAllClearWhileSomethingIsSilenced() {
    watch.start().call("silence", "node0005,leaf03", "1h", "work");
    sim.port(TREE.uplink(3, 1)).unlink();
    sim.port(TREE.uplink(3, 2)).add(Counter.SYMBOL_ERRORS, 500).add(Counter.XMIT_DISCARDS, 500);
    hosts(5, 5, SimulatedNode::unlink);

    for (FabricCheck check :
        List.of(
            FabricCheck.LINKS, FabricCheck.TOPOLOGY, FabricCheck.ERRORS, FabricCheck.CONGESTION)) {
      assertThat(watch.check(check.label(), "").text().headline())
          .contains(" OK: ", "1 silenced")
          .doesNotContain("no ");
      assertThat(watch.fabric().verdicts().ignoringSilences().of(check).groups()).hasSize(1);
    }
  }

  @Test
  void silencedHostsMakeNoStorm() {
    watch.start().call("silence", "node0005", "1h", "reboot");
    for (int i = 0; i < 1100; i++) {
      watch.subscription.raise(TrapKind.LINK_STATE_CHANGE, 128, sim.port(DOWNLINK).lid(), null);
      watch.subscription.raise(TrapKind.LOCAL_CHANGE, 144, sim.port(TREE.hostPort(5)).lid(), null);
    }
    Watch.until(() -> watch.fabric().traps().ledger().received() == 2200);

    assertThat(watch.status("traps")).isEqualTo(Status.OK);
    assertThat(watch.fabric().verdicts().ignoringSilences().of(FabricCheck.TRAPS).status())
        .isEqualTo(Status.WARNING);
  }

  @Test
  void routineEventsNeverPushOutThoseAboutSwitches() {
    watch.start();
    sim.node(TREE.leaf(3)).unlink();
    watch.sweep();
    hosts(5, 5, SimulatedNode::unlink);
    assertThat(watch.fabric().events().recent(100))
        .filteredOn(event -> TREE.host(5).equals(event.node()))
        .isNotEmpty()
        .allMatch(FabricEvent::routine);
    java.util.logging.Logger log = java.util.logging.Logger.getLogger(EventLog.class.getName());
    log.setUseParentHandlers(false);
    try {
      IntStream.range(0, EventLog.KEPT)
          .forEach(
              unused -> watch.fabric().events().routine(EventTypes.LINK_UP, "a host's link", null));
    } finally {
      log.setUseParentHandlers(true);
    }

    assertThat(watch.fabric().events().recent(EventLog.KEPT + 1))
        .hasSize(EventLog.KEPT)
        .isSortedAccordingTo(Comparator.comparingLong(FabricEvent::sequence));
    assertThat(watch.events("node.vanished")).containsExactly("leaf03 cannot be reached");
    assertThat(watch.events("link.down")).hasSize(4);
  }

  @Test
  void aScriptCanAskForTheTruthBehindASilenceByAnySpelling() {
    watch.start().call("silence", "node0005", "1h", "work");
    hosts(5, 5, SimulatedNode::unlink);

    for (String node : List.of("node0005", "node0005.example.org", "leaf02:1", "leaf02[1]")) {
      assertThat(watch.check("node", "node=" + node).verdict().status()).isEqualTo(Status.OK);
      assertThat(watch.check("node", "ignore-silences&node=" + node).output())
          .contains("[" + (node.startsWith("node") ? "CRITICAL" : "WARNING") + "] host node0005");
    }
    assertThat(watch.check("topology", "ignore-silences=1").verdict().status())
        .isEqualTo(Status.WARNING);
    assertThat(watch.check("node", "node=all").verdict().status()).isEqualTo(Status.UNKNOWN);
    for (String check : List.of("monitor", "links", "errors", "congestion", "sm", "traps")) {
      assertThat(watch.check(check, "ignore-silences").verdict().status()).isEqualTo(Status.OK);
    }
  }
}
