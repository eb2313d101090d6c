package io.fabricbeans.snapshot.links;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.links.Drop.Evidence;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds evidence to drops that are already recorded: that a host restarted, or that a switch loses
 * packets.
 */
public final class DropCircumstances {
  private final LinkHistoryUpdate next;
  private final Inventory inventory;
  private final Instant now;

  DropCircumstances(LinkHistoryUpdate next, Inventory inventory, Instant now) {
    this.next = next;
    this.inventory = inventory;
    this.now = now;
  }

  /**
   * Notes the signs of a reboot on the adapters that dropped since their last reading: a new
   * description, cleared counters, or no count of a drop that their switch has counted.
   *
   * @param downed the ports whose LinkDownedCounter grew
   */
  public void adapters(
      Baseline was, CounterTable counters, Map<PortId, CounterSample> samples, Set<PortId> downed) {
    for (Link link : next.dropped()) {
      for (PortId id : List.of(link.first(), link.second())) {
        PortHistory history = next.of(id);
        Node node =
            history == null || history.uncounted() == 0
                ? null
                : inventory.topology().node(id.node());
        if (node == null || node.isSwitch()) {
          continue;
        }
        List<Drop> drops = next.dropsOf(link);
        List<Drop> unread =
            drops.subList(
                Math.max(0, drops.size() - requireNonNull(history).uncounted()), drops.size());
        KnownNode known = was.nodes().get(id.node());
        if (known != null && !known.description().equals(node.description())) {
          next.note(link, unread::contains, Evidence.NEW_DESCRIPTION);
        }
        CounterSample sample = samples.get(id);
        PortCounters last = sample == null ? null : counters.get(id);
        if (sample != null
            && last != null
            && forgot(last, sample, link.ends().anyMatch(downed::contains))) {
          next.note(link, unread::contains, Evidence.COUNTERS_CLEARED);
        }
      }
    }
  }

  /**
   * Marks the drops at these switches, which lose management packets. A subnet manager that reaches
   * other switches through them loses sight of those too, and resets their links when it finds them
   * again.
   */
  public void lossy(Set<Guid> switches) {
    Predicate<Drop> reset =
        drop -> drop.shows(Evidence.FELL_BACK) && drop.within(DropWitness.STABLE_AFTER, now);
    for (Guid guid : switches) {
      blameLoss(guid, link -> next.changedWithin(Drops.MEMORY, link), drop -> true);
      if (inventory.isSwitch(guid)) {
        for (PortId far : inventory.baseline().farEnds(guid)) {
          blameLoss(far.node(), link -> next.dropsOf(link).stream().anyMatch(reset), reset);
        }
      }
    }
  }

  /**
   * Blames the loss only if several links are unsteady. A single flapping cable can itself be why
   * packets are lost, and must still be reported.
   */
  private void blameLoss(Guid guid, Predicate<Link> isUnsteady, Predicate<Drop> which) {
    List<Link> unsteady = linksOf(guid).filter(isUnsteady).toList();
    if (unsteady.size() >= DropWitness.LINKS_TO_BLAME_A_SWITCH) {
      unsteady.forEach(link -> next.note(link, which, Evidence.LOSSY_SWITCH));
      Set<Instant> times =
          next.dropsOf(unsteady.get(0)).stream()
              .filter(which)
              .map(Drop::at)
              .collect(Collectors.toSet());
      next.note(
          LinkHistory.wholeSwitch(guid),
          drop -> drop.shows(Evidence.WHOLE_SWITCH) && times.contains(drop.at()),
          Evidence.LOSSY_SWITCH);
    }
  }

  /** Whether the port's count of data went back, as it does when its device restarts. */
  static boolean trafficCleared(PortCounters known, CounterSample sample) {
    return known.raw().has(Counter.XMIT_DATA)
        && sample.has(Counter.XMIT_DATA)
        && Long.compareUnsigned(
                sample.value(Counter.XMIT_DATA), known.raw().value(Counter.XMIT_DATA))
            < 0;
  }

  private static boolean forgot(PortCounters known, CounterSample sample, boolean switchCounted) {
    return trafficCleared(known, sample)
        || (switchCounted
            && sample.has(Counter.LINK_DOWNED)
            && sample.count(Counter.LINK_DOWNED) == 0);
  }

  /** Notes where all of several adapters went together, in the hosts on these links. */
  void wholeHosts(Set<Link> links) {
    Names names = inventory.names();
    links.stream()
        .flatMap(Link::ends)
        .map(PortId::node)
        .flatMap(guid -> Stream.ofNullable(names.host(guid)))
        .distinct()
        .map(names::adaptersOf)
        .filter(adapters -> adapters.size() > 1)
        .map(adapters -> adapters.stream().flatMap(this::linksOf).toList())
        .forEach(
            own ->
                own.forEach(
                    link ->
                        next.note(link, drop -> allDropped(own, drop.at()), Evidence.WHOLE_HOST)));
  }

  private boolean allDropped(List<Link> links, Instant at) {
    Predicate<Drop> near = drop -> Duration.between(drop.at(), at).abs().compareTo(Drop.SHORT) <= 0;
    return links.stream().allMatch(link -> next.dropsOf(link).stream().anyMatch(near));
  }

  private Stream<Link> linksOf(Guid guid) {
    return inventory.baseline().cabledPorts(guid).stream()
        .map(port -> requireNonNull(inventory.linkAt(port)));
  }
}
