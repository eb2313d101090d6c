package io.fabricbeans.model.planes;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Takes the tables of a folded fabric apart again, since a route keeps to its plane. */
public final class PlaneTables {
  private static final LinkStatus DOWN = LinkStatus.down(PhysicalState.UNTOLD);

  private PlaneTables() {}

  /** Each plane's tables, with the links that work on that plane. Empty without planes. */
  public static SortedMap<Integer, RoutingTables> of(RoutingTables tables) {
    Map<Integer, Map<Guid, SwitchTables>> switches = new HashMap<>();
    tables
        .switches()
        .forEach(
            (guid, whole) ->
                whole
                    .planes()
                    .keySet()
                    .forEach(
                        plane ->
                            switches
                                .computeIfAbsent(plane, unused -> new HashMap<>())
                                .put(guid, whole.ofPlane(plane))));
    SortedMap<Integer, RoutingTables> planes = new TreeMap<>();
    switches.forEach(
        (plane, own) ->
            planes.put(
                plane,
                new RoutingTables(
                    only(plane, tables.topology()),
                    tables.origin(),
                    tables.readAt(),
                    own,
                    tables.keys(),
                    tables.lanes(),
                    tables.serviceLevels())));
    return planes;
  }

  private static Topology only(int plane, Topology topology) {
    return Topology.of(
        topology.nodes().values().stream()
            .map(
                node ->
                    new Node(
                        node.guid(),
                        node.description(),
                        node.hardware(),
                        node.ports().stream().map(port -> only(plane, port)).toList()))
            .toList(),
        topology.origin());
  }

  /** Where a plane's far end is not known, routes into it are neither followed nor blamed. */
  private static Port only(int number, Port port) {
    List<Plane> planes = port.link().planes();
    Plane plane = planes == null ? null : planes.get(number - 1);
    if (plane != null && plane.isDead()) {
      return new Port(port.id(), port.address(), DOWN, null);
    }
    return plane != null && plane.condition() == Plane.Condition.ACTIVE
        ? port
        : new Port(port.id(), port.address(), port.link(), null);
  }
}
