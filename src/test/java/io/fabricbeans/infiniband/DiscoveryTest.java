package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.mad.NodeDescription;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
  private Rig rig = new Rig();

  @AfterEach
  void closeSource() {
    rig.close();
  }

  @Test
  void findsEveryNodeCableAndCounterWithoutASet() throws Exception {
    List<Integer> progress = new ArrayList<>();
    Survey survey = rig.source().discover(progress::add);

    Topology found = survey.topology();
    assertThat(found.links()).containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
    for (Node planned : TREE.topology().nodes().values()) {
      Node node = found.node(planned.guid());
      assertThat(node.description()).isEqualTo(planned.description());
      assertThat(node.hardware()).isEqualTo(planned.hardware());
      assertThat(node.address().lid()).isEqualTo(planned.address().lid());
    }
    assertThat(found.origin()).isEqualTo(TREE.hostPort(1));
    assertThat(found.unresponsive()).isEmpty();
    assertThat(survey.samples().keySet()).hasSize(48).isEqualTo(Rig.linkedPorts(found));
    assertThat(survey.management().masters())
        .extracting(SubnetManager::node)
        .containsExactly(TREE.leaf(1));
    assertThat(survey.management().saLatency()).isNotNull();
    assertThat(survey.mads()).isEqualTo(rig.requests().total());
    assertThat(progress).isSorted().endsWith(19);
    assertThat(rig.requests().sets()).isZero();
  }

  @Test
  void reusesWhatHasNotChanged() throws Exception {
    Topology first = rig.discover().topology();
    assertThat(rig.discover().topology()).isSameAs(first);

    rig.sim.node(TREE.host(5)).describeAs("renamed");
    Topology second = rig.discover().topology();

    assertThat(second.node(TREE.host(5)).description()).isEqualTo("renamed");
    assertThat(second.node(TREE.leaf(2))).isSameAs(first.node(TREE.leaf(2)));
    assertThat(second.port(TREE.hostPort(2)).link()).isSameAs(second.port(TREE.hostPort(9)).link());
  }

  @Test
  void probesEachCableFromOneEndAndNeverOverfillsAQueueOfTwo() throws Exception {
    rig = new Rig(FatTree.of(8, 16, 8).topology());
    Topology topology = rig.discover().topology();
    rig.sim.everyNode(node -> node.queueLimit(2));
    long before = rig.requests().smps();

    rig.discover();
    long smps = rig.requests().smps() - before;
    rig.poll();

    long needed =
        topology.links().count()
            + topology.ports().count()
            + topology.nodes().size()
            + topology.count(NodeKind.SWITCH);
    assertThat(smps).isBetween(needed, needed + 20);
    assertThat(rig.requests().queueDrops()).isZero();
  }

  @Test
  void tellsEveryWidthAndSpeedApart() throws Exception {
    rig.discover();
    for (Width width : List.of(Width.X1, Width.X2, Width.X4, Width.X8, Width.X12)) {
      for (Speed speed : Speed.KNOWN) {
        LinkRate rate = new LinkRate(width, speed);
        try (Rig other = new Rig(FatTree.of(1, 1, 2).at(rate).topology())) {
          assertThat(other.discover().topology().ports().filter(port -> port.link().up()))
              .isNotEmpty()
              .allSatisfy(port -> assertThat(port.link().rate()).isEqualTo(rate));
        }
      }
    }
  }

  @Test
  void goesOnWhenADeviceRefusesTheFdr10Attribute() throws Exception {
    FatTree tree = FatTree.of(1, 1, 2).at(new LinkRate(Width.X4, Speed.FDR10));
    rig = new Rig(tree.topology());
    rig.sim.node(tree.host(2)).refuseVendorMads();

    assertThat(rig.discover().topology().port(tree.hostPort(2)).link().rate().speed())
        .isEqualTo(Speed.QDR);
  }

  @Test
  void followsOddCabling(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("odd.topo"),
            """
            Ca 2 "H-0000000000000010"
            [1] "S-0000000000000100"[1]
            [2] "S-0000000000000200"[1]

            Switch 96 "S-0000000000000100"
            [1] "H-0000000000000010"[1]
            [2] "S-0000000000000200"[2]
            [3] "S-0000000000000200"[3]
            [95] "S-0000000000000100"[96]
            [96] "S-0000000000000100"[95]

            Switch 4 "S-0000000000000200"
            [1] "H-0000000000000010"[2]
            [2] "S-0000000000000100"[2]
            [3] "S-0000000000000100"[3]
            [4] "R-0000000000000020"[2]

            Rt 2 "R-0000000000000020"
            [2] "S-0000000000000200"[4]
            """);
    Topology planned = TopologyFile.read(file);
    rig = new Rig(planned);

    Survey survey = rig.discover();

    assertThat(survey.topology().links())
        .containsExactlyInAnyOrderElementsOf(planned.links().toList());
    assertThat(survey.topology().count(NodeKind.ROUTER)).isOne();
    assertThat(survey.samples()).hasSize(12);
    assertThat(rig.poll().topology()).isSameAs(survey.topology());
  }

  @Test
  void findsTwoAdaptersBackToBack(@TempDir Path folder) throws Exception {
    String text = "Ca 1 \"a\"\n[1] \"b\"[1]\n\nCa 1 \"b\"\n[1] \"a\"[1]\n";
    rig = new Rig(TopologyFile.read(Files.writeString(folder.resolve("pair.topo"), text)));

    assertThat(rig.discover().topology().links()).hasSize(1);
    assertThat(rig.poll().samples()).hasSize(2);
  }

  @Test
  void keepsADescriptionOf64BytesAndTheLmc() throws Exception {
    rig.sim.node(TREE.host(4)).describeAs("x".repeat(64));
    rig.sim.port(TREE.hostPort(4)).assignLid(400, 2);

    Node host = rig.discover().topology().node(TREE.host(4));

    assertThat(host.description()).isEqualTo("x".repeat(64));
    assertThat(host.address())
        .extracting(Address::lid, Address::lmc)
        .containsExactly(new Lid(400), 2);
  }

  @Test
  void namesThePortThatASilentNodeIsBehind() throws Exception {
    rig.sim.node(TREE.host(7)).silent(true);

    Topology found = rig.discover().topology();

    assertThat(found.nodes()).hasSize(18).doesNotContainKey(TREE.host(7));
    assertThat(found.unresponsive()).containsExactly(TREE.downlink(7));
  }

  @Test
  void leavesOutANodeThatSaysWhoItIsAndNothingMore() throws Exception {
    Topology whole = rig.discover().topology();
    String name = whole.node(TREE.leaf(3)).description();
    rig.sim
        .network()
        .tamper(
            mad ->
                mad.madClass().smp()
                        && mad.carries(NodeDescription.ATTRIBUTE)
                        && NodeDescription.read(mad.data()).equals(name)
                    ? List.of()
                    : List.of(mad));
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofMillis(10), 2)));

    Topology found = rig.discover().topology();

    assertThat(found.nodes()).hasSize(15).doesNotContainKey(TREE.leaf(3));
    assertThat(found.unresponsive()).hasSize(3);
  }

  @Test
  void reportsAGuidThatAnswersInTwoPlaces() throws Exception {
    rig.sim.node(TREE.host(9)).claimGuid(TREE.host(2));

    Topology found = rig.discover().topology();

    assertThat(found.duplicates())
        .containsExactly(new Topology.DuplicateGuid(TREE.host(2), TREE.downlink(9)));
    assertThat(found.port(TREE.hostPort(2)).peer()).isEqualTo(TREE.downlink(2));
    assertThat(rig.poll().topology()).isSameAs(found);
  }

  @Test
  void reportsTwoSwitchesWithOneGuid() throws Exception {
    rig.sim.node(TREE.leaf(4)).claimGuid(TREE.leaf(3));

    Topology found = rig.discover().topology();

    assertThat(found.duplicates()).hasSize(3).allMatch(twin -> twin.guid().equals(TREE.leaf(3)));
    assertThat(found.count(NodeKind.HCA)).isEqualTo(9);
  }

  @Test
  void stopsAtTheHopLimitAndStillFindsAMasterBeyondIt() throws Exception {
    rig.sim.managers().start(TREE.hostPort(12), 9, SubnetManager.State.STANDBY);
    rig.sim.managers().stop(rig.sim.managers().ports().get(0));
    rig.sim.managers().takeOver(TREE.hostPort(12));
    rig.with(InfinibandSettings.DEFAULT.withMaxHops(2));

    Survey survey = rig.discover();

    assertThat(survey.topology().nodes()).hasSize(1 + 3 + 3);
    assertThat(survey.topology().unresponsive()).isEmpty();
    assertThat(survey.management().masters())
        .extracting(SubnetManager::node)
        .containsExactly(TREE.host(12));
    assertThat(survey.samples()).isNotEmpty();
  }

  @Test
  void givesTheTopologyAloneUntilAManagerRuns() throws Exception {
    rig.sim.managers().none();

    Survey survey = rig.discover();

    assertThat(survey.topology().links()).hasSize(24);
    assertThat(survey.topology().port(TREE.hostPort(5)).link().state()).isEqualTo(PortState.INIT);
    assertThat(survey.samples()).isEmpty();
    assertThat(survey.management()).isEqualTo(Management.NONE);

    rig.sim.managers().start(TREE.hostPort(8), 1, SubnetManager.State.MASTER);
    Survey later = rig.poll();

    assertThat(later.samples()).hasSize(48);
    assertThat(later.management().masters()).hasSize(1);
    assertThat(later.topology()).isEqualTo(rig.freshDiscovery().topology());
  }

  @Test
  void doesNotUseTheLidsThatADeadManagerLeftBehind() throws Exception {
    rig.sim.managers().stop(rig.sim.managers().ports().get(0));

    for (Survey survey : List.of(rig.discover(), rig.poll())) {
      assertThat(survey.topology().nodes()).hasSize(19);
      assertThat(survey.samples()).isEmpty();
      assertThat(survey.management().masters()).isEmpty();
    }
    assertThat(rig.requests().counters()).isZero();
  }

  @Test
  void needsTheManagementKeyWhereGetsAreProtected() throws Exception {
    rig.sim.network().mKey(0xC0FFEE, true);

    rig.with(InfinibandSettings.DEFAULT.discoveringBy(DiscoveryMethod.SMP));
    assertThatThrownBy(rig::discover)
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("m-key-file");
    assertThat(rig.with(Rig.keyed(0xC0FFEE, 0xFFFF, null)).discover().samples()).hasSize(48);
  }

  @Test
  void throwsAndClosesWhenOurOwnLinkGoesInMidSweep() throws Exception {
    rig.discover();
    for (int requests : new int[] {3, 40, 120}) {
      rig.with(InfinibandSettings.DEFAULT).discover();
      rig.sim.network().after(requests, () -> rig.sim.port(TREE.hostPort(1)).unlink());

      assertThatThrownBy(rig::discover)
          .isInstanceOf(FabricException.class)
          .hasMessageContaining("mlx5_0:1");
      assertThat(rig.sim.openTransports()).isZero();
      rig.sim.port(TREE.hostPort(1)).relink();
    }
  }

  @Test
  void throwsWhenOurOwnSwitchDiesBehindItsLink() throws Exception {
    rig.discover();
    rig.sim.node(TREE.leaf(1)).silent(true);

    assertThatThrownBy(rig::poll)
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("nothing answers behind mlx5_0:1");
  }
}
