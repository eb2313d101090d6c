package io.fabricbeans.snapshot.links;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When links changed, and each time that one went down in the last hour, from both state changes
 * and LinkDownedCounter. Port 0 stands for a whole node, which is linked while it can be reached,
 * and the drops of a whole switch are those of the link from its port 0 to itself.
 *
 * @param drops oldest first, and no list is empty
 */
public record LinkHistory(PortHistories ports, Map<Link, List<Drop>> drops) {
  public static final LinkHistory EMPTY = new LinkHistory(new PortHistories(Map.of()), Map.of());

  /** The most that one retraining plausibly adds to SymbolErrorCounter, and to any other error. */
  private static final long RETRAINING_SYMBOL_ERRORS = 1000;

  private static final long RETRAINING_ERRORS = 100;

  public @Nullable PortHistory of(PortId port) {
    return ports.get(port);
  }

  /** How often the link in this port went down while we watched. */
  public long dropCount(PortId port) {
    PortHistory history = ports.get(port);
    return history == null ? 0 : history.dropCount();
  }

  /** There are none of a port that has no link. */
  public Drops dropsOf(@Nullable Link link, Instant now) {
    return new Drops(link == null ? List.of() : drops.getOrDefault(link, List.of()), now);
  }

  /** When the link last went down, for whatever cause, if that is remembered. */
  public @Nullable Instant lastDropAt(@Nullable Link link) {
    List<Drop> all = link == null ? null : drops.get(link);
    return all == null ? null : all.get(all.size() - 1).at();
  }

  public Drops dropsOfSwitch(Guid guid, Instant now) {
    return dropsOf(wholeSwitch(guid), now);
  }

  /** The links that have dropped lately, and still are where they were or should be. */
  public Stream<Link> droppedLinks(Inventory inventory) {
    return drops.keySet().stream()
        .filter(link -> link.ends().map(inventory::linkAt).anyMatch(link::equals));
  }

  /** The switches that went away or restarted lately. */
  public Stream<Guid> droppedSwitches() {
    return drops.keySet().stream().map(Link::first).filter(PortId::isNode).map(PortId::node);
  }

  /**
   * Which counters' growth from {@code known} to {@code sample} counts against a port of this link.
   * An innocent retraining excuses the discards and waits that it causes, and as many errors as it
   * plausibly makes. Ask before {@link #read}.
   */
  public Predicate<Counter> judged(
      PortId port, @Nullable Link link, PortCounters known, CounterSample sample, Instant now) {
    PortHistory history = ports.get(port);
    if (history == null) {
      return counter -> true;
    }
    // Where both ends lost power while out of reach, neither has counted the drop.
    boolean restarted =
        history.changedAt().toEpochMilli() > known.raw().takenAtMillis()
            && DropCircumstances.trafficCleared(known, sample);
    if (!restarted && !(history.uncounted() > 0 && dropsOf(link, now).retrainedInnocently())) {
      return counter -> true;
    }
    return counter ->
        !counter.congestion()
            && Long.compareUnsigned(
                    known.growth(counter, sample),
                    counter == Counter.SYMBOL_ERRORS ? RETRAINING_SYMBOL_ERRORS : RETRAINING_ERRORS)
                > 0;
  }

  /** Notes that the counters of such ports now show every drop so far. */
  public LinkHistory read(Predicate<PortId> read) {
    Map<PortId, PortHistory> counted = new HashMap<>();
    ports
        .recent()
        .forEach(
            (id, history) -> {
              if (history.awaitsReading() && history.linked() && read.test(id)) {
                counted.put(id, history.counted());
              }
            });
    return new LinkHistory(ports.with(counted), drops);
  }

  /** The same history, with every time moved. */
  public LinkHistory shifted(Duration by) {
    Map<PortId, PortHistory> nextPorts = ports.all();
    nextPorts.replaceAll((id, history) -> history.shifted(by));
    Map<Link, List<Drop>> nextDrops = new HashMap<>(drops);
    nextDrops.replaceAll((link, all) -> all.stream().map(drop -> drop.shifted(by)).toList());
    return new LinkHistory(new PortHistories(nextPorts), nextDrops);
  }

  public LinkHistory retain(Predicate<Guid> nodes) {
    Map<PortId, PortHistory> next = ports.all();
    next.keySet().removeIf(port -> !nodes.test(port.node()));
    return new LinkHistory(new PortHistories(next), drops).pardon(port -> !nodes.test(port.node()));
  }

  /** Forgets the recent drops of the links in such ports. */
  public LinkHistory pardon(Predicate<PortId> pardoned) {
    Map<Link, List<Drop>> next = new HashMap<>(drops);
    next.keySet().removeIf(link -> link.ends().anyMatch(pardoned));
    return new LinkHistory(ports, next);
  }

  static Link wholeSwitch(Guid guid) {
    return new Link(PortId.ofNode(guid), PortId.ofNode(guid));
  }
}
