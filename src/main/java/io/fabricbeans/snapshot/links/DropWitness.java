package io.fabricbeans.snapshot.links;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.links.Drop.Evidence;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records the changes and drops that one sweep shows, with their evidence. {@link Cause} judges
 * them.
 */
public final class DropWitness {
  /** With fewer links than this, all of them dropping at once says little about the switch. */
  static final int LINKS_TO_BLAME_A_SWITCH = 3;

  /** A link that came up more lately than this may belong to a host that is still booting. */
  static final Duration STABLE_AFTER = Duration.ofMinutes(5);

  private final LinkHistory before;
  private final LinkHistoryUpdate next;
  private final Inventory inventory;
  private final Topology topology;
  private final Instant now;

  /** The inventory is the one after the sweep. */
  public DropWitness(LinkHistory before, Inventory inventory, Instant now) {
    this.before = before;
    this.next = new LinkHistoryUpdate(before, now);
    this.inventory = inventory;
    this.topology = inventory.topology();
    this.now = now;
  }

  /** For what the sweep tells of the drops, once all of them are recorded. */
  public DropCircumstances circumstances() {
    return new DropCircumstances(next, inventory, now);
  }

  public LinkHistory result() {
    circumstances().wholeHosts(next.touched());
    return next.result();
  }

  /** At the first discovery: notes what is missing, and what changed while we were stopped. */
  public void firstSight() {
    // With most links short of Active the manager is still bringing the subnet up.
    if (inventory.differences().inactive().size() * 2 > inventory.census().links()) {
      managerArrived();
    }
    for (Guid guid : inventory.baseline().nodes().keySet()) {
      next.seen(PortId.ofNode(guid), topology.node(guid) != null);
      inventory.baseline().cabledPorts(guid).forEach(id -> next.seen(id, inventory.hasPeer(id)));
    }
    before.drops().keySet().forEach(this::endIfBack);
    circumstances().wholeHosts(before.drops().keySet());
  }

  /** Starts the grace period of the links that a manager is only now getting to. */
  public void managerArrived() {
    inventory.differences().inactive().stream()
        .flatMap(Link::ends)
        .forEach(id -> next.change(id, true));
  }

  /** What the sweep saw change, given the links that we have just disabled. */
  public void changed(TopologyChange change, Predicate<Link> disabled) {
    change.vanished().forEach(guid -> next.change(PortId.ofNode(guid), false));
    for (Guid guid : change.appeared()) {
      next.change(PortId.ofNode(guid), true);
      next.end(LinkHistory.wholeSwitch(guid));
    }
    Map<Link, Set<Evidence>> dropped = new HashMap<>();
    for (TopologyChange.PortChange port : change.ports()) {
      if (change.showsDrop(port)) {
        Link link = new Link(port.id(), requireNonNull(port.oldPeer()));
        Set<Evidence> evidence = dropped.computeIfAbsent(link, this::steadiness);
        if (!port.wasActive() || port.changedRate()) {
          evidence.add(Evidence.UNSETTLED);
        }
        if (atBootSpeed(port.before()) && !inventory.betweenSwitches(link)) {
          evidence.add(Evidence.FROM_BOOT_SPEED);
        }
        if (Objects.equals(port.oldPeer(), port.newPeer()) && !port.changedRate()) {
          evidence.add(Evidence.FELL_BACK);
        }
        if (disabled.test(link)) {
          evidence.add(Evidence.DISABLED);
        }
      }
    }
    Set<Guid> restarted = restartedSwitches(dropped.keySet());
    Set<Guid> lost = nodes(dropped.keySet()).filter(change::lostSwitch).collect(Collectors.toSet());
    dropped.forEach(
        (link, evidence) -> {
          if (touches(link, lost)) {
            evidence.add(Evidence.SWITCH_LOST);
          }
          if (touches(link, restarted)) {
            evidence.add(Evidence.WHOLE_SWITCH);
          }
          next.drop(link, 1, evidence);
        });
    lost.forEach(guid -> next.drop(LinkHistory.wholeSwitch(guid), 1, Set.of()));
    restarted.forEach(guid -> restarted(guid, 1));
    change.ports().forEach(this::changed);
  }

  private void changed(TopologyChange.PortChange port) {
    if (port.retrained()) {
      next.change(port.id(), port.newPeer() != null);
    }
    Link link = inventory.linkAt(port.id());
    // The far end may have shown the drop a sweep earlier.
    if (link != null && port.wasSwitchedOff()) {
      next.note(link, drop -> drop.endedAt() == null, Evidence.DISABLED);
    }
    if (link != null && port.becameActive()) {
      endIfBack(link);
    }
  }

  /** Notes the switch ports that were read before, and now lead to another node than they did. */
  public void recabled(TopologyChange change, Baseline was, CounterTable counters) {
    for (TopologyChange.PortChange port : change.ports()) {
      PortId peer = port.newPeer();
      if (peer != null
          && was.isSwitch(port.id().node())
          && counters.takenAtMillis(port.id()) != null) {
        PortId last = was.lastPeer(port.id());
        if (last == null || !last.node().equals(peer.node())) {
          next.recabled(port.id());
        }
      }
    }
  }

