package io.fabricbeans.snapshot.congestion;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.CongestionTree.Cause;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the waits of one poll to their roots. A port that waits lacks credits from the node at
 * its far end, so the cause is that adapter, or an output of that switch. Every output that could
 * be a cause is a suspect. A suspect is blamed only for hosts that few other suspects could be
 * holding back.
 */
final class RootSearch {
  /** From this share of its time on, a port passes congestion on. */
  private static final double WAITS = 0.1;

  /** From this share on, a sender suffers and a receiver is slow. */
  private static final double STALLS = 0.25;

  /**
   * From this share on, a sender behind a full link suffers. It is over a half, because routing
   * often puts two streams on one link.
   */
  private static final double STARVES = 0.6;

  private static final double FULL = 0.9;
  private static final double SPARE = 0.25;

  /** One host that is faster than its peer is no congestion of the fabric. */
  private static final int FEWEST_HOSTS = 2;

  /**
   * If more slow hosts or cables than this could hold back one switch, the cluster is built that
   * way and none is blamed.
   */
  private static final int MOST_FAULTS = 3;

  /** An output of a switch that could be a root. */
  private record Suspect(Port port, Cause cause) {
    Guid node() {
      return port.id().node();
    }

    PortId far() {
      return requireNonNull(port.peer());
    }
  }

  private final Inventory inventory;
  private final Topology topology;
  private final Loads loads;
  private final @Nullable RoutingTables tables;

  /** The ports that wait, by the switch that they send to. */
  private final Map<Guid, List<PortId>> inputs = new HashMap<>();

  private final List<Suspect> suspects = new ArrayList<>();

  RootSearch(Inventory inventory, Loads loads, @Nullable RoutingTables tables) {
    this.inventory = inventory;
    this.topology = inventory.topology();
    this.loads = loads;
    this.tables = tables;
    loads
        .waiting(WAITS)
        .forEach(
            id -> {
              Port port = topology.port(id);
              if (port != null && leadsToSwitch(port)) {
                inputs
                    .computeIfAbsent(
                        requireNonNull(port.peer()).node(), unused -> new ArrayList<>())
                    .add(id);
              }
            });
    inputs.keySet().stream().sorted().flatMap(this::cabledPorts).forEach(this::suspect);
  }

  private void suspect(Port port) {
    if (!leadsToSwitch(port) && loads.waited(port.id()) >= STALLS) {
      suspects.add(new Suspect(port, Cause.SLOW_RECEIVER));
    } else if (loads.sent(port.id()) >= FULL) {
      suspects.add(
          new Suspect(port, inventory.degraded(port) ? Cause.SLOW_CABLE : Cause.FULL_LINK));
    }
  }

  /** Each as if it had begun at {@code since}. */
  List<CongestionTree> trees(Instant since) {
    Map<Boolean, List<Suspect>> byFullness =
        suspects.stream()
            .collect(Collectors.partitioningBy(each -> each.cause() == Cause.FULL_LINK));
    List<Suspect> faults = byFullness.getOrDefault(false, List.of());
    List<Suspect> full = byFullness.getOrDefault(true, List.of());
    Set<Guid> withFullLink = full.stream().map(Suspect::node).collect(Collectors.toSet());
    Set<Object> slowHosts =
        faults.stream().map(each -> owner(each.far())).collect(Collectors.toSet());
    Set<Guid> behindManyFaults = behindMoreThan(MOST_FAULTS, faults);
    Set<Guid> behindSeveral = behindMoreThan(1, suspects);

    List<CongestionTree> trees = new ArrayList<>();
    for (Suspect each : suspects) {
      boolean fault = each.cause() != Cause.FULL_LINK;
      Set<Guid> doubtful = fault ? behindManyFaults : behindSeveral;
      if (doubtful.contains(each.node()) || !(fault || standsOut(each))) {
        continue;
      }
      Predicate<PortId> routed = routedTo(each);
      Set<PortId> waiting = new HashSet<>();
      walkBack(
          each,
          node -> !doubtful.contains(node),
          (at, input) -> {
            // A host on the root's own switch may just as well wait for a full link there.
            boolean counts =
                inventory.isSwitch(input.node())
                    ? routed.test(input)
                    : loads.waited(input) >= (fault ? STALLS : STARVES)
                        && !slowHosts.contains(owner(input))
                        && !(fault && at.equals(each.node()) && withFullLink.contains(at));
            return counts && waiting.add(input);
          });
      List<PortId> senders = waiting.stream().filter(id -> !inventory.isSwitch(id.node())).toList();
      if (senders.stream().map(this::owner).distinct().count() >= FEWEST_HOSTS) {
        trees.add(
            new CongestionTree(
                each.port().id(),
                each.cause(),
                Set.copyOf(waiting),
                senders.stream().map(PortId::node).collect(Collectors.toUnmodifiableSet()),
                since,
                1));
      }
    }
    return trees;
  }

