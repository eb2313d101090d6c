package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.routing.Route.End;
import io.fabricbeans.snapshot.routing.Route.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One walk: each switch's table names a port, and the known cabling says what lies behind it. */
public final class RouteWalk {
  private final Topology topology;
  private final Names names;
  private final ForwardingTables tables;
  private final PortId to;
  private final List<Step> steps = new ArrayList<>();

  private RouteWalk(Inventory inventory, ForwardingTables tables, PortId to) {
    this.topology = inventory.topology();
    this.names = inventory.names();
    this.tables = tables;
    this.to = to;
  }

  /** Each end is a port of an adapter or router, or a whole switch. */
  public static Route of(Inventory inventory, ForwardingTables tables, PortId from, PortId to) {
    return new RouteWalk(inventory, tables, to).from(from);
  }

  private Route from(PortId from) {
    Port source = portAt(from);
    Port target = portAt(to);
    if (source == null || target == null) {
      return endAt(
          from,
          End.DEAD_END,
          names.showPlace(source == null ? from : to) + " is not on the fabric");
    }
    if (from.equals(to)) {
      return endAt(from, End.ARRIVED, null);
    }
    Lid lid = target.address().lid();
    if (lid == null) {
      return endAt(
          from, End.DEAD_END, names.showPlace(to) + " has no LID: no subnet manager has set it up");
    }
    Route route = from.isNode() ? forward(from, lid) : leave(null, source, false);
    while (route == null) {
      route = enter(lid);
    }
    return route;
  }

  /** Crosses the cable of the last step. Null here and below: the walk goes on. */
  private @Nullable Route enter(Lid lid) {
    Step last = steps.get(steps.size() - 1);
    Port exit =
        requireNonNull(topology.port(new PortId(last.node(), requireNonNull(last.outPort()))));
    PortId entry = requireNonNull(exit.peer());
    if (entry.equals(to) || PortId.ofNode(entry.node()).equals(to)) {
      return endAfter(entry, End.ARRIVED, null);
    }
    if (!isSwitch(entry.node())) {
      return endAfter(
          entry,
          End.DEAD_END,
          names.show(exit.id()) + " leads to " + names.show(entry) + ", which is not LID " + lid);
    }
    List<Guid> loop =
        steps.stream().map(Step::node).dropWhile(node -> !node.equals(entry.node())).toList();
    if (!loop.isEmpty()) {
      String round = loop.stream().map(names::show).collect(Collectors.joining(" -> "));
      return endAfter(
          entry,
          End.LOOP,
          "LID " + lid + " is sent in a loop: " + round + " -> " + names.show(entry.node()));
    }
    return forward(entry, lid);
  }

  /** Asks the switch that was entered at this port, which is 0 if the route begins there. */
  private @Nullable Route forward(PortId at, Lid lid) {
    String name = names.show(at.node());
    Integer entry = tables.read(at.node(), lid);
    if (entry == null) {
      return endAfter(at, End.UNKNOWN, "the forwarding table of " + name + " could not be read");
    }
    Port exit = topology.port(new PortId(at.node(), entry));
    if (exit == null) {
      String fault =
          switch (entry) {
            case FabricSource.NO_PORT -> " has no route to LID " + lid;
            case 0 -> " takes LID " + lid + " for its own";
            default -> " sends LID " + lid + " to port " + entry + ", which it does not have";
          };
      return endAfter(at, End.DEAD_END, name + fault);
    }
    // One cable alone leads to an adapter's port, so the last switch has no choice.
    boolean choice = exit.peer() == null || isSwitch(exit.peer().node());
    return leave(
        inPort(at),
        exit,
        choice && requireNonNull(topology.node(at.node())).hardware().mayRouteAdaptively());
  }

  private @Nullable Route leave(@Nullable Integer inPort, Port exit, boolean adaptive) {
    steps.add(new Step(exit.id().node(), inPort, exit.id().number(), adaptive));
    String port = names.show(exit.id());
    if (!exit.link().up()) {
      return end(End.DEAD_END, "the route leaves by " + port + ", which is down");
    }
    if (!exit.link().active()) {
      return end(
          End.DEAD_END,
          "the route leaves by "
              + port
              + ", which is in "
              + exit.link().state()
              + " and carries no data");
    }
    return exit.peer() == null
        ? end(End.UNKNOWN, "what lies behind " + port + " is not known")
        : null;
  }

  private Route endAt(PortId start, End end, @Nullable String problem) {
    return endAfter(PortId.ofNode(start.node()), end, problem);
  }

  private Route endAfter(PortId entry, End end, @Nullable String problem) {
    steps.add(new Step(entry.node(), inPort(entry), null, false));
    return end(end, problem);
  }

  private Route end(End end, @Nullable String problem) {
    return new Route(to, List.copyOf(steps), end, problem);
  }

  private static @Nullable Integer inPort(PortId entry) {
    return entry.isNode() ? null : entry.number();
  }

  /** Every port of a switch has the switch's address. */
  private @Nullable Port portAt(PortId id) {
    Node node = topology.node(id.node());
    return node != null && id.isNode() ? node.ports().get(0) : topology.port(id);
  }

  private boolean isSwitch(Guid guid) {
    return requireNonNull(topology.node(guid)).isSwitch();
  }
}
