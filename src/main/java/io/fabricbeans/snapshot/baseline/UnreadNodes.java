package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the nodes of a baseline that were not looked for, for want of a key. */
final class UnreadNodes {
  private UnreadNodes() {}

  /** Each such node, with the keyless port that it should lie behind. */
  static Map<Guid, PortId> of(Baseline baseline, Topology topology) {
    Map<Guid, PortId> unread = new HashMap<>();
    Deque<Guid> toFollow = new ArrayDeque<>();
    for (PortId port : new TreeSet<>(topology.keyless())) {
      Link cable = baseline.lastCable(port);
      Stream.ofNullable(cable)
          .flatMap(Link::ends)
          .map(PortId::node)
          .filter(far -> topology.node(far) == null && unread.putIfAbsent(far, port) == null)
          .forEach(toFollow::add);
    }
    for (Guid near = toFollow.poll(); near != null; near = toFollow.poll()) {
      for (PortId far : baseline.isSwitch(near) ? baseline.farEnds(near) : List.<PortId>of()) {
        if (!unread.containsKey(far.node()) && isOutOfSight(far.node(), baseline, topology)) {
          unread.put(far.node(), requireNonNull(unread.get(near)));
          toFollow.add(far.node());
        }
      }
    }
    unread.keySet().removeIf(AwaitedAdapters::isOne);
    return unread;
  }

  /** A node that should face a switch which we have read is known not to be there. */
  private static boolean isOutOfSight(Guid node, Baseline baseline, Topology topology) {
    return topology.node(node) == null
        && baseline.farEnds(node).stream().allMatch(far -> topology.port(far) == null);
  }
}
