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
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works one sweep into a {@link LinkHistory}, and decides what each drop is to be blamed on. */
final class LinkHistoryUpdate {
  /** With fewer links than this, all of them dropping at once says little about the switch. */
  private static final int LINKS_TO_BLAME_A_SWITCH = 3;

  private static final int BOOTS_AN_HOUR = 3;

  private final LinkHistory before;
  private final Map<PortId, PortHistory> ports;
  private final Instant now;

  LinkHistoryUpdate(LinkHistory before, Instant now) {
    this.before = before;
    this.ports = new HashMap<>(before.ports());
    this.now = now;
  }

  LinkHistory result() {
    return new LinkHistory(ports);
  }

  /** Notes a link or node as it is now, if the history has it otherwise. */
  void seen(PortId id, boolean linked) {
    PortHistory known = ports.get(id);
    if (known == null ? !linked : known.linked() != linked) {
      change(id, linked);
    }
  }

  void change(PortId id, boolean linked) {
    ports.put(id, ports.getOrDefault(id, PortHistory.quiet(linked, now)).changed(linked, now));
  }

  /** What a sweep saw happen. */
  void observed(TopologyChange change) {
    change.vanished().forEach(guid -> change(PortId.ofNode(guid), false));
    for (Guid guid : change.appeared()) {
      change(PortId.ofNode(guid), true);
      returned(PortId.ofNode(guid), false);
    }
    List<TopologyChange.PortChange> dropped =
        change.ports().stream().filter(change::showsDrop).toList();
    Set<Guid> restarted =
        restartedSwitches(
            change.after(),
            dropped.stream().map(LinkHistoryUpdate::oldLink).collect(Collectors.toSet()));
    Set<Guid> lost = new HashSet<>();
    for (TopologyChange.PortChange port : dropped) {
      Link link = oldLink(port);
      List<Guid> gone = link.ends().map(PortId::node).filter(change::lostSwitch).toList();
      lost.addAll(gone);
      PortHistory.Cause cause =
          !gone.isEmpty()
              ? PortHistory.Cause.SWITCH_LOST
              : leavesBootFirmware(change.before(), port)
                  ? PortHistory.Cause.BOOT
                  : cause(link, port.id(), restarted);
      drop(port.id(), 1, cause, port.wasActive() && !port.changedRate());
    }
    for (Guid guid : lost) {
      PortId node = PortId.ofNode(guid);
      drop(node, 1, PortHistory.Cause.SWITCH_LOST, false);
      alter(node, history -> history.counted().interrupted(now));
    }
    for (TopologyChange.PortChange port : change.ports()) {
      if (port.retrained()) {
        change(port.id(), port.newPeer() != null);
      }
      if (port.becameActive()) {
        returned(port.id(), atBootSpeed(port.after()));
      }
    }
  }

  /**
   * Drops that only LinkDownedCounter tells of, each since the time that {@code lastRead} gives.
   */
  void counted(Topology topology, Map<Link, Long> unseen, Function<Link, Instant> lastRead) {
    Set<Guid> restarted = restartedSwitches(topology, unseen.keySet());
    unseen.forEach(
        (link, times) -> {
          Instant read = lastRead.apply(link);
          long withSwitch = Math.min(times, absences(topology, link, read));
          // Over a longer gap, a reboot could pass for a short drop.
          boolean brief = read.plus(PortHistory.STABLE_AFTER).isAfter(now);
          link.ends()
              .forEach(
                  end -> {
                    drop(end, withSwitch, PortHistory.Cause.SWITCH_LOST, false);
                    drop(end, times - withSwitch, cause(link, end, restarted), brief);
                  });
        });
  }

  /** Takes back the short drops of these ports, whose adapters turn out to have restarted. */
  void rebooted(Set<PortId> adapterPorts) {
    adapterPorts.forEach(id -> alter(id, history -> history.interrupted(null)));
  }

