package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When links changed and how often they went down, from both state changes and LinkDownedCounter.
 * Ports to which nothing has happened have no entry.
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

  /** Whether errors counted since {@code lastRead} came from the hour's first retraining. */
  public boolean excuses(PortId port, Instant lastRead, Instant now) {
    PortHistory history = ports.get(port);
    return history != null && history.firstRetrainedAfter(lastRead, now);
  }

  /** At the first discovery: notes what is missing, and what changed while we were stopped. */
  public LinkHistory firstSight(Inventory inventory, Instant now) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    List<Link> inactive = inventory.differences().inactive();
    // With most links short of Active the manager is still bringing the subnet up.
    Stream<Link> starting =
        inactive.size() * 2 > inventory.census().links() ? inactive.stream() : Stream.empty();
    starting.flatMap(Link::ends).forEach(id -> change(next, id, true, now));
    inventory
        .baseline()
        .cables()
        .flatMap(cable -> cable.link().ends())
        .forEach(
            id -> {
              Port port = inventory.topology().port(id);
              boolean linked = port != null && port.peer() != null;
              PortHistory known = next.get(id);
              if (known == null ? !linked : known.linked() != linked) {
                change(next, id, linked, now);
              }
            });
    return new LinkHistory(next);
  }

  /** Takes in what a sweep saw change. */
  public LinkHistory changed(TopologyChange change, Instant now) {
    if (change.ports().isEmpty()) {
      return this;
    }
    Map<PortId, PortHistory> next = new HashMap<>(ports);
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
   * Takes in a poll.
   *
   * @param read the ports whose counters were read
   * @param downed by how much LinkDownedCounter grew, where it did
   */
  public LinkHistory counted(
      Inventory inventory, Set<PortId> read, Map<PortId, Long> downed, Instant now) {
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
    List<PortId> settled =
        ports.entrySet().stream()
            .filter(each -> each.getValue().uncounted() > 0)
            .map(Map.Entry::getKey)
            .toList();
    if (unseen.isEmpty() && settled.stream().noneMatch(read::contains)) {
      return this;
    }
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    Set<Guid> restarted = restartedSwitches(inventory, unseen.keySet());
    unseen.forEach(
        (link, times) ->
            link.ends().forEach(end -> drop(next, end, times, cause(link, end, restarted), now)));
    Stream.concat(settled.stream(), unseen.keySet().stream().flatMap(Link::ends))
        .filter(read::contains)
        .forEach(id -> next.computeIfPresent(id, (unused, history) -> history.counted()));
    return new LinkHistory(next);
  }

  /** Drops the entries that {@code unwanted} names. */
  public LinkHistory forget(Predicate<PortId> unwanted) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    next.keySet().removeIf(unwanted);
    return new LinkHistory(next);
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
