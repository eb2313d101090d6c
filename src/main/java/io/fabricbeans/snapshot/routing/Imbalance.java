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
 * Like ports of a switch that carry very unlike shares of the routes. Ports are alike if they run
 * at one rate, and are uplinks in a tree or lead to one switch.
 *
 * @param ports the busiest first
 */
public record Imbalance(List<Load> ports, boolean uplinks) {
  /** So many times its fair share the busiest port has. One of two ports that takes all has 2. */
  private static final double OVERLOAD = 1.9;

  /** So many times the load of the idlest port it has. */
  private static final int SPREAD = 4;

  /** So many LIDs it has too many. Fewer cannot be spread evenly. */
  private static final int LEAST_EXCESS = 3;

  /**
   * Goes by the entries too, which is all that most engines balance. In a tree of three tiers their
   * routes can crowd a spine's uplinks although every table is even.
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
   * Leaves out the ports that begin fewer shortest ways than most. A cable is lacking behind them,
   * which other checks report, and updn then takes the whole spine out of use.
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
   * A switch needs no more of these ports than it has others to feed them, and ftree uses no more.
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
