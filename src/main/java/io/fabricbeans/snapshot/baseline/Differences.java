package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a topology falls short of its baseline.
 *
 * @param missing nodes that cannot be reached
 * @param unread nodes that were not looked for, each with the keyless port that hides it
 * @param awaited adapters that a sheet lists, and that have not been seen yet
 * @param down cables without link, whose two nodes can both be reached
 * @param moved links that run where the baseline has another cable
 * @param degraded links that run below their expected rate
 * @param belowSupported other links that run below what both ends support, and were not accepted
 * @param inactive links that are up, but not Active at both ends
 * @param sharedLids groups of ports that answer to the same LID
 */
public record Differences(
    List<Guid> missing,
    Map<Guid, PortId> unread,
    List<Guid> awaited,
    List<Link> down,
    List<Link> moved,
    List<Link> degraded,
    List<Link> belowSupported,
    List<Link> inactive,
    SortedMap<Integer, Set<PortId>> sharedLids) {

  static Differences between(Baseline baseline, Topology topology) {
    Map<Guid, PortId> unread = UnreadNodes.of(baseline, topology);
    List<Guid> absent =
        baseline.nodes().keySet().stream()
            .filter(guid -> topology.node(guid) == null && !unread.containsKey(guid))
            .sorted()
            .toList();
    Differences found =
        new Differences(
            absent.stream().filter(guid -> !AwaitedAdapters.isOne(guid)).toList(),
            unread,
            absent.stream().filter(AwaitedAdapters::isOne).toList(),
            baseline
                .cables()
                .map(Cable::link)
                .filter(link -> isDown(link, topology))
                .sorted()
                .toList(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            sharedLids(topology));
    topology
        .ports()
        .forEach(
            port -> {
              PortId peer = port.peer();
              if (peer != null && port.id().compareTo(peer) < 0) {
                found.examine(baseline, topology, port, requireNonNull(topology.port(peer)));
              }
            });
    return found;
  }

  /** With those of these cables that are down, although the baseline lacks them. */
  Differences alsoExpecting(List<Link> cables, Topology topology) {
    List<Link> all =
        Stream.concat(down.stream(), cables.stream().filter(link -> isDown(link, topology)))
            .sorted()
            .toList();
    return new Differences(
        missing, unread, awaited, all, moved, degraded, belowSupported, inactive, sharedLids);
  }

  /**
   * The cables between switches that were moved and have since gone down. {@link #down} lacks them
   * if their ports in the baseline now hold other cables.
   */
  List<Link> movedAndDown(Baseline baseline, Topology topology) {
    Set<PortId> told = down.stream().flatMap(Link::ends).collect(Collectors.toSet());
    return baseline.remarks().lastPeers().keySet().stream()
        .filter(port -> baseline.cableAt(port) != null)
        .flatMap(port -> Stream.ofNullable(baseline.lastCable(port)))
        .filter(
            link ->
                link.ends().allMatch(end -> baseline.isSwitch(end.node()) && !told.contains(end)))
        .filter(link -> isDown(link, topology))
        .distinct()
        .sorted()
        .toList();
  }

  private void examine(Baseline baseline, Topology topology, Port port, Port peer) {
    Link link = new Link(port.id(), peer.id());
    Cable cable = baseline.cableAt(port.id());
    if (cable == null || !cable.link().equals(link)) {
      moved.add(link);
    }
    LinkRate rate = port.link().rate();
    if (Rates.below(rate, ExpectedRate.of(baseline, topology, port, peer))) {
      degraded.add(link);
    } else if ((cable == null || cable.accepted() == null)
        && Rates.below(rate, port.link().supported().bestWith(peer.link().supported()))) {
      belowSupported.add(link);
    }
    if (!port.link().active() || !peer.link().active()) {
      inactive.add(link);
    }
  }

  private static boolean isDown(Link link, Topology topology) {
    return isFree(link.first(), topology) && isFree(link.second(), topology);
  }

  private static boolean isFree(PortId id, Topology topology) {
    Node node = topology.node(id.node());
    Port port = node == null ? null : node.port(id.number());
    return node != null
        && (port == null || (port.peer() == null && !topology.keyless().contains(id)));
  }

  private static SortedMap<Integer, Set<PortId>> sharedLids(Topology topology) {
    Map<Integer, PortId> owners = new HashMap<>();
    SortedMap<Integer, Set<PortId>> shared = new TreeMap<>();
    for (Node node : topology.nodes().values()) {
      for (Port port : node.isSwitch() ? node.ports().subList(0, 1) : node.ports()) {
        Lid lid = port.address().lid();
        // A port that is not Active may still hold a LID from an earlier subnet manager.
        if (lid == null || !(node.isSwitch() || port.link().active())) {
          continue;
        }
        PortId id = node.isSwitch() ? PortId.ofNode(node.guid()) : port.id();
        for (int value = lid.value(); value < lid.value() + (1 << port.address().lmc()); value++) {
          PortId owner = owners.putIfAbsent(value, id);
          if (owner != null && !(owner.node().equals(id.node()) && facesPlanes(port, topology))) {
            shared.computeIfAbsent(value, unused -> new TreeSet<>(Set.of(owner))).add(id);
            break;
          }
        }
      }
    }
    return shared;
  }

  /** Ports that were not folded into one may still be planes, which share their LID. */
  private static boolean facesPlanes(Port port, Topology topology) {
    Node far = port.peer() == null ? null : topology.node(port.peer().node());
    return far != null && far.hardware().hasPlanes();
  }
}
