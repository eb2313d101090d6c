package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.routing.ForwardingTables;
import io.fabricbeans.snapshot.routing.Route;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import io.fabricbeans.snapshot.routing.RouteWalk;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the forwarding and P_Key tables tell of why ports' counters cannot be read. */
final class UnreadCauses {
  /**
   * Why one port cannot be read.
   *
   * @param words to follow "cannot be read"
   * @param found whether {@code routes} or {@code partitions} has a finding of it
   */
  record Cause(String words, boolean found) {}

  private static final Cause UNKNOWN = new Cause("", false);

  private final Snapshot snapshot;
  private final Set<Guid> faultySwitches = new HashSet<>();
  private final Set<PortId> faultyKeys = new HashSet<>();

  UnreadCauses(Situation situation) {
    snapshot = situation.snapshot();
    RouteAnalysis analysis = snapshot.routing().analysis();
    if (analysis != null && !snapshot.sweeps().unread().isEmpty()) {
      analysis.faults().forEach(fault -> faultySwitches.add(fault.node()));
      PartitionsExamination.review(situation).faults().forEach(each -> faultyKeys.add(each.port()));
    }
  }

  Cause of(PortId port) {
    RoutingTables tables = snapshot.routing().tables();
    PortId origin = snapshot.topology().origin();
    if (tables == null || origin == null) {
      return UNKNOWN;
    }
    Cause keys = partitions(tables, origin, port);
    return keys != null ? keys : route(tables, origin, port);
  }

  /** Those of the ports that are unread for a fault which another check has found. */
  List<PortId> accountedFor(Collection<PortId> ports) {
    return faultySwitches.isEmpty() && faultyKeys.isEmpty()
        ? List.of()
        : ports.stream()
            .filter(port -> snapshot.sweeps().unread().contains(port) && of(port).found())
            .toList();
  }

  /** What a check's summary says of such ports, or null if there are none. */
  @Nullable String summary(Collection<PortId> ports) {
    List<PortId> unread = accountedFor(ports);
    return unread.isEmpty()
        ? null
        : "the counters of "
            + Text.count(unread.size(), "port")
            + " cannot be read"
            + of(Collections.min(unread)).words();
  }

  /**
   * The cause, if partitions keep our port from asking. A switch's own P_Keys are not read, so for
   * a switch only our own port can be blamed.
   */
  private @Nullable Cause partitions(RoutingTables tables, PortId origin, PortId port) {
    int partition = PKeyTable.DEFAULT_PARTITION;
    boolean ofSwitch = snapshot.inventory().isSwitch(port.node());
    PKeyTable own = tables.keys().get(origin);
    PKeyTable far = ofSwitch ? null : tables.keys().get(port);
    boolean found = faultyKeys.contains(origin) || faultyKeys.contains(port);
    if (far != null && !far.isMemberOf(partition)) {
      return new Cause(" because of partitions: the port is not in the default partition", found);
    }
    boolean shutOut =
        own != null
            && !own.isFullMemberOf(partition)
            && (far == null ? found : !own.isMemberOf(partition) || !far.isFullMemberOf(partition));
    return shutOut
        ? new Cause(
            " because of partitions: "
                + snapshot.names().show(origin)
                + ", the port that reads them, is not a full member of the default partition",
            found)
        : null;
  }

  /** A route to the port, or back from it, that the tables show to be broken. */
  private Cause route(RoutingTables tables, PortId origin, PortId port) {
    Inventory inventory = snapshot.inventory();
    PortId agent = inventory.isSwitch(port.node()) ? PortId.ofNode(port.node()) : port;
    return Stream.of(
            RouteWalk.of(inventory, ForwardingTables.stored(tables, agent), origin, agent),
            RouteWalk.of(inventory, ForwardingTables.stored(tables, origin), agent, origin))
        .filter(route -> route.end() == Route.End.DEAD_END || route.end() == Route.End.LOOP)
        .map(
            route ->
                new Cause(
                    " because of a route: " + route.problem(),
                    route.steps().stream()
                        .map(Route.Step::node)
                        .anyMatch(faultySwitches::contains)))
        // Outdated tables prove nothing new, but a finding of 'routes' stands until they are read
        // again.
        .filter(cause -> cause.found() || snapshot.routing().isCurrent())
        .findFirst()
        .orElse(UNKNOWN);
  }
}
