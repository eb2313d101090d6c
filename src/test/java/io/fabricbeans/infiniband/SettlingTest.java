package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After each fault, one sweep must leave what a source with no memory would find. */
@Tag("slow")
class SettlingTest {
  private Rig rig = new Rig();

  @AfterEach
  void closeSource() {
    rig.close();
  }

  private void assertSettled(Survey survey) throws FabricException {
    Topology fresh = rig.freshDiscovery().topology();
    assertThat(survey.topology().nodes().values())
        .containsExactlyInAnyOrderElementsOf(fresh.nodes().values());
    assertThat(survey.topology().unresponsive()).isEqualTo(fresh.unresponsive());
    assertThat(survey.topology().duplicates()).isEmpty();
  }

  @Test
  void aRefreshOfEitherEndFindsAPulledCableWithNoTimeout() throws Exception {
    rig.discover();
    for (Link link : TREE.topology().links().toList()) {
      for (PortId end : List.of(link.first(), link.second())) {
        if (!link.equals(new Link(TREE.hostPort(1), TREE.downlink(1)))) {
          rig.sim.port(end).unlink();
          assertSettled(rig.refresh(end.node()));
          rig.sim.port(end).relink();
          assertSettled(rig.refresh(end.node()));
        }
      }
    }
    assertThat(rig.source().statistics().timeouts()).isZero();
  }

  @Test
  void aRefreshOnALargeTreeTakesFewRequests() throws Exception {
    FatTree tree = FatTree.ofPods(2);
    rig = new Rig(tree.topology());
    rig.discover();
    PortId cable = tree.uplink(tree.leaves(), 1);
    rig.sim.port(cable).unlink();

    Survey survey = rig.refresh(cable.node(), tree.topology().port(cable).peer().node());

    assertThat(survey.topology().port(cable).link().up()).isFalse();
    assertThat(survey.mads()).isLessThan(500);
  }

  @Test
  void aSwitchThatDiedIsGoneAtOnceWhicheverNeighbourIsRefreshed() throws Exception {
    rig.discover();
    for (Guid dead : List.of(TREE.spine(1), TREE.spine(3), TREE.leaf(2))) {
      for (Port port :
          TREE.topology().node(dead).ports().stream()
              .filter(each -> each.peer() != null)
              .toList()) {
        rig.sim.node(dead).unlink();
        Survey survey = rig.refresh(port.peer().node());
        assertThat(survey.topology().nodes()).doesNotContainKey(dead);
        assertSettled(survey);
        rig.sim.node(dead).relink();
        assertSettled(rig.refresh(dead));
      }
    }
  }

  @Test
  void aSwitchThatDiesAtAnyMomentOfADiscoveryIsNeverSeenAsBadCables() throws Exception {
    long length = rig.discover().mads();
    for (long moment = 5; moment < length; moment += 7) {
      rig.sim.network().after(moment, () -> rig.sim.node(TREE.spine(1)).unlink());
      Node spine = rig.discover().topology().node(TREE.spine(1));

      assertThat(
              spine == null
                  ? 4
                  : spine.ports().stream().filter(port -> port.peer() != null).count())
          .isEqualTo(4);
      assertSettled(rig.poll());
      assertSettled(rig.poll());
      rig.sim.node(TREE.spine(1)).relink();
      rig.discover();
    }
  }

  @Test
  void aPollFindsADeadCableThatMovedNoCounter() throws Exception {
    rig.discover();
    for (int leaf = 1; leaf <= TREE.leaves(); leaf++) {
      SimulatedPort end = rig.sim.port(TREE.uplink(leaf, 2));
      end.unlink();
      end.set(Counter.LINK_DOWNED, 0).peer().set(Counter.LINK_DOWNED, 0);

      assertSettled(rig.poll());
      end.relink();
      assertSettled(rig.poll(TREE.leaf(leaf)));
    }
  }

  @Test
  void aPollFindsADeadHostLinkWithNoManager() throws Exception {
    rig.sim.managers().none();
    rig.discover();
    rig.sim.port(TREE.hostPort(8)).unlink();

    assertThat(rig.poll().topology().nodes()).doesNotContainKey(TREE.host(8));
  }

  @Test
  void aPollFindsALinkThatRetrainedSlower() throws Exception {
    rig.discover();
    rig.sim.port(TREE.hostPort(8)).trainAt(new LinkRate(Width.X1, Speed.EDR));

    Survey survey = rig.poll();

    assertThat(survey.topology().port(TREE.downlink(8)).link().rate()).hasToString("1X EDR");
    assertSettled(survey);
  }

  @Test
  void aMovedHostIsNoDuplicateThoughOnlyItsNewSwitchIsRefreshed() throws Exception {
    rig.discover();
    rig.sim.port(TREE.downlink(5)).moveCableTo(new PortId(TREE.leaf(4), 7));

    assertSettled(rig.refresh(TREE.leaf(4)));
  }

