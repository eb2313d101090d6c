package io.fabricbeans.snapshot.graph;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out what depends on a link. */
public final class Cuts {
  private Cuts() {}

  /** Whether a link between switches is the only Active way from one of its ends to the other. */
  public static boolean isBridge(Topology topology, Link link) {
    Set<Guid> reached = new HashSet<>(Set.of(link.first().node()));
    Deque<Guid> frontier = new ArrayDeque<>(reached);
    while (!frontier.isEmpty()) {
      for (Port port : switchLinks(topology, frontier.remove())) {
        PortId peer = requireNonNull(port.peer());
        if (!new Link(port.id(), peer).equals(link) && reached.add(peer.node())) {
          frontier.add(peer.node());
        }
      }
    }
    return !reached.contains(link.second().node());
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
