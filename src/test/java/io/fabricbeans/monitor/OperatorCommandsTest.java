package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.access.Caller;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.snapshot.baseline.Plans;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorCommandsTest extends WatchedTest {
  @Test
  void aTotalSurvivesAnotherToolsResetAndOnlyOursZeroesIt() throws Exception {
    sim.port(UPLINK).set(Counter.SYMBOL_ERRORS, 40).set(Counter.XMIT_DATA, 1000);
    watch.start();
    sim.port(UPLINK).set(Counter.SYMBOL_ERRORS, 2);
    watch.poll();
    assertThat(watch.read(UPLINK, "SymbolErrorCounter")).isEqualTo(42L);
    assertThat(sim.network().requests().sets()).isZero();

    Caller.runAs("alice", () -> watch.call(UPLINK, "resetErrorCounters"));
    assertThat(watch.read(UPLINK, "SymbolErrorCounter")).isEqualTo(0L);
    assertThat(sim.port(UPLINK).counter(Counter.SYMBOL_ERRORS)).isZero();
    assertThat(watch.read(UPLINK, "XmitBytes")).isEqualTo(4000L);
    assertThat(watch.events("counters.reset"))
        .containsExactly("Reset the error counters of leaf02[5], by alice");

    watch.call(BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, TREE.leaf(2)), "resetCounters");
    watch.poll();
    assertThat(watch.read(UPLINK, "XmitBytes")).isEqualTo(0L);
  }

  @Test
  void aResetThatFailsSaysSoAndKeepsTheTotal() {
    sim.port(TREE.hostPort(5)).set(Counter.SYMBOL_ERRORS, 40);
    watch.start();
    sim.node(TREE.host(5)).countersSilent(true);
    assertThatThrownBy(() -> watch.call(TREE.hostPort(5), "resetCounters"))
        .hasMessageStartingWith("nothing was reset");
    assertThat(watch.call("resetAllCounters"))
        .asString()
        .contains("it failed on node0005 mlx5_0[1]");
    assertThat(watch.read(TREE.hostPort(5), "SymbolErrorCounter")).isEqualTo(40L);
  }

  @Test
  void theAutomaticResetClearsJustTheFullCountersAndLosesNothing() {
    sim.everyNode(node -> node.counterSupport(CounterSupport.EXTENDED));
    sim.port(UPLINK).set(Counter.SYMBOL_ERRORS, 40_000).set(Counter.RCV_ERRORS, 30_000);
    watch.withSettings(null, 50, Thresholds.DEFAULTS, DisablePolicy.DEFAULTS).start();
    assertThat(sim.port(UPLINK).counter(Counter.SYMBOL_ERRORS)).isZero();
    assertThat(sim.port(UPLINK).counter(Counter.RCV_ERRORS)).isEqualTo(30_000);
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 3);
    watch.poll();
    assertThat(watch.read(UPLINK, "SymbolErrorCounter")).isEqualTo(40_003L);
    assertThat(watch.events("counters.reset"))
        .singleElement()
        .asString()
        .endsWith("by the automatic reset");
  }

  @Test
  void acceptingBlessesThatTargetAloneAndLapsesWhenTheLinkRecovers() {
    LinkRate full = sim.port(DOWNLINK).rate();
    watch.start();
    sim.port(DOWNLINK).trainAt(ONE_LANE);
    sim.port(TREE.downlink(6)).trainAt(ONE_LANE);
    sim.port(TREE.downlink(9)).unlink();
    watch.sweep();
    assertThat((String[]) watch.call("baselineDifferences")).hasSize(3);
    watch.call("acceptBaseline", "leaf02:1");
    assertThat(watch.findings("links")).singleElement().asString().contains("node0006");
    assertThat(watch.findings("topology")).hasSize(1);
    assertThat(watch.read(DOWNLINK, "ExpectedWidth")).isEqualTo("1X");

    sim.port(DOWNLINK).trainAt(full);
    watch.sweep();
    sim.port(DOWNLINK).trainAt(ONE_LANE);
    watch.sweep();
    assertThat(watch.read(DOWNLINK, "Degraded")).isEqualTo(true);
  }

  @Test
  void aVanishedNodeKeepsItsBeansUntilAcceptedOut() {
    watch.start();
    sim.node(TREE.leaf(2)).unlink();
    watch.sweep();
    watch.call("acceptBaseline", "leaf02");
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(watch.server.isRegistered(BeanNames.port(Watch.FABRIC, UPLINK))).isFalse();
    assertThat(watch.server.isRegistered(BeanNames.node(Watch.FABRIC, NodeKind.HCA, TREE.host(5))))
        .isFalse();
  }

  @Test
  void anImportedPlanShowsWhatIsNotCabledAsPlanned() {
    sim.port(DOWNLINK).unlink();
    sim.port(UPLINK).unlink();
    watch.start().fabric().baseline().replace(TREE.topology(), "alice");
    assertThat(watch.findings("links")).containsExactly("CRITICAL leaf02[5] <-> spine01[2]: down");
    assertThat(watch.findings("topology")).singleElement().asString().contains("host node0005");
    assertThat(Plans.topologyOf(watch.fabric().snapshot().inventory()).links())
        .containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
  }

  @Test
  void aSilencedFindingIsCountedUntilTheSilenceEnds() {
    watch.start();
    sim.port(DOWNLINK).unlink();
    sim.port(TREE.downlink(6)).unlink();
    watch.sweep();
    watch.call("silence", "node[0005-0006]", "1h", "new fans");
    assertThat(watch.check("topology", "").output())
        .startsWith("FABRIC TOPOLOGY OK")
        .contains(", 2 silenced |");
    assertThat(watch.check("node", "node=node0005").output())
        .startsWith("FABRIC NODE OK")
        .contains("1 silenced");
    watch.call("unsilence", "node0006");
    assertThat(watch.findings("topology")).singleElement().asString().contains("node0006");
    watch.pollAfter(Duration.ofMinutes(61));
    assertThat(watch.findings("topology")).hasSize(2);
    assertThat((Object[]) watch.read("Silences")).isEmpty();
  }

  @Test
  void silencingHostsDoesNotHideTheirDeadSwitch() {
    watch.start().call("silence", "node[0005-0008]", "1d12h", "rack move");
    sim.node(TREE.leaf(2)).unlink();
    watch.sweep();
    assertThat(watch.status("topology")).isEqualTo(Status.CRITICAL);
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.OK);
    watch.call("silence", "leaf02", "PT30M", "rack move");
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node005|1h|why|unknown node 'node005', did you mean node0005",
        "leaf02:99|1h|why|has no port 99",
        "leaf02|soon|why|bad duration 'soon'",
        "leaf02|60|why|bad duration",
        "leaf02|400d|why|up to 366d",
        "leaf02|1h|' '|needs a reason",
        "' '|1h|why|a target is"
      })
  void aBadSilenceIsRefusedWithItsCause(
      String target, String duration, String reason, String message) {
    watch.start();
    assertThatThrownBy(() -> watch.call("silence", target, duration, reason))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
    assertThat((Object[]) watch.read("Silences")).isEmpty();
  }
}
