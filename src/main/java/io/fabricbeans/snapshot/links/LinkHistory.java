package io.fabricbeans.snapshot.links;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * When links changed and how often they went down, from both state changes and LinkDownedCounter.
 * Ports to which nothing has happened have no entry. Port 0 stands for a whole node, which is
 * linked while it can be reached.
 */
public record LinkHistory(Map<PortId, PortHistory> ports) {
  public static final LinkHistory EMPTY = new LinkHistory(Map.of());

  /** The most that one retraining plausibly adds to SymbolErrorCounter, and to any other error. */
  private static final long RETRAINING_SYMBOL_ERRORS = 1000;

  private static final long RETRAINING_ERRORS = 100;

  public LinkHistory {
    ports = Collections.unmodifiableMap(ports);
  }

  public @Nullable PortHistory of(PortId port) {
    return ports.get(port);
  }

  public boolean flapping(PortId port, Instant now) {
    PortHistory history = ports.get(port);
    return history != null && history.flapping(now);
  }

  /** Whether the port's new errors came with an innocent retraining. Ask before {@link #read}. */
  public boolean excuses(PortId port, Instant now) {
    PortHistory history = ports.get(port);
    return history != null && history.retrainedInnocently(now);
  }

  /**
   * Which counters' growth from {@code known} to {@code sample} counts against the port. An
   * innocent retraining excuses the discards and waits that it causes, and as many errors as it
   * plausibly makes. Ask before {@link #read}.
   */
  public Predicate<Counter> judged(
      PortId port, PortCounters known, CounterSample sample, Instant now) {
    PortHistory history = ports.get(port);
    // Where both ends lost power while out of reach, neither has counted the drop.
    boolean restarted =
        history != null
            && history.changedAt().toEpochMilli() > known.raw().takenAtMillis()
            && trafficCleared(known, sample);
    if (!restarted && !excuses(port, now)) {
      return counter -> true;
    }
    return counter ->
        !counter.congestion()
            && Long.compareUnsigned(
                    known.growth(counter, sample),
                    counter == Counter.SYMBOL_ERRORS ? RETRAINING_SYMBOL_ERRORS : RETRAINING_ERRORS)
                > 0;
  }

  /** Whether the port's count of data went back, as it does when its device restarts. */
  public static boolean trafficCleared(PortCounters known, CounterSample sample) {
    return known.raw().has(Counter.XMIT_DATA)
        && sample.has(Counter.XMIT_DATA)
        && Long.compareUnsigned(
                sample.value(Counter.XMIT_DATA), known.raw().value(Counter.XMIT_DATA))
            < 0;
  }

  /** At the first discovery: notes what is missing, and what changed while we were stopped. */
  public LinkHistory firstSight(Inventory inventory, Instant now) {
    List<Link> inactive = inventory.differences().inactive();
    // With most links short of Active the manager is still bringing the subnet up.
    boolean starting = inactive.size() * 2 > inventory.census().links();
    LinkHistoryUpdate next = new LinkHistoryUpdate(starting ? comingUp(inactive, now) : this, now);
    Topology topology = inventory.topology();
    for (Guid guid : inventory.baseline().nodes().keySet()) {
      next.seen(PortId.ofNode(guid), topology.node(guid) != null);
      for (PortId id : inventory.baseline().cabledPorts(guid)) {
        Port port = topology.port(id);
        next.seen(id, port != null && port.peer() != null);
      }
    }
    return next.result();
  }

  /** Starts the grace period of these links, which a manager is only now getting to. */
  public LinkHistory comingUp(List<Link> links, Instant now) {
    LinkHistoryUpdate next = new LinkHistoryUpdate(this, now);
    links.stream().flatMap(Link::ends).forEach(id -> next.change(id, true));
    return next.result();
  }

  /** Takes in what a sweep saw change. */
  public LinkHistory changed(TopologyChange change, Instant now) {
    if (change.isEmpty()) {
      return this;
    }
    LinkHistoryUpdate next = new LinkHistoryUpdate(this, now);
    next.observed(change);
    return next.result();
  }

  /**
   * Takes in by how much LinkDownedCounter grew, less the drops that were seen as they happened.
   */
  public LinkHistory downed(Inventory inventory, Map<PortId, Long> downed, Instant now) {
    return downed(inventory, downed, link -> now, now);
  }

  /** The same, given when each link's counters were read before. */
  public LinkHistory downed(
      Inventory inventory,
      Map<PortId, Long> downed,
      Function<Link, Instant> lastRead,
      Instant now) {
    Map<Link, Long> unseen = new HashMap<>();
    downed.forEach(
        (id, growth) -> {
          Link link = inventory.linkAt(id);
          PortHistory known = ports.get(id);
          long times = growth - (known == null ? 0 : known.uncounted());
          if (link != null && times > 0) {
            unseen.merge(link, times, Math::max);
          }
        });
    if (unseen.isEmpty()) {
      return this;
    }
    LinkHistoryUpdate next = new LinkHistoryUpdate(this, now);
    next.counted(inventory.topology(), unseen, lastRead);
    return next.result();
  }

  /** Takes the short drops of these adapters' ports for the reboots that they turn out to be. */
  public LinkHistory rebooted(Set<PortId> adapterPorts, Instant now) {
    if (adapterPorts.isEmpty()) {
      return this;
    }
    LinkHistoryUpdate next = new LinkHistoryUpdate(this, now);
    next.rebooted(adapterPorts);
    return next.result();
  }

  /** Notes that the counters of these ports now show every drop so far. */
  public LinkHistory read(Set<PortId> read) {
    Map<PortId, PortHistory> settled = new HashMap<>();
    ports.forEach(
        (id, history) -> {
          if (history.uncounted() > 0 && history.linked() && read.contains(id)) {
            settled.put(id, history.counted());
          }
        });
    if (settled.isEmpty()) {
      return this;
    }
    ports.forEach(settled::putIfAbsent);
    return new LinkHistory(settled);
  }

  /** The same history, with every time moved. */
  public LinkHistory shifted(Duration by) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    next.replaceAll((id, history) -> history.shifted(by));
    return new LinkHistory(next);
  }

  public LinkHistory retain(Predicate<Guid> nodes) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    next.keySet().removeIf(port -> !nodes.test(port.node()));
    return new LinkHistory(next);
  }

  /** Stops holding their recent drops against these ports. */
  public LinkHistory pardon(Set<PortId> pardoned) {
    Map<PortId, PortHistory> next = new HashMap<>(ports);
    pardoned.forEach(id -> next.computeIfPresent(id, (unused, history) -> history.pardoned()));
    return new LinkHistory(next);
  }

  /** How often the link in this port went down while we watched. */
  public long dropCount(PortId port) {
    PortHistory history = ports.get(port);
    return history == null ? 0 : history.dropCount();
  }
}
