package io.fabricbeans.snapshot.graph;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out what depends on a link. */
public final class Cuts {
  private Cuts() {}

  /** Whether a link between switches is the only Active way from one of its ends to the other. */
  public static boolean isBridge(Topology topology, Link link) {
    Guid far = link.second().node();
    return !reached(topology, link.first().node(), far, Set.of(link)).contains(far);
  }

  /** The switches that would be parted from the largest rest of the fabric without these links. */
  public static Set<Guid> cutOff(Topology topology, Set<Link> links) {
    Set<Set<Guid>> parts = new LinkedHashSet<>();
    for (Link link : links) {
      Guid near = link.first().node();
      Guid far = link.second().node();
      boolean trunk =
          link.ends()
              .map(end -> topology.node(end.node()))
              .allMatch(node -> node != null && node.isSwitch());
      if (trunk && !reached(topology, near, far, links).contains(far)) {
        parts.add(reached(topology, near, far, links));
        parts.add(reached(topology, far, near, links));
      }
    }
    return parts.stream()
        .sorted(Comparator.comparing(part -> -part.size()))
        .skip(1)
        .flatMap(Set::stream)
        .collect(Collectors.toSet());
  }

  /** The switches that can be reached without these links. The search ends at the goal. */
  private static Set<Guid> reached(Topology topology, Guid start, Guid goal, Set<Link> without) {
    Set<Guid> reached = new HashSet<>(Set.of(start));
    Deque<Guid> frontier = new ArrayDeque<>(reached);
    while (!frontier.isEmpty() && !reached.contains(goal)) {
      for (Port port : switchLinks(topology, frontier.remove())) {
        PortId peer = requireNonNull(port.peer());
        if (!without.contains(new Link(port.id(), peer)) && reached.add(peer.node())) {
          frontier.add(peer.node());
        }
      }
    }
    return reached;
  }

  /** The ports of a node that have an Active link to a switch. */
  public static List<Port> switchLinks(Topology topology, Guid guid) {
    Node node = topology.node(guid);
    return node == null
        ? List.of()
        : node.ports().stream()
            .filter(
                port -> {
                  Node peer = port.peer() == null ? null : topology.node(port.peer().node());
                  return peer != null && peer.isSwitch() && port.link().active();
                })
            .toList();
  }
}
