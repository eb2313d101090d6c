package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides which host an adapter belongs to. Root on any host can write any name into its adapters,
 * so a description is believed only where that takes nothing from a host that is known. Otherwise
 * it stays a {@linkplain Names#claim claim} until an operator accepts it.
 */
final class HostClaims {
  private final Baseline baseline;
  private final Map<Guid, String> nameMap;
  private final BiPredicate<Guid, String> arriving;
  private final Map<String, List<Set<String>>> makeUps = new HashMap<>();
  private @Nullable Map<String, List<KnownNode>> byShortName;

  /** {@code arriving} is true of an adapter and a host that are both new, and appeared together. */
  HostClaims(Baseline baseline, Map<Guid, String> nameMap, BiPredicate<Guid, String> arriving) {
    this.baseline = baseline;
    this.nameMap = nameMap;
    this.arriving = arriving;
  }

  /** The baseline with the names that can be believed; the very same if there is no new one. */
  Baseline believed(Collection<Node> seen) {
    Map<Node, String> hosts = new LinkedHashMap<>();
    for (Node node : seen) {
      KnownNode before = baseline.nodes().get(node.guid());
      String known = before == null ? null : before.host();
      String said = KnownNode.of(node, nameMap).host();
      if (said != null && !said.equals(known) && isBelieved(node, known, said)) {
        hosts.put(node, said);
      }
    }
    return granted(baseline, hosts);
  }

  /** The same for the adapters that still have no host. The baseline must have them all. */
  Baseline reconsidered(Collection<Node> seen) {
    return believed(
        seen.stream()
            .filter(node -> !node.isSwitch() && baseline.node(node.guid()).host() == null)
            .toList());
  }

  /** The baseline with these adapters in these hosts. */
  static Baseline granted(Baseline baseline, Map<Node, String> hosts) {
    if (hosts.isEmpty()) {
      return baseline;
    }
    List<KnownNode> named = new ArrayList<>();
    hosts.forEach(
        (node, host) ->
            named.add(new KnownNode(node.guid(), node.description(), node.hardware(), host)));
    return AwaitedAdapters.arrived(baseline.withNodes(named), hosts);
  }

  private boolean isBelieved(Node node, @Nullable String known, String said) {
    if (nameMap.containsKey(node.guid())) {
      return true;
    }
    List<KnownNode> own = adaptersOf(said);
    // A stored host name may include a device name, or be just one, so it is parsed as a
    // description is.
    String proper = known == null ? null : HostNames.of(known);
    if (proper == null && own.stream().allMatch(KnownNode::awaited)) {
      return true;
    }
    List<KnownNode> inItsPlace =
        node.ports().stream()
            .flatMap(port -> Stream.ofNullable(port.peer()))
            .flatMap(
                socket ->
                    Stream.ofNullable(baseline.cableAt(socket))
                        .map(cable -> cable.otherEnd(socket)))
            .map(end -> baseline.nodes().get(end.node()))
            .filter(own::contains)
            .toList();
    if (proper != null) {
      return proper.equals(said) || inItsPlace.stream().anyMatch(KnownNode::awaited);
    }
    String device = HostNames.deviceOf(node.description());
    return arriving.test(node.guid(), said)
        || !inItsPlace.isEmpty()
        || own.stream().anyMatch(each -> isWhereItLastWas(node, each))
        || own.stream().anyMatch(each -> each.awaited() && each.device().equalsIgnoreCase(device))
        || fillsAGap(said, device, own);
  }

  /**
   * Whether the node is in the switch port where the host's adapter was last seen, even if nobody
   * accepted that the adapter was moved there.
   */
  private boolean isWhereItLastWas(Node node, KnownNode adapter) {
    return node.ports().stream()
        .flatMap(port -> Stream.ofNullable(port.peer()))
        .anyMatch(socket -> baseline.wasLastIn(adapter.guid(), socket));
  }

  /**
   * Whether the host lacks this device, although at least half of the hosts with similar names have
   * it: of those on its switches, or of all.
   */
  private boolean fillsAGap(String host, String device, List<KnownNode> own) {
    Set<String> whole = devices(own);
    if (!whole.add(device)) {
      return false;
    }
    String family = Shape.familyOf(host);
    Stream<KnownNode> beside =
        own.stream()
            .flatMap(adapter -> baseline.farEnds(adapter.guid()).stream())
            .flatMap(socket -> baseline.farEnds(socket.node()).stream())
            .map(far -> baseline.node(far.node()));
    return halfHave(whole, makeUps(family, beside))
        || halfHave(
            whole,
            makeUps.computeIfAbsent(
                family, unused -> makeUps(family, baseline.nodes().values().stream())));
  }

  /**
   * Whether at least half of the other hosts have all these devices. The list also holds the host
   * that lacks one.
   */
  private static boolean halfHave(Set<String> devices, List<Set<String>> makeUps) {
    long having = makeUps.stream().filter(each -> each.containsAll(devices)).count();
    return having > 0 && 2 * having >= makeUps.size() - 1;
  }

  /** The devices of each host of this family that has one of these nodes. */
  private List<Set<String>> makeUps(String family, Stream<KnownNode> nodes) {
    return nodes
        .flatMap(node -> Stream.ofNullable(node.host()))
        .distinct()
        .filter(host -> Shape.familyOf(host).equals(family))
        .map(host -> devices(adaptersOf(host)))
        .toList();
  }

  private static Set<String> devices(List<KnownNode> adapters) {
    return adapters.stream().map(KnownNode::device).collect(Collectors.toCollection(HashSet::new));
  }

  private List<KnownNode> adaptersOf(String host) {
    if (byShortName == null) {
      byShortName =
          baseline.nodes().values().stream()
              .filter(node -> node.host() != null)
              .collect(Collectors.groupingBy(node -> HostNames.key(requireNonNull(node.host()))));
    }
    return byShortName.getOrDefault(HostNames.key(host), List.of()).stream()
        .filter(node -> HostNames.same(host, node.host()))
        .toList();
  }
}
