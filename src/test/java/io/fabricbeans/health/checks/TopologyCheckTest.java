package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TopologyCheckTest extends WatchedTest {
  @Test
  void aLostLeafIsOneFindingWithItsHostsAndNoCableIsBlamed() {
    watch.start();
    sim.node(TREE.leaf(2)).unlink();
    watch.poll();
    assertThat(watch.findings("topology"))
        .containsExactly(
            "CRITICAL switch leaf02, and behind it 4 hosts (node[0005-0008]): missing");
    assertThat(watch.findings("links")).isEmpty();
    assertThat(watch.read("HostsDown")).isEqualTo("node[0005-0008]");
    assertThat(watch.read("SwitchCount")).isEqualTo(6);
    assertThat(watch.read(BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, TREE.leaf(2)), "Reachable"))
        .isEqualTo(false);
    assertThat(watch.read(UPLINK, "State")).isNull();
    assertThat(watch.check("node", "node=node0006").output())
        .startsWith("FABRIC NODE CRITICAL: node0006: 0 of 1")
        .contains("switch leaf02");

    sim.node(TREE.leaf(2)).relink();
    watch.poll();
    watch.poll();
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(watch.findings("links")).isEmpty();
  }

  @Test
  void theCablesOfASwitchThatIsComingBackAreGivenTimeToTrain() {
    watch.start();
    sim.node(TREE.leaf(2)).unlink();
    watch.sweep();
    sim.port(UPLINK).relink();
    watch.sweep();
    assertThat(watch.findings("links")).isEmpty();
    watch.pollAfter(Duration.ofMinutes(3));
    assertThat(watch.check("links", "").verdict().findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.DOWN, Kind.DOWN, Kind.DOWN);
  }

  @Test
  void aSilentSwitchNamesThePortThatItIsBehind() {
    watch.start();
    sim.node(TREE.leaf(3)).silent(true);
    watch.sweep();
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL switch leaf03")
        .contains("shows link behind spine0");
    assertThat(watch.findings("monitor"))
        .singleElement()
        .asString()
        .contains("incomplete", "spine01[3]");
    assertThat(watch.read("Complete")).isEqualTo(false);
    assertThat(watch.check("links", "").output()).contains("OK", "partial");

    sim.node(TREE.leaf(3)).silent(false);
    watch.poll();
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(watch.read("Complete")).isEqualTo(true);
  }

  @Test
  void aHostWithSeveralAdaptersIsOneFindingAndKeepsItsNameThroughAReboot() {
    sim.node(TREE.host(9)).describeAs("node0005 mlx5_1");
    watch.start();
    sim.port(DOWNLINK).unlink();
    watch.sweep();
    assertThat(watch.read("HostsPartial")).isEqualTo("node0005");
    sim.port(TREE.downlink(9)).unlink();
    watch.sweep();
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .startsWith("WARNING host node0005, all 2 adapters (leaf02[1] <-> ");
    assertThat(watch.read("HostsDown")).isEqualTo("node0005");

    sim.node(TREE.host(5)).describeAs("MT4123 ConnectX6 Mellanox Technologies");
    sim.port(DOWNLINK).relink();
    watch.sweep();
    assertThat(watch.read(BeanNames.node(Watch.FABRIC, NodeKind.HCA, TREE.host(5)), "Host"))
        .isEqualTo("node0005");
  }

  @Test
  void adaptersWithOneFactoryDescriptionStayApart() {
    for (int host : List.of(5, 6)) {
      sim.node(TREE.host(host)).describeAs("MT4123 ConnectX6 Mellanox Technologies");
    }
    watch.start();
    sim.port(TREE.downlink(5)).unlink();
    sim.port(TREE.downlink(6)).unlink();
    watch.sweep();
    assertThat(watch.findings("topology"))
        .hasSize(2)
        .anyMatch(text -> text.contains(TREE.host(5).toString()));
    assertThat(watch.read("HostsDown")).isEqualTo("");
    assertThat(watch.check("node", "node=MT4123+ConnectX6+Mellanox+Technologies").output())
        .contains("UNKNOWN: 2 nodes are called");
  }

  @Test
  void aMovedCableIsOneFindingUntilAccepted() {
    watch.start();
    sim.port(DOWNLINK).moveCableTo(new PortId(TREE.leaf(3), 9));
    watch.sweep();
    assertThat(watch.findings("topology"))
        .containsExactly(
            "WARNING leaf03[9] <-> node0005 mlx5_0[1]: moved, expected leaf02[1] <-> node0005"
                + " mlx5_0[1]");
    assertThat(watch.findings("links")).isEmpty();
    watch.call("acceptBaseline", "node0005");
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void aReplacedAdapterIsOneFindingAndAcceptingItDropsTheOld() {
    sim.port(TREE.downlink(6)).unlink();
    watch.start();
    sim.port(DOWNLINK).moveCableTo(new PortId(TREE.leaf(3), 9));
    sim.port(TREE.hostPort(5)).unlink();
    sim.port(TREE.downlink(6)).moveCableTo(DOWNLINK);
    sim.port(DOWNLINK).relink();
    watch.sweep();
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("node0005 mlx5_0", "replaced by node0006 mlx5_0");
    watch.call("acceptBaseline", "node0006");
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(watch.server.isRegistered(BeanNames.port(Watch.FABRIC, TREE.hostPort(5)))).isFalse();
  }

  @Test
  void newNodesJoinByThemselvesAndAPortNeverCabledIsNoFinding() {
    sim.port(DOWNLINK).unlink();
    sim.port(UPLINK).unlink();
    watch.start();
    assertThat(watch.findings("links")).isEmpty();
    sim.port(DOWNLINK).relink();
    watch.sweep();
    assertThat(watch.findings("topology")).isEmpty();
    sim.port(DOWNLINK).unlink();
    watch.sweep();
    assertThat(watch.findings("topology"))
        .containsExactly("WARNING host node0005 (leaf02[1] <-> node0005 mlx5_0[1]): missing");
  }

  @Test
  void whatWentMissingOrSlowedWhileStoppedIsFound() {
    watch.start().close();
    sim.port(DOWNLINK).unlink();
    limitToEdr(UPLINK);
    watch.start();
    assertThat(watch.findings("topology")).singleElement().asString().contains("node0005");
    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .endsWith("4X EDR, expected 4X HDR");
  }

  @Test
  void duplicateLidsAndGuidsAreFindings() {
    watch.start();
    sim.port(TREE.hostPort(5)).assignLid(sim.port(TREE.hostPort(6)).lid(), 0);
    sim.node(TREE.host(10)).claimGuid(TREE.host(9));
    watch.sweep();
    assertThat(watch.findings("topology"))
        .anyMatch(
            text ->
                text.contains("duplicate LID")
                    && text.contains("node0005")
                    && text.contains("node0006"))
        .anyMatch(text -> text.contains("duplicate GUID " + TREE.host(9)));
  }

  @Test
  void theLinksThatTheManagerResetsOnALossySwitchArePartOfItsOneFinding() {
    watch.start();
    sim.node(TREE.leaf(2)).loss(0.1);
    Watch.until(
        () -> {
          watch.poll();
          return !watch.findings("topology").isEmpty();
        });
    for (int round = 0; round < 3; round++) {
      for (int spine = 1; spine <= 3; spine++) {
        sim.port(TREE.uplink(2, spine)).stickInInit();
      }
      watch.sweep();
      for (int spine = 1; spine <= 3; spine++) {
        sim.port(TREE.uplink(2, spine)).unstick();
      }
      watch.sweep();
    }
    sim.port(DOWNLINK).stickInInit();
    watch.sweep();
    for (int spine = 1; spine <= 4; spine++) {
      sim.port(TREE.uplink(2, spine)).add(Counter.RCV_ERRORS, 500);
    }
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(3));

    assertThat(watch.findings("links")).isEmpty();
    assertThat(watch.findings("errors"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL switch leaf02, which loses packets");
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL switch leaf02: loses management packets, with 1 link stuck");
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.CRITICAL);
  }
}
