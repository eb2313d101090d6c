package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.routing.ForwardingTables;
import io.fabricbeans.snapshot.routing.Route;
import io.fabricbeans.snapshot.routing.RouteWalk;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Active ports whose counters are missing for longer than a reroute could explain. */
final class UnreadPorts {
  private UnreadPorts() {}

  static List<Finding> findings(Situation situation, Kind kind, Status status) {
    Snapshot snapshot = situation.snapshot();
    List<Finding> findings = new ArrayList<>();
    for (PortId id : snapshot.sweeps().unread()) {
      Port port = snapshot.topology().port(id);
      Long takenAt = snapshot.counters().takenAtMillis(id);
      Instant last = takenAt == null ? null : Instant.ofEpochMilli(takenAt);
      if (port != null
          && port.peer() != null
          && (last == null || (situation.countersStale(last) && !justStarted(situation)))
          && !situation.inGrace(id)
          && mustAnswer(situation, id, port.peer())) {
        findings.add(
            Finding.of(
                    kind,
                    Subject.of(id),
                    status,
                    "counters cannot be read" + brokenRoute(snapshot, id))
                .relatedTo(List.of(port.peer()))
                .startedAt(last == null ? snapshot.since(id) : last)
                .weighing(-1));
      }
    }
    return findings;
  }

  /** The words for a route to the port, or back from it, that the tables show to be broken. */
  private static String brokenRoute(Snapshot snapshot, PortId port) {
    RoutingTables tables = snapshot.routing().tables();
    PortId origin = snapshot.topology().origin();
    if (tables == null || origin == null || !snapshot.routing().isCurrent()) {
      return "";
    }
    Inventory inventory = snapshot.inventory();
    PortId agent = inventory.isSwitch(port.node()) ? PortId.ofNode(port.node()) : port;
    return Stream.of(
            RouteWalk.of(inventory, ForwardingTables.stored(tables, agent), origin, agent),
            RouteWalk.of(inventory, ForwardingTables.stored(tables, origin), agent, origin))
        .filter(route -> route.end() == Route.End.DEAD_END || route.end() == Route.End.LOOP)
        .findFirst()
        .map(route -> " because of a route: " + route.problem())
        .orElse("");
  }

  /** Stored counters bear the time of their last change, so their age says nothing at first. */
  static boolean justStarted(Situation situation) {
    return !situation.countersStale(situation.snapshot().sweeps().watchedSince());
  }

  /** A switch's SHARP node need not answer, and a lossy switch has a finding of its own. */
  private static boolean mustAnswer(Situation situation, PortId port, PortId peer) {
    KnownNode node = situation.inventory().baseline().nodes().get(port.node());
    Set<Guid> lossy = situation.snapshot().sweeps().lossy();
    return (node == null || !node.aggregationNode())
        && !lossy.contains(port.node())
        && !lossy.contains(peer.node());
  }
}
