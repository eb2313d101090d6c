package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * The hosts that appeared in the last minutes. Further adapters may still come up and join them
 * without an accept. This is not stored, so a restart ends that allowance.
 *
 * @param hosts by the {@linkplain HostNames#key key} of their names
 * @param unnamed when each adapter with no host was first seen, if that was in this run
 */
record Arrivals(Map<String, Arrival> hosts, Map<Guid, Instant> unnamed) {
  static final Arrivals NONE = new Arrivals(Map.of(), Map.of());

  private static final Duration TAKES = Duration.ofMinutes(15);

  /** When a host's first adapter was seen, and when it took the host's name. */
  record Arrival(Instant seen, Instant named) {}

  /**
   * Whether the adapter may join the new host. An adapter that was on the fabric long before the
   * host appeared belongs to another machine.
   */
  boolean admits(Guid adapter, String host, Baseline baseline, Instant now) {
    Arrival arrival = hosts.get(HostNames.key(host));
    return arrival != null
        && !arrival.named().plus(TAKES).isBefore(now)
        && !firstSeen(adapter, baseline, now).plus(TAKES).isBefore(arrival.seen());
  }

  /** After a sweep in which these nodes were new or changed. */
  Arrivals next(Collection<Node> changed, Inventory before, Baseline learnt, Instant now) {
    Map<String, Arrival> nextHosts = new HashMap<>(hosts);
    nextHosts.values().removeIf(each -> each.named().plus(TAKES).isBefore(now));
    Map<Guid, Instant> nextUnnamed = new HashMap<>(unnamed);
    for (Node node : changed) {
      Instant seen = firstSeen(node.guid(), before.baseline(), now);
      String host = learnt.node(node.guid()).host();
      nextUnnamed.compute(
          node.guid(), (guid, last) -> host == null && !node.isSwitch() ? seen : null);
      if (host != null
          && before.names().adaptersOf(host).stream().allMatch(AwaitedAdapters::isOne)) {
        nextHosts.merge(
            HostNames.key(host),
            new Arrival(seen, now),
            BinaryOperator.minBy(Comparator.comparing(Arrival::seen)));
      }
    }
    nextUnnamed.keySet().retainAll(learnt.nodes().keySet());
    return new Arrivals(nextHosts, nextUnnamed);
  }

  private Instant firstSeen(Guid adapter, Baseline baseline, Instant now) {
    return unnamed.getOrDefault(adapter, baseline.nodes().containsKey(adapter) ? Instant.MIN : now);
  }
}
