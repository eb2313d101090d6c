package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Counts of what can be reached. A host that has never been seen is in none, nor is one with an
 * unread adapter.
 *
 * @param hostsPartial hosts that have lost some of their adapters
 */
public record Census(
    int switches,
    int adapters,
    int routers,
    int links,
    List<String> hostsUp,
    List<String> hostsPartial,
    List<String> hostsDown) {

  static Census of(
      Topology topology,
      Set<Guid> unread,
      Set<String> hosts,
      Function<String, List<Guid>> adaptersOf) {
    List<String> up = new ArrayList<>();
    List<String> partial = new ArrayList<>();
    List<String> down = new ArrayList<>();
    for (String host : hosts) {
      List<Guid> adapters = adaptersOf.apply(host);
      if (adapters.stream().allMatch(AwaitedAdapters::isOne)
          || adapters.stream().anyMatch(unread::contains)) {
        continue;
      }
      long reachable = adapters.stream().filter(topology.nodes()::containsKey).count();
      (reachable == 0 ? down : reachable < adapters.size() ? partial : up).add(host);
    }
    return new Census(
        topology.count(NodeKind.SWITCH),
        topology.count(NodeKind.HCA),
        topology.count(NodeKind.ROUTER),
        (int) topology.links().count(),
        List.copyOf(up),
        List.copyOf(partial),
        List.copyOf(down));
  }
}