  /**
   * The switches whose inputs could be waiting for more than so many of these suspects, whatever
   * the routes. No switch is passed more often than that, so a fabric full of suspects costs
   * little.
   */
  private Set<Guid> behindMoreThan(int most, List<Suspect> these) {
    Map<Guid, Set<Object>> met = new HashMap<>();
    for (Suspect each : these) {
      Object owner = owner(each.far());
      walkBack(
          each,
          node -> {
            Set<Object> owners = met.computeIfAbsent(node, unused -> new HashSet<>());
            return owners.size() <= most && owners.add(owner);
          },
          (at, input) -> true);
    }
    met.values().removeIf(owners -> owners.size() <= most);
    return met.keySet();
  }

  /**
   * Goes from a suspect against the traffic, through the ports that wait.
   *
   * @param enters is asked once of each switch that is reached
   * @param follows is asked of each waiting input of a switch that was entered
   */
  private void walkBack(Suspect from, Predicate<Guid> enters, BiPredicate<Guid, PortId> follows) {
    Set<Guid> seen = new HashSet<>(List.of(from.node(), from.far().node()));
    Queue<Guid> next = new ArrayDeque<>(List.of(from.node()));
    while (!next.isEmpty()) {
      Guid at = next.remove();
      for (PortId input :
          enters.test(at) ? inputs.getOrDefault(at, List.of()) : List.<PortId>of()) {
        Guid sender = input.node();
        if (!sender.equals(from.far().node())
            && follows.test(at, input)
            && inventory.isSwitch(sender)
            && seen.add(sender)) {
          next.add(sender);
        }
      }
    }
  }

  /**
   * Whether a full link is a finding, and not just the load of a busy fabric. A link between
   * switches is one only if the sending switch has other ways out, the receiving switch has other
   * ways in, and all of those have room to spare.
   */
  private boolean standsOut(Suspect full) {
    return !leadsToSwitch(full.port())
        || (haveRoom(trunks(full.node()).map(Port::id), full)
            && haveRoom(trunks(full.far().node()).map(port -> requireNonNull(port.peer())), full));
  }

  private boolean haveRoom(Stream<PortId> ways, Suspect full) {
    List<PortId> others = ways.filter(way -> !way.equals(full.port().id())).toList();
    return !others.isEmpty() && others.stream().allMatch(way -> loads.sent(way) < SPARE);
  }

  /**
   * Tells whether a switch's output carries traffic that leaves by the root. Without a forwarding
   * table, any output may. Adaptive routing adds further ports to a tree, but still uses the port
   * that the table names.
   */
  private Predicate<PortId> routedTo(Suspect root) {
    LinearTable last = tableOf(root.node());
    if (last == null) {
      return port -> true;
    }
    int[] lids =
        IntStream.rangeClosed(1, last.top())
            .filter(lid -> last.port(lid) == root.port().id().number())
            .toArray();
    return port -> {
      LinearTable table = tableOf(port.node());
      return table == null || IntStream.of(lids).anyMatch(lid -> table.port(lid) == port.number());
    };
  }

  private @Nullable LinearTable tableOf(Guid node) {
    SwitchTables known = tables == null ? null : tables.switches().get(node);
    return known == null ? null : known.linear();
  }

  /** The host that has this port, or else the port itself. */
  private Object owner(PortId port) {
    return requireNonNullElse(inventory.names().host(port.node()), port);
  }

  private Stream<Port> trunks(Guid node) {
    return cabledPorts(node).filter(this::leadsToSwitch);
  }

  private Stream<Port> cabledPorts(Guid node) {
    return requireNonNull(topology.node(node)).ports().stream().filter(port -> port.peer() != null);
  }

  private boolean leadsToSwitch(Port port) {
    return port.peer() != null && inventory.isSwitch(port.peer().node());
  }
}
