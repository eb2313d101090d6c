package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The newcomers that stand where missing nodes stood.
 *
 * @param successors each such missing node, with the one in its place
 * @param heirs those of them that are the same thing anew, and not another host's adapter
 * @param links the moved links that lead to those newcomers
 */
public record Replacements(Map<Guid, Guid> successors, Map<Guid, Guid> heirs, Set<Link> links) {
  static Replacements of(Baseline baseline, Topology topology, Differences differences) {
    Map<Guid, Guid> successors = new HashMap<>();
    Set<Link> links = new HashSet<>();
    for (Link link : differences.moved()) {
      if (explainedByReplacement(baseline, topology, link, successors)) {
        links.add(link);
      }
    }
    // An adapter can be one host's replacement, and stand in another's port too.
    for (Link link : differences.moved()) {
      if (explainedBySpare(baseline, topology, link, successors)) {
        links.add(link);
      }
    }
    Map.copyOf(successors)
        .forEach((old, successor) -> addAdapters(baseline, topology, old, successor, successors));
    for (Guid gone : differences.missing()) {
      baseline.twinsOfSpare(gone).stream()
          .filter(topology.nodes()::containsKey)
          .findFirst()
          .ifPresent(twin -> successors.put(gone, twin));
    }
    Map<Guid, Guid> heirs = new HashMap<>(successors);
    heirs.entrySet().removeIf(each -> !isHeir(baseline, each.getKey(), each.getValue()));
    return new Replacements(successors, heirs, links);
  }

  /**
   * A new adapter on a replaced switch shows no moved cable, so it is matched to the old adapter by
   * the number of its switch port.
   */
  private static void addAdapters(
      Baseline baseline, Topology topology, Guid old, Guid successor, Map<Guid, Guid> successors) {
    for (PortId socket : baseline.isSwitch(old) ? baseline.cabledPorts(old) : List.<PortId>of()) {
      KnownNode gone = baseline.node(baseline.expectedPeer(socket).node());
      PortId there = topology.peerAt(new PortId(successor, socket.number()));
      if (there != null
          && topology.node(gone.guid()) == null
          && !gone.isSwitch()
          && !gone.aggregationNode()
          && !baseline.isSwitch(there.node())
          && !areSiblings(baseline, gone.guid(), there.node())
          && baseline.farEnds(there.node()).stream()
              .allMatch(far -> far.node().equals(successor))) {
        successors.putIfAbsent(gone.guid(), there.node());
      }
    }
  }

  /**
   * Whether the successor is the same thing anew, and not another host's adapter. An adapter that
   * has no name yet is taken to belong to the old one's host.
   */
  private static boolean isHeir(Baseline baseline, Guid old, Guid successor) {
    String host = baseline.node(old).host();
    KnownNode heir = baseline.node(successor);
    if (host == null || heir.host() != null) {
      return host == null || HostNames.same(host, heir.host());
    }
    String claimed = HostNames.of(heir.description());
    return claimed != null ? HostNames.same(host, claimed) : !AwaitedAdapters.isOne(old);
  }

  /** The baseline, in which the selected heirs have the host and the rack of what they replace. */
  public Baseline inherited(Baseline baseline, Selection selection) {
    List<KnownNode> named = new ArrayList<>();
    Map<Guid, Location> places = new HashMap<>();
    heirs.forEach(
        (old, guid) -> {
          KnownNode heir = baseline.node(guid);
          if (Stream.concat(baseline.cabledPorts(old).stream(), baseline.farEnds(old).stream())
              .anyMatch(selection::covers)) {
            if (heir.host() == null) {
              named.add(heir.inHost(baseline.node(old).host()));
            }
            Stream.ofNullable(baseline.remarks().locations().get(old))
                .forEach(place -> places.put(guid, place));
          }
        });
    places.keySet().removeAll(baseline.remarks().locations().keySet());
    return heirs.isEmpty()
        ? baseline
        : baseline.withNodes(named).with(baseline.remarks().located(places));
  }

  /** The cables of replaced switches that are down, each in the same port of the new switch. */
  List<Link> downAtHeirs(Baseline baseline, Topology topology) {
    List<Link> links = new ArrayList<>();
    heirs.forEach(
        (old, heir) -> {
          for (PortId socket : baseline.cabledPorts(old)) {
            PortId far = baseline.expectedPeer(socket);
            Port there = topology.port(new PortId(heir, socket.number()));
            if (baseline.isSwitch(old)
                && there != null
                && there.peer() == null
                && baseline.cableAt(there.id()) == null
                && topology.peerAt(far) == null
                && !successors.containsKey(far.node())) {
              links.add(new Link(there.id(), far));
            }
          }
        });
    return links.stream().sorted().toList();
  }

