package io.fabricbeans.model.planes;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What is amiss with the planes of a folded topology, besides single planes that are dead or slow.
 *
 * @param lostChips the planes whose chip each switch lacks
 * @param astray ports whose planes lead to different places, one for each cable
 * @param unread planes of which nothing could be reached
 * @param unfolded switches that have planes, but of which it is not known how
 * @param anyPlanes whether the fabric has planes at all
 */
public record PlaneFaults(
    SortedMap<Guid, SortedSet<Integer>> lostChips,
    List<Port> astray,
    SortedSet<Integer> unread,
    List<Guid> unfolded,
    boolean anyPlanes) {

  public static PlaneFaults of(Topology topology) {
    List<Node> switches =
        topology.nodes().values().stream().filter(node -> node.hardware().hasPlanes()).toList();
    PlaneFaults found =
        new PlaneFaults(
            new TreeMap<>(),
            new ArrayList<>(),
            new TreeSet<>(),
            new ArrayList<>(),
            !switches.isEmpty());
    if (found.anyPlanes) {
      topology.ports().forEach(found::examine);
      switches.stream()
          .filter(PlaneFaults::showsSinglePlanes)
          .forEach(node -> found.unfolded.add(node.guid()));
    }
    return found;
  }

  private void examine(Port port) {
    for (Plane plane : port.link().planesThat(each -> each.condition() != Plane.Condition.ACTIVE)) {
      if (plane.condition() == Plane.Condition.NO_CHIP) {
        lostChips.computeIfAbsent(port.id().node(), unused -> new TreeSet<>()).add(plane.number());
      } else if (plane.condition() == Plane.Condition.UNREAD) {
        unread.add(plane.number());
      }
    }
    if (port.peer() != null
        && port.id().compareTo(port.peer()) < 0
        && !port.link().planesThat(each -> each.condition() == Plane.Condition.ASTRAY).isEmpty()) {
      astray.add(port);
    }
  }

  /** Whether none of its links has planes, although some look like one. */
  private static boolean showsSinglePlanes(Node node) {
    List<LinkStatus> links =
        node.ports().stream().filter(port -> port.peer() != null).map(Port::link).toList();
    return links.stream().allMatch(link -> link.planes() == null)
        && links.stream().anyMatch(link -> new LinkRate(Width.X1, Speed.XDR).equals(link.rate()));
  }
}
