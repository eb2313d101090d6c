package io.fabricbeans.monitor.sweeps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.MemoryStore;
import io.fabricbeans.traps.TrapAlarms;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under loss, a sweep may read one end of a link and keep what it knew of the other. */
class OneEndFirstTest {
  private static final FatTree TREE = FatTree.of(2, 2, 2);
  private static final Topology HEALTHY = TREE.topology();
  private static final Link LINK =
      new Link(TREE.uplink(2, 1), HEALTHY.port(TREE.uplink(2, 1)).peer());
  private static final Management MANAGEMENT =
      new Management(
          List.of(
              new SubnetManager(
                  TREE.leaf(1), TREE.leaf(1), null, SubnetManager.State.MASTER, 1, 1L)),
          Duration.ZERO,
          false);

  private Instant now = Instant.parse("2030-06-01T12:00:00Z");
  private final EventLog events =
      new EventLog("fabric0", new MemoryStore(), SteadyClock.of(() -> now), event -> {});
  private Snapshot snapshot =
      new Snapshot(
          Inventory.EMPTY,
          CounterTable.EMPTY,
          LinkHistory.EMPTY,
          Managers.none(now),
          Sweeps.none(now),
          Interventions.NONE,
          PhysicalTable.EMPTY,
          RoutingState.UNREAD,
          Congestion.NONE);

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLinkThatFallsBackToInitGetsItsGraceWhicheverEndShowsIt(boolean firstEnd) {
    Topology fallen = inInit(HEALTHY, firstEnd ? LINK.first() : LINK.second());
    sweepAfter(0, HEALTHY);
    sweepAfter(3600, fallen);
    Instant fell = now;

    sweepAfter(9, fallen);
    assertThat(links()).extracting(Finding::kind).containsExactly(Kind.BOUNCED);
    sweepAfter(120, fallen);
    assertThat(links())
        .extracting(Finding::kind, Finding::since)
        .containsExactly(tuple(Kind.STUCK, fell));
  }

  @Test
  void aLinkGoesDownOnceAndComesUpOnce() {
    Topology first = inInit(HEALTHY, LINK.first());
    List.of(HEALTHY, first, inInit(first, LINK.second()), first, HEALTHY)
        .forEach(topology -> sweepAfter(1, topology));

    assertThat(events.recent(9))
        .extracting(FabricEvent::type)
        .containsExactly(EventTypes.LINK_DOWN, EventTypes.LINK_UP);
  }

  private void sweepAfter(int seconds, Topology topology) {
    now = now.plusSeconds(seconds);
    RecordedSweep sweep =
        RecordedSweep.record(
            snapshot,
            new Survey(topology, Map.of(), MANAGEMENT, 0, null, Set.of(), List.of()),
            new RecordedSweep.Sweep(
                Sweeps.Kind.DISCOVERY, Duration.ZERO, now, Duration.ofSeconds(30)));
    ChangeEvents.tell(sweep, events, now);
    snapshot = sweep.after();
  }

  private List<Finding> links() {
    return new Verdicts(
            new Situation(
                snapshot,
                TrapAlarms.NONE,
                List.of(),
                false,
                Thresholds.DEFAULTS,
                Duration.ofSeconds(30),
                now,
                SourceTraits.usualFor(Technology.INFINIBAND)),
            OpenFindings.NONE,
            Duration.ZERO)
        .of(FabricCheck.LINKS)
        .findings()
        .toList();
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