  /** The same cable, with each end at a replaced switch in the same port of the new switch. */
  public Link handedOver(Link link, Baseline baseline) {
    List<PortId> ends =
        link.ends()
            .map(
                end ->
                    baseline.isSwitch(end.node())
                        ? new PortId(heirs.getOrDefault(end.node(), end.node()), end.number())
                        : end)
            .toList();
    return new Link(ends.get(0), ends.get(1));
  }

  /**
   * Whether a moved link has moved only because a node was replaced. That is not so if the link is
   * in another port of the new switch than it was of the old one.
   */
  public boolean explains(Link link, Baseline baseline) {
    return links.contains(link)
        && link.ends()
            .filter(end -> baseline.cableAt(end) != null)
            .noneMatch(
                end -> {
                  PortId was = baseline.expectedPeer(end);
                  return baseline.isSwitch(was.node())
                      && was.number() != link.otherEnd(end).number();
                });
  }

  /** Whether a missing node was replaced, or is the SHARP node inside a switch that was. */
  public boolean explains(Inventory inventory, Guid missing) {
    return successors.containsKey(missing)
        || (inventory.baseline().node(missing).aggregationNode()
            && inventory.baseline().farEnds(missing).stream()
                .anyMatch(far -> successors.containsKey(far.node())));
  }

  /** This port, and the port of the same number on any node that its node has replaced. */
  public Stream<PortId> withPredecessors(PortId port) {
    return Stream.concat(
        Stream.of(port),
        heirs.entrySet().stream()
            .filter(each -> each.getValue().equals(port.node()))
            .map(each -> new PortId(each.getKey(), port.number())));
  }

  /** The selection, with both nodes of each replacement that it has one of. */
  public Selection completed(Selection selection) {
    Set<Guid> nodes = new HashSet<>(selection.nodes());
    successors.forEach(
        (old, successor) -> {
          if (selection.nodes().contains(old) || selection.nodes().contains(successor)) {
            nodes.addAll(List.of(old, successor));
          }
        });
    return new Selection(selection.all(), nodes, selection.ports());
  }

  /**
   * Whether one end is a newcomer that stands where a missing node stood; if so, notes the pair.
   */
  private static boolean explainedByReplacement(
      Baseline baseline, Topology topology, Link link, Map<Guid, Guid> successors) {
    for (PortId end : link.ends().toList()) {
      PortId far = link.otherEnd(end);
      Cable expected = baseline.cableAt(end);
      if (expected != null && baseline.cableAt(far) == null) {
        Guid old = expected.otherEnd(end).node();
        if (topology.node(old) == null
            && baseline.isSwitch(old) == baseline.isSwitch(far.node())
            && !areSiblings(baseline, old, far.node())
            && (isNewcomer(baseline, far.node())
                || tookOver(baseline, topology, old, far.node()))) {
          successors.put(old, far.node());
          return true;
        }
      }
    }
    return false;
  }

  /** Whether these are two devices of one host, as {@code mlx5_0} and {@code mlx5_1} are. */
  private static boolean areSiblings(Baseline baseline, Guid old, Guid newcomer) {
    String one = baseline.node(old).device();
    String other = baseline.node(newcomer).device();
    return !one.equalsIgnoreCase(other)
        && stem(one).equalsIgnoreCase(stem(other))
        && baseline.node(old).host() != null
        && isHeir(baseline, old, newcomer);
  }

  private static String stem(String device) {
    return device.replaceFirst("\\d+$", "");
  }

  /** Whether a replacement has since been moved to a free port; if so, notes the pair. */
  private static boolean explainedBySpare(
      Baseline baseline, Topology topology, Link link, Map<Guid, Guid> successors) {
    for (PortId end : link.ends().toList()) {
      for (Guid twin : baseline.twinsOfSpare(end.node())) {
        if (topology.node(twin) == null && !baseline.cabledPorts(twin).isEmpty()) {
          successors.put(twin, end.node());
          return link.ends().allMatch(each -> baseline.cableAt(each) == null);
        }
      }
    }
    return false;
  }

  /**
   * Whether a node is new. The baseline then has no cable from it to a switch, though it may have
   * cables to adapters that came with it.
   */
  private static boolean isNewcomer(Baseline baseline, Guid guid) {
    return baseline.farEnds(guid).stream().noneMatch(far -> baseline.isSwitch(far.node()));
  }

  /**
   * Whether a switch has taken over each cable between a missing switch and the reachable ones, in
   * the same ports. This still shows a replacement after some of the new switch's cables have
   * joined the baseline.
   */
  private static boolean tookOver(Baseline baseline, Topology topology, Guid old, Guid successor) {
    List<PortId> trunks =
        baseline.farEnds(old).stream()
            .filter(far -> baseline.isSwitch(far.node()) && topology.node(far.node()) != null)
            .toList();
    return baseline.isSwitch(old)
        && !trunks.isEmpty()
        && trunks.stream()
            .allMatch(
                far ->
                    new PortId(successor, baseline.expectedPeer(far).number())
                        .equals(topology.peerAt(far)));
  }
}