  /**
   * Takes in by how much LinkDownedCounter grew, less the drops that were seen as they happened.
   */
  public void counted(Map<PortId, Long> downed, Function<Link, Instant> lastRead) {
    Map<Link, Long> unseen = new HashMap<>();
    downed.forEach(
        (id, growth) -> {
          Link link = inventory.linkAt(id);
          PortHistory known = next.of(id);
          long times = growth - (known == null ? 0 : known.uncounted());
          if (link != null && times > 0) {
            unseen.merge(link, times, Math::max);
          }
        });
    Set<Guid> restarted = restartedSwitches(unseen.keySet());
    Map<Guid, Long> restarts = new HashMap<>();
    unseen.forEach(
        (link, times) -> {
          Instant read = lastRead.apply(link);
          long withSwitch = Math.min(times, absences(link, read));
          Set<Evidence> evidence = steadiness(link);
          if (!read.plus(STABLE_AFTER).isAfter(now)) {
            evidence.add(Evidence.UNTIMED);
          }
          for (Guid guid : link.ends().map(PortId::node).filter(restarted::contains).toList()) {
            evidence.add(Evidence.WHOLE_SWITCH);
            restarts.merge(guid, times - withSwitch, Math::max);
          }
          next.drop(link, withSwitch, Set.of(Evidence.SWITCH_LOST));
          next.drop(link, times - withSwitch, evidence);
          endIfBack(link);
        });
    restarts.forEach(this::restarted);
  }

  private void endIfBack(Link link) {
    if (link.first().isNode()) {
      if (topology.node(link.first().node()) != null) {
        next.end(link);
      }
      return;
    }
    for (PortId end : List.of(link.first(), link.second())) {
      Port port = topology.port(end);
      if (port != null
          && port.link().active()
          && port.peer() != null
          && link.equals(inventory.linkAt(end))) {
        if (atBootSpeed(port)) {
          next.note(link, drop -> drop.endedAt() == null, Evidence.TO_BOOT_SPEED);
        }
        next.end(link);
      }
    }
  }

  private void restarted(Guid guid, long times) {
    next.drop(LinkHistory.wholeSwitch(guid), times, Set.of(Evidence.WHOLE_SWITCH));
    next.end(LinkHistory.wholeSwitch(guid));
  }

  /** The evidence that a drop starts with: whether its link had been stable. */
  private Set<Evidence> steadiness(Link link) {
    return next.changedWithin(STABLE_AFTER, link)
        ? EnumSet.of(Evidence.UNSETTLED)
        : EnumSet.noneOf(Evidence.class);
  }

  /** How often a switch at either end has been out of reach since then. */
  private long absences(Link link, Instant then) {
    long most = 0;
    for (Guid guid : link.ends().map(PortId::node).filter(this::isSwitchInReach).toList()) {
      PortHistory history = next.of(PortId.ofNode(guid));
      if (history != null && history.changedAt().isAfter(then)) {
        long losses =
            next.dropsOf(LinkHistory.wholeSwitch(guid)).stream()
                .filter(drop -> !drop.shows(Evidence.WHOLE_SWITCH) && !drop.at().isBefore(then))
                .count();
        most = Math.max(most, Math.max(1, losses));
      }
    }
    return most;
  }

  /** The switches all of whose links are there, and among those that dropped. */
  private Set<Guid> restartedSwitches(Set<Link> dropped) {
    Set<Guid> restarted = new HashSet<>();
    for (Guid guid : nodes(dropped).filter(this::isSwitchInReach).toList()) {
      // The SHARP node restarts with its switch, so neither end of its link remembers the drop.
      List<Link> links =
          requireNonNull(topology.node(guid)).ports().stream()
              .filter(
                  port ->
                      port.peer() != null
                          && !requireNonNull(topology.node(port.peer().node())).isAggregationNode())
              .map(port -> new Link(port.id(), requireNonNull(port.peer())))
              .toList();
      if (links.size() >= LINKS_TO_BLAME_A_SWITCH && dropped.containsAll(links)) {
        restarted.add(guid);
      }
    }
    return restarted;
  }

  private boolean isSwitchInReach(Guid guid) {
    Node node = topology.node(guid);
    return node != null && node.isSwitch();
  }

  private static Stream<Guid> nodes(Set<Link> links) {
    return links.stream().flatMap(Link::ends).map(PortId::node).distinct();
  }

  private static boolean touches(Link link, Set<Guid> nodes) {
    return link.ends().map(PortId::node).anyMatch(nodes::contains);
  }

  private static boolean atBootSpeed(@Nullable Port port) {
    LinkRate rate = port == null ? null : port.link().rate();
    return rate != null
        && rate.speed().equals(Speed.SDR)
        && requireNonNull(port).link().enabled().speeds().stream()
            .anyMatch(speed -> speed.compareTo(Speed.SDR) > 0);
  }
}