  @Test
  void deadSwitchesThatShowLinkCostAFewTimeoutsEachAndComeBackByThemselves() throws Exception {
    FatTree tree = FatTree.of(12, 24, 10);
    rig = new Rig(tree.topology());
    rig.discover();
    List<Guid> dead =
        Stream.concat(
                IntStream.rangeClosed(1, 3).mapToObj(tree::spine),
                IntStream.rangeClosed(2, 8).mapToObj(tree::leaf))
            .toList();
    dead.forEach(guid -> rig.sim.node(guid).silent(true));

    Survey survey = rig.poll();

    assertThat(rig.source().statistics().timeouts()).isLessThanOrEqualTo(5L * dead.size());
    assertThat(survey.samples().keySet()).isEqualTo(Rig.linkedPorts(survey.topology()));
    assertSettled(survey);

    long before = rig.source().statistics().timeouts();
    assertThat(rig.discover().topology()).isSameAs(survey.topology());
    assertThat(rig.source().statistics().timeouts() - before).isLessThanOrEqualTo(4L * dead.size());

    dead.forEach(guid -> rig.sim.node(guid).silent(false));
    rig.poll();
    assertSettled(rig.poll());
  }

  @Test
  void aHostPluggedInWhereADeadSwitchWasIsFound() throws Exception {
    FatTree tree = FatTree.of(2, 12, 1);
    rig = new Rig(tree.topology());
    rig.discover();
    rig.sim.node(tree.spine(2)).silent(true);
    rig.poll();
    rig.sim.port(tree.uplink(11, 2)).moveCableTo(new PortId(tree.leaf(3), 4));
    rig.sim.port(tree.downlink(5)).moveCableTo(tree.uplink(11, 2));

    assertSettled(rig.discover());
  }

  @Test
  void whatIsQueuedBehindASwitchThatDiesInMidPollIsNotWaitedFor() throws Exception {
    FatTree tree = FatTree.of(1, 40, 30);
    rig = new Rig(tree.topology());
    rig.discover();
    rig.sim.network().after(300, () -> rig.sim.node(tree.spine(1)).silent(true));

    Survey survey = rig.poll();

    assertThat(survey.topology().nodes()).hasSize(31);
    assertThat(rig.source().statistics().timeouts()).isLessThan(900);
  }

  @Test
  void losingOneRequestInAHundredChangesNothing() throws Exception {
    rig = new Rig(FatTree.of(8, 16, 16).topology());
    Survey clean = rig.freshDiscovery();
    rig.sim.network().loss(0.01, 7);

    for (int sweep = 0; sweep < 20; sweep++) {
      Survey survey = sweep % 4 == 0 ? rig.discover() : rig.poll();
      assertThat(survey.topology()).isEqualTo(clean.topology());
      assertThat(survey.samples().keySet()).isEqualTo(clean.samples().keySet());
    }
    assertThat(rig.source().statistics().timeouts()).isGreaterThan(100);
  }

