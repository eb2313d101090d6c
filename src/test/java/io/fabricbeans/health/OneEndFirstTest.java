package io.fabricbeans.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.traps.TrapAlarms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under loss, a sweep may read one end of a link and keep what it knew of the other. */
class OneEndFirstTest {
  private static final FatTree TREE = FatTree.of(2, 2, 2);
  private static final Instant START = Instant.parse("2030-06-01T12:00:00Z");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLinkThatFallsBackToInitGetsItsGraceWhicheverEndShowsIt(boolean firstEnd) {
    Topology healthy = TREE.topology();
    Link link = new Link(TREE.uplink(2, 1), healthy.port(TREE.uplink(2, 1)).peer());
    Topology fallen = inInit(healthy, firstEnd ? link.first() : link.second());
    Instant fell = START.plus(Duration.ofHours(1));
    LinkHistory history = LinkHistory.EMPTY.changed(TopologyChange.between(healthy, fallen), fell);

    assertThat(links(fallen, history, fell.plusSeconds(9)))
        .extracting(Finding::kind)
        .containsExactly("bounced");
    assertThat(links(fallen, history, fell.plusSeconds(121)))
        .extracting(Finding::kind, Finding::since)
        .containsExactly(tuple("stuck", fell));
  }

  private static List<Finding> links(Topology topology, LinkHistory history, Instant now) {
    Management management =
        new Management(
            List.of(
                new SubnetManager(
                    TREE.leaf(1), TREE.leaf(1), null, SubnetManager.State.MASTER, 1, 1L)),
            Duration.ZERO);
    Snapshot snapshot =
        new Snapshot(
            Inventory.of(topology, Baseline.EMPTY, Map.of()),
            CounterTable.EMPTY,
            history,
            Managers.none(START).next(management, now),
            Sweeps.none(START)
                .after(
                    Sweeps.Kind.DISCOVERY,
                    new Survey(topology, Map.of(), management, 0),
                    Duration.ZERO,
                    now),
            Orders.NONE);
    return FabricCheck.LINKS
        .judge(
            new Situation(
                snapshot,
                TrapAlarms.NONE,
                List.of(),
                false,
                Thresholds.DEFAULTS,
                Duration.ofSeconds(30),
                now),
            Limits.NONE)
        .findings();
  }

  private static Topology inInit(Topology topology, PortId id) {
    Node node = topology.node(id.node());
    List<Port> ports = new ArrayList<>(node.ports());
    ports.replaceAll(
        port ->
            !port.id().equals(id)
                ? port
                : new Port(
                    id,
                    port.address(),
                    new LinkStatus(
                        PortState.INIT,
                        PhysicalState.LINK_UP,
                        port.link().rate(),
                        port.link().enabled(),
                        port.link().supported()),
                    port.peer()));
    Map<Guid, Node> nodes = new LinkedHashMap<>(topology.nodes());
    nodes.put(node.guid(), new Node(node.guid(), node.description(), node.hardware(), ports));
    return Topology.of(nodes.values(), topology.origin());
  }
}
