package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
  private final Predicate<String> arriving;
  private @Nullable Map<String, List<KnownNode>> byShortName;

  /** {@code arriving} holds of the hosts that are so new that their adapters may still come up. */
  HostClaims(Baseline baseline, Map<Guid, String> nameMap, Predicate<String> arriving) {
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
    // A stored host may hold a device, or be one, and is then read as a description is.
    String proper = known == null ? null : HostNames.of(known);
    if (proper != null) {
      return proper.equals(said) || inItsPlace.stream().anyMatch(KnownNode::awaited);
    }
    String device = HostNames.deviceOf(node.description());
    return own.stream().allMatch(KnownNode::awaited)
        || arriving.test(said)
        || !inItsPlace.isEmpty()
        || own.stream().anyMatch(each -> each.awaited() && each.device().equalsIgnoreCase(device))
        || fillsAGap(node, device, own);
  }

  /** Whether the host lacks this device, and most hosts on its switch are cabled as it would be. */
  private boolean fillsAGap(Node node, String device, List<KnownNode> own) {
    PortId socket =
        node.ports().stream()
            .flatMap(port -> Stream.ofNullable(port.peer()))
            .findFirst()
            .orElse(null);
    if (socket == null || own.stream().anyMatch(each -> each.device().equals(device))) {
      return false;
    }
    Set<Map.Entry<String, Guid>> whole = cabling(own);
    whole.add(Map.entry(device, socket.node()));
    List<String> beside =
        baseline.farEnds(socket.node()).stream()
            .flatMap(
                far -> Stream.ofNullable(requireNonNull(baseline.nodes().get(far.node())).host()))
            .distinct()
            .toList();
    return 2 * beside.stream().filter(host -> cabling(adaptersOf(host)).containsAll(whole)).count()
        > beside.size();
  }

  /** Each device with the switch that it is cabled to. */
  private Set<Map.Entry<String, Guid>> cabling(List<KnownNode> adapters) {
    return adapters.stream()
        .flatMap(
            each ->
                baseline.farEnds(each.guid()).stream()
                    .map(far -> Map.entry(each.device(), far.node())))
        .collect(Collectors.toCollection(HashSet::new));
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