  @Test
  void garbledRepliesNeverEndASweep() throws Exception {
    Random random = new Random(11);
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofMillis(2), 4))).discover();
    rig.sim
        .network()
        .tamper(
            reply -> {
              Mad garbled = reply.copy();
              for (int bytes = random.nextInt(12); bytes >= 0; bytes--) {
                garbled.bytes()[random.nextInt(128)] = (byte) random.nextInt();
              }
              return random.nextInt(10) == 0
                  ? List.of(garbled.cutTo(random.nextInt(400)), reply)
                  : List.of(reply);
            });
    int completed = 0;
    for (int sweep = 0; sweep < 60; sweep++) {
      try {
        Topology topology = (sweep % 2 == 0 ? rig.discover() : rig.poll()).topology();
        assertThat(topology.ports().filter(port -> port.peer() != null))
            .allMatch(port -> topology.peerOf(port).peer().equals(port.id()));
        completed++;
      } catch (FabricException ownPortLookedLost) {
        rig.close();
        sweep |= 1;
      }
    }
    assertThat(completed).isGreaterThan(30);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void pollsKeepUpWithRandomChanges(long seed) throws Exception {
    Random random = new Random(seed);
    List<PortId> ends =
        TREE.topology()
            .links()
            .map(Link::first)
            .filter(id -> !id.equals(TREE.downlink(1)) && !id.equals(TREE.hostPort(1)))
            .toList();
    List<Guid> nodes =
        TREE.topology().nodes().keySet().stream()
            .filter(guid -> !guid.equals(TREE.host(1)) && !guid.equals(TREE.leaf(1)))
            .toList();
    IntStream.rangeClosed(1, 12)
        .forEach(host -> rig.sim.port(TREE.hostPort(host)).set(Counter.RCV_DATA, host));
    rig.discover();
    for (int step = 0; step < 150; step++) {
      PortId end = ends.get(random.nextInt(ends.size()));
      Guid node = nodes.get(random.nextInt(nodes.size()));
      Set<Guid> watched = new HashSet<>();
      switch (random.nextInt(7)) {
        case 0 -> rig.sim.port(end).unlink();
        case 1 -> rig.sim.node(node).unlink();
        case 2 ->
            rig.sim
                .port(TREE.hostPort(1 + random.nextInt(12)))
                .swapLidWith(TREE.hostPort(1 + random.nextInt(12)));
        default -> {
          rig.sim.node(node).relink();
          watched.add(node);
          TREE.topology().node(node).ports().stream()
              .map(Port::peer)
              .filter(Objects::nonNull)
              .forEach(peer -> watched.add(peer.node()));
        }
      }
      Survey survey = rig.source().poll(watched, Set.of());

      assertSettled(survey);
      for (int host = 1; host <= 12; host++) {
        if (survey.topology().node(TREE.host(host)) != null) {
          assertThat(survey.samples().get(TREE.hostPort(host)).value(Counter.RCV_DATA))
              .isEqualTo(host);
        }
      }
    }
  }

  @Test
  void aVacantPortCostsAPollOneRequestAndAHostThatIsBackIsFound() throws Exception {
    Set<PortId> vacant =
        IntStream.rangeClosed(4, 12).mapToObj(TREE::downlink).collect(Collectors.toSet());
    vacant.forEach(port -> rig.sim.port(port).unlink());
    rig.discover();
    long plain = rig.poll().mads();

    assertThat(rig.source().poll(Set.of(), vacant).mads()).isEqualTo(plain + vacant.size());

    rig.sim.port(TREE.downlink(8)).relink();
    Survey survey = rig.source().poll(Set.of(), vacant);
    assertThat(survey.samples()).containsKeys(TREE.hostPort(8), TREE.downlink(8));
    assertSettled(survey);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aDiscoveryFindsAnyRecablingThatAFirstOneWould(long seed) throws Exception {
    Random random = new Random(seed);
    List<PortId> used = new ArrayList<>();
    List<PortId> free = new ArrayList<>();
    TREE.topology().nodes().values().stream()
        .filter(Node::isSwitch)
        .flatMap(node -> node.ports().stream())
        .filter(port -> !port.id().equals(TREE.downlink(1)))
        .forEach(port -> (port.peer() == null ? free : used).add(port.id()));
    rig.discover();
    for (int step = 0; step < 100; step++) {
      for (int moves = 1 + random.nextInt(12); moves > 0; moves--) {
        PortId from = used.remove(random.nextInt(used.size()));
        PortId to = free.remove(random.nextInt(free.size()));
        rig.sim.port(from).moveCableTo(to);
        used.add(to);
        free.add(from);
      }

      assertSettled(rig.discover());
    }
  }

  @Test
  void bothEndsOfALinkThatFallsBackToInitDuringADiscoveryTellTheSame() throws Exception {
    PortId cable = TREE.uplink(1, 2);
    SimulatedPort end = rig.sim.port(cable);
    rig.discover();
    long length = rig.discover().mads();
    for (long moment = 5; moment < length - 5; moment += 3) {
      rig.sim.network().after(moment, end::stickInInit);

      Topology topology = rig.discover().topology();

      Port port = topology.port(cable);
      assertThat(topology.peerOf(port).link())
          .as("after request %d", moment)
          .isEqualTo(port.link());
      end.unstick();
      rig.discover();
    }
  }

  /** A poll tries only a few ports of each silent node. */
  @Test
  void anAdapterThatAnswersAgainIsBackWithAllItsPorts() throws Exception {
    String text =
        """
        Ca 1 "own"
        [1] "leaf"[1]

        Ca 6 "wide"
        %s
        Switch 8 "leaf"
        """
            .formatted(
                IntStream.rangeClosed(1, 6)
                    .mapToObj(n -> "[%d] \"leaf\"[%d]\n".formatted(n, n + 1))
                    .collect(Collectors.joining()));
    Topology topology =
        TopologyFile.read("test", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    Guid wide =
        topology.nodes().values().stream()
            .filter(node -> node.ports().size() == 6)
            .findAny()
            .orElseThrow()
            .guid();
    try (Rig own = new Rig(topology)) {
      own.discover();
      own.sim.node(wide).silent(true);
      assertThat(own.discover().topology().unresponsive()).hasSize(6);

      own.sim.node(wide).silent(false);

      assertThat(own.poll().topology().unresponsive()).isEmpty();
    }
  }
}
