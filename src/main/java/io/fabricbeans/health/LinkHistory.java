package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * When links changed and how often they went down, from both state changes and LinkDownedCounter.
 * Ports to which nothing has happened have no entry. Port 0 stands for a whole node, which is
 * linked while it can be reached.
 */
public record LinkHistory(Map<PortId, PortHistory> ports) {
  public static final LinkHistory EMPTY = new LinkHistory(Map.of());

  /** With fewer links than this, all of them dropping at once says little about the switch. */
  private static final int LINKS_TO_BLAME_A_SWITCH = 3;

  public LinkHistory {
    ports = Collections.unmodifiableMap(ports);
  }

  public @Nullable PortHistory of(PortId port) {
    return ports.get(port);
  }

  public boolean flapping(PortId port, Instant now) {
    PortHistory history = ports.get(port);
    return history != null && history.flapping(now);
  }

  /**
   * Whether the port's new errors came from the hour's first retraining. Ask before {@link #read}.
   */
  public boolean excuses(PortId port, Instant now) {
    PortHistory history = ports.get(port);
    return history != null && history.inFirstRetraining(now);
  }

  /** At the first discovery: notes what is missing, and what changed while we were stopped. */
  public LinkHistory firstSight(Inventory inventory, Instant now) {
    List<Link> inactive = inventory.differences().inactive();
    // With most links short of Active the manager is still bringing the subnet up.
    boolean starting = inactive.size() * 2 > inventory.census().links();
    Map<PortId, PortHistory> next =
        new HashMap<>((starting ? comingUp(inactive, now) : this).ports);
    BiConsumer<PortId, Boolean> seen =
        (id, linked) -> {
          PortHistory known = next.get(id);
          if (known == null ? !linked : known.linked() != linked) {
            change(next, id, linked, now);
          }
        };
    Topology topology = inventory.topology();
    for (Guid guid : inventory.baseline().nodes().keySet()) {
      seen.accept(PortId.ofNode(guid), topology.node(guid) != null);
      for (PortId id : inventory.baseline().cabledPorts(guid)) {
        Port port = topology.port(id);
        seen.accept(id, port != null && port.peer() != null);
      }
    }
    return new LinkHistory(next);
  }

  /** Starts the grace period of these links, which a manager is only now getting to. */
  public LinkHistory comingUp(List<Link> links, Instant now) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    links.stream().flatMap(Link::ends).forEach(id -> change(next, id, true, now));
    return new LinkHistory(next);
  }

  /** Takes in what a sweep saw change. */
  public LinkHistory changed(TopologyChange change, Instant now) {
    if (change.isEmpty()) {
      return this;
    }
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    change.vanished().forEach(guid -> change(next, PortId.ofNode(guid), false, now));
    change.appeared().forEach(guid -> change(next, PortId.ofNode(guid), true, now));
    for (TopologyChange.PortChange port : change.ports()) {
      if (port.retrained()) {
        change(next, port.id(), port.newPeer() != null, now);
      }
      PortId oldPeer = port.oldPeer();
      if (oldPeer != null && port.wentDown()) {
        boolean switchLost =
            change.lostSwitch(port.id().node()) || change.lostSwitch(oldPeer.node());
        drop(
            next,
            port.id(),
            1,
            switchLost ? PortHistory.Cause.SWITCH_LOST : PortHistory.Cause.CABLE,
            now);
      }
    }
    return new LinkHistory(next);
  }

  /**
   * Takes in by how much LinkDownedCounter grew, less the drops that were seen as they happened.
   */
  public LinkHistory downed(Inventory inventory, Map<PortId, Long> downed, Instant now) {
    Map<Link, Long> unseen = new HashMap<>();
    downed.forEach(
        (id, growth) -> {
          Link link = inventory.linkAt(id);
          PortHistory known = ports.get(id);
          long times = growth - (known == null ? 0 : known.uncounted());
          if (link != null && times > 0) {
            unseen.merge(link, times, Math::max);
          }
        });
    if (unseen.isEmpty()) {
      return this;
    }
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    Set<Guid> restarted = restartedSwitches(inventory, unseen.keySet());
    unseen.forEach(
        (link, times) ->
            link.ends().forEach(end -> drop(next, end, times, cause(link, end, restarted), now)));
    return new LinkHistory(next);
  }

  /** Notes that the counters of these ports now show every drop so far. */
  public LinkHistory read(Set<PortId> read) {
    Map<PortId, PortHistory> settled = new HashMap<>();
    ports.forEach(
        (id, history) -> {
          if (history.uncounted() > 0 && history.linked() && read.contains(id)) {
            settled.put(id, history.counted());
          }
        });
    if (settled.isEmpty()) {
      return this;
    }
    ports.forEach(settled::putIfAbsent);
    return new LinkHistory(settled);
  }

  /** The same history, with every time moved. */
  public LinkHistory shifted(Duration by) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    next.replaceAll((id, history) -> history.shifted(by));
    return new LinkHistory(next);
  }

  public LinkHistory retain(Predicate<Guid> nodes) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    next.keySet().removeIf(port -> !nodes.test(port.node()));
    return new LinkHistory(next);
  }

  /** Stops holding their recent drops against these ports. */
  public LinkHistory pardon(Set<PortId> pardoned) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    pardoned.forEach(id -> next.computeIfPresent(id, (unused, history) -> history.pardoned()));
    return new LinkHistory(next);
  }

  /** How often the cable in this port went down while we watched. */
  public long dropCount(PortId port) {
    PortHistory history = ports.get(port);
    return history == null ? 0 : history.dropCount();
  }

  private static PortHistory.Cause cause(Link link, PortId end, Set<Guid> restarted) {
    if (restarted.contains(end.node())) {
      return PortHistory.Cause.OWN_SWITCH_RESTARTED;
    }
    return link.ends().anyMatch(each -> restarted.contains(each.node()))
        ? PortHistory.Cause.PEER_SWITCH_RESTARTED
        : PortHistory.Cause.CABLE;
  }

  private static Set<Guid> restartedSwitches(Inventory inventory, Set<Link> dropped) {
    Set<Guid> restarted = new HashSet<>();
    for (Guid guid :
        dropped.stream().flatMap(Link::ends).map(PortId::node).collect(Collectors.toSet())) {
      Node node = inventory.topology().node(guid);
      if (node == null || !node.isSwitch()) {
        continue;
      }
      // The SHARP node restarts with its switch, so neither end of its link remembers the drop.
      List<Link> links =
          node.ports().stream()
              .filter(
                  port -> port.peer() != null && !isAggregationNode(inventory, port.peer().node()))
              .map(port -> new Link(port.id(), requireNonNull(port.peer())))
              .toList();
      if (links.size() >= LINKS_TO_BLAME_A_SWITCH && dropped.containsAll(links)) {
        restarted.add(guid);
      }
    }
    return restarted;
  }

  private static boolean isAggregationNode(Inventory inventory, Guid guid) {
    KnownNode node = inventory.baseline().nodes().get(guid);
    return node != null && node.aggregationNode();
  }

  private static void change(
      Map<PortId, PortHistory> ports, PortId id, boolean linked, Instant now) {
    ports.put(id, ports.getOrDefault(id, PortHistory.quiet(linked, now)).changed(linked, now));
  }

  private static void drop(
      Map<PortId, PortHistory> ports, PortId id, long times, PortHistory.Cause cause, Instant now) {
    ports.put(id, ports.getOrDefault(id, PortHistory.quiet(true, now)).dropped(times, cause, now));
  }
}
