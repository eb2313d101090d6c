package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.routing.RouteCensus.Load;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Equivalent ports of a switch that carry very different shares of the routes. Ports are equivalent
 * if they run at one rate, and are uplinks in a tree or lead to the same switch.
 *
 * @param ports the busiest first
 */
public record Imbalance(List<Load> ports, boolean uplinks) {
  /**
   * The busiest port must carry this many times its fair share. One of two ports that takes all
   * routes carries 2.
   */
  private static final double OVERLOAD = 1.9;

  /** The busiest port must carry this many times the load of the idlest. */
  private static final int SPREAD = 4;

  /**
   * The busiest port must carry this many LIDs over its fair share. Fewer cannot be spread evenly.
   */
  private static final int LEAST_EXCESS = 3;

  /**
   * Whether a port has too many of the table's entries, which are all that most engines balance.
   * Counting routes alone would be wrong: in a tree of three tiers, they can crowd a spine's
   * uplinks although every table is even.
   */
  static boolean isOverloaded(Load load) {
    return load.entries() >= OVERLOAD * load.fairShare()
        && load.entries() >= load.fairShare() + LEAST_EXCESS
        && load.destinations() > LEAST_EXCESS;
  }

  /** The worst among the ports of one switch, if there is any. */
  static Optional<Imbalance> among(List<Load> loads, Topology topology, Shape shape) {
    List<Load> busiestFirst =
        loads.stream().sorted(Comparator.comparingInt(Load::destinations).reversed()).toList();
    return busiestFirst.stream()
        .filter(Imbalance::isOverloaded)
        .map(busiest -> around(busiest, busiestFirst, topology, shape))
        .filter(each -> each.isUneven(topology))
        .findFirst();
  }

  private static Imbalance around(Load busiest, List<Load> all, Topology topology, Shape shape) {
    Port port = requireNonNull(topology.port(busiest.port()));
    boolean uplinks = leadsUp(port, shape);
    Predicate<Port> alike =
        other ->
            Objects.equals(other.link().rate(), port.link().rate())
                && (uplinks ? leadsUp(other, shape) : farNode(other).equals(farNode(port)));
    List<Load> ports =
        all.stream()
            .filter(load -> alike.test(requireNonNull(topology.port(load.port()))))
            .toList();
    return new Imbalance(withAllWays(ports), uplinks);
  }

  /**
   * Leaves out the ports that begin fewer shortest paths than most. A cable is missing behind them,
   * which other checks report, and updn then stops using the whole spine.
   */
  private static List<Load> withAllWays(List<Load> ports) {
    double usual = ports.stream().mapToDouble(Load::fairShare).sorted().toArray()[ports.size() / 2];
    return ports.stream()
        .filter(load -> load.fairShare() > 0 && (load.fairShare() >= usual || isOverloaded(load)))
        .toList();
  }

  private static boolean leadsUp(Port port, Shape shape) {
    Integer here = shape.tierOf(port.id().node());
    Integer there = shape.tierOf(farNode(port));
    return here != null && there != null && there > here;
  }

  private static Guid farNode(Port port) {
    return requireNonNull(port.peer()).node();
  }

  /**
   * Whether the load is uneven enough to report. The fair share is taken over no more ports than
   * the switch has other cabled ports to feed them, because ftree uses no more.
   */
  private boolean isUneven(Topology topology) {
    if (ports.size() < 2) {
      return false;
    }
    long cabled =
        requireNonNull(topology.node(busiest().port().node())).ports().stream()
            .filter(port -> port.peer() != null)
            .count();
    long needed = Math.min(ports.size(), cabled - ports.size());
    return isOverloaded(busiest())
        && busiest().entries() * needed >= OVERLOAD * ports.stream().mapToInt(Load::entries).sum()
        && busiest().entries() >= SPREAD * idlest().entries()
        && busiest().destinations() >= SPREAD * idlest().destinations();
  }

  public Load busiest() {
    return ports.get(0);
  }

  public Load idlest() {
    return ports.get(ports.size() - 1);
  }
}