  /** How often a switch at either end has been out of reach since then. */
  private long absences(Topology topology, Link link, Instant then) {
    long most = 0;
    for (PortId end : link.ends().toList()) {
      Node node = topology.node(end.node());
      PortHistory history = before.of(PortId.ofNode(end.node()));
      if (node != null && node.isSwitch() && history != null && history.changedAt().isAfter(then)) {
        long losses = history.drops().stream().filter(drop -> !drop.at().isBefore(then)).count();
        most = Math.max(most, Math.max(1, losses));
      }
    }
    return most;
  }

  private void drop(PortId id, long times, PortHistory.Cause cause, boolean mayBeShort) {
    if (times == 0) {
      return;
    }
    PortHistory known = before.of(id);
    boolean stable =
        known == null || !known.changedAt().plus(PortHistory.STABLE_AFTER).isAfter(now);
    PortHistory next =
        ports.getOrDefault(id, PortHistory.quiet(true, now)).dropped(times, cause, now);
    ports.put(
        id,
        mayBeShort && stable && cause == PortHistory.Cause.CABLE ? next.interrupted(now) : next);
  }

  /** What comes back late, or under an adapter's boot firmware, was no short drop. */
  private void returned(PortId id, boolean booting) {
    alter(
        id,
        history ->
            booting || !history.droppedWithin(PortHistory.SHORT_DROP, now)
                ? history.interrupted(null)
                : history);
  }

  private void alter(PortId id, UnaryOperator<PortHistory> alteration) {
    ports.computeIfPresent(id, (unused, history) -> alteration.apply(history));
  }

  /**
   * A cable that keeps failing at that speed is no boot, so only the first few times count as one.
   */
  private boolean leavesBootFirmware(Topology topology, TopologyChange.PortChange port) {
    PortHistory known = before.of(port.id());
    return atBootSpeed(port.before())
        && oldLink(port)
            .ends()
            .anyMatch(end -> !requireNonNull(topology.node(end.node())).isSwitch())
        && (known == null || known.drops(PortHistory.Cause.BOOT, now).size() < BOOTS_AN_HOUR);
  }

  private static boolean atBootSpeed(@Nullable Port port) {
    LinkRate rate = port == null ? null : port.link().rate();
    return rate != null
        && rate.speed().equals(Speed.SDR)
        && requireNonNull(port).link().enabled().speeds().stream()
            .anyMatch(speed -> speed.compareTo(Speed.SDR) > 0);
  }

  private static Link oldLink(TopologyChange.PortChange port) {
    return new Link(port.id(), requireNonNull(port.oldPeer()));
  }

  private static PortHistory.Cause cause(Link link, PortId end, Set<Guid> restarted) {
    if (restarted.contains(end.node())) {
      return PortHistory.Cause.OWN_SWITCH_RESTARTED;
    }
    return link.ends().anyMatch(each -> restarted.contains(each.node()))
        ? PortHistory.Cause.PEER_SWITCH_RESTARTED
        : PortHistory.Cause.CABLE;
  }

  /** The switches all of whose links are there, and among those that dropped. */
  private static Set<Guid> restartedSwitches(Topology topology, Set<Link> dropped) {
    Set<Guid> restarted = new HashSet<>();
    for (Guid guid :
        dropped.stream().flatMap(Link::ends).map(PortId::node).collect(Collectors.toSet())) {
      Node node = topology.node(guid);
      if (node == null || !node.isSwitch()) {
        continue;
      }
      // The SHARP node restarts with its switch, so neither end of its link remembers the drop.
      List<Link> links =
          node.ports().stream()
              .filter(
                  port ->
                      port.peer() != null
                          && !isAggregationNode(requireNonNull(topology.node(port.peer().node()))))
              .map(port -> new Link(port.id(), requireNonNull(port.peer())))
              .toList();
      if (links.size() >= LINKS_TO_BLAME_A_SWITCH && dropped.containsAll(links)) {
        restarted.add(guid);
      }
    }
    return restarted;
  }

  private static boolean isAggregationNode(Node node) {
    return node.hardware().isAggregationNode(node.description());
  }
}
