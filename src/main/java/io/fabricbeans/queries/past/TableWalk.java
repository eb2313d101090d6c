package io.fabricbeans.queries.past;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.snapshot.routing.Reroutes;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the forwarding tables from each of some switches to each of some adapters. */
final class TableWalk {
  /** A switch that some route passes. */
  private static final class Stop {
    final Node node;
    final @Nullable SwitchTables tables;
    final @Nullable Stop[] next = new Stop[FabricSource.NO_PORT + 1];
    final BitSet used = new BitSet();
    final BitSet lids = new BitSet();

    /** Routes to one LID merge, so a switch is left once for each. */
    int lastLid;

    Stop(Node node, @Nullable SwitchTables tables) {
      this.node = node;
      this.tables = tables;
    }
  }

  private final RoutingTables tables;
  private final Map<Guid, Stop> stops = new HashMap<>();

  TableWalk(RoutingTables tables, Set<Guid> adapters, Set<Guid> switches) {
    this.tables = tables;
    List<Stop> starts = switches.stream().flatMap(guid -> Stream.ofNullable(stop(guid))).toList();
    adapters.stream()
        .flatMap(guid -> Stream.ofNullable(tables.topology().node(guid)))
        .flatMap(node -> node.ports().stream())
        .flatMapToInt(port -> port.address().lids())
        .sorted()
        .forEach(lid -> starts.forEach(start -> follow(start, lid)));
  }

  /** The ports by which the routes go from one switch to the next. */
  List<PortId> exits() {
    return stops.values().stream()
        .flatMap(
            stop ->
                stop.used.stream()
                    .filter(port -> stop.next[port] != null)
                    .mapToObj(port -> new PortId(stop.node.guid(), port)))
        .toList();
  }

  /**
   * Since when these routes have been as they are. Any earlier route must have turned off at one of
   * their switches, so only those are asked.
   */
  Instant sameSince(Reroutes reroutes) {
    return stops.values().stream()
        .flatMap(stop -> Stream.ofNullable(reroutes.last(stop.node.guid(), stop.lids)))
        .max(Comparator.naturalOrder())
        .orElse(reroutes.knownSince());
  }

  boolean metUnreadSwitch() {
    return stops.values().stream().anyMatch(stop -> stop.tables == null);
  }

  boolean metAdaptiveSwitch() {
    return stops.values().stream().anyMatch(stop -> stop.tables != null && stop.tables.adaptive());
  }

  private void follow(Stop start, int lid) {
    for (Stop at = start; at != null && at.tables != null && at.lastLid != lid; ) {
      at.lastLid = lid;
      at.lids.set(lid);
      int number = at.tables.linear().port(lid);
      if (!at.used.get(number)) {
        at.used.set(number);
        Port port = at.node.port(number);
        at.next[number] = port == null || port.peer() == null ? null : stop(port.peer().node());
      }
      at = at.next[number];
    }
  }

  private @Nullable Stop stop(Guid guid) {
    Node node = tables.topology().node(guid);
    return node == null || !node.isSwitch()
        ? null
        : stops.computeIfAbsent(guid, unused -> new Stop(node, tables.switches().get(guid)));
  }
}
