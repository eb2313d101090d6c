package io.fabricbeans.monitor.sweeps;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.checks.LossySwitches;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.IncreaseWindow;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * A survey, worked into the snapshot before it.
 *
 * @param downed the ports whose LinkDownedCounter grew
 */
public record RecordedSweep(
    Snapshot before, Snapshot after, TopologyChange change, Set<PortId> downed) {

  /** How the survey came about. */
  record Sweep(Sweeps.Kind kind, Duration took, Instant endedAt, Duration pollInterval) {}

  static RecordedSweep record(Snapshot before, Survey survey, Sweep sweep) {
    Instant now = sweep.endedAt();
    TopologyChange change = TopologyChange.between(before.topology(), survey.topology());
    Inventory inventory =
        change.isEmpty()
            ? before.inventory()
            : before.inventory().next(survey.topology(), change.nodes());
    CounterTable polled = before.counters().next(survey.samples(), recentFrom(before, sweep));
    Map<PortId, Long> downed = downed(before, survey, polled, sweep);
    LinkHistory dropped =
        changedHistory(before, inventory, change, survey, now)
            .downed(inventory, downed, link -> lastRead(before, link, now), now);
    LinkHistory history = dropped.rebooted(rebooted(before, survey, dropped, downed.keySet()), now);
    Map<PortId, PortCounters> retrained = retrained(before, survey, history, sweep);
    Snapshot after =
        new Snapshot(
            AuditResult.withEarlierErrors(inventory, before.counters(), polled, survey.samples()),
            retrained.isEmpty() ? polled : polled.with(retrained),
            LossySwitches.excuse(
                history.read(upToDate(survey, history)), inventory, survey.lossy(), now),
            sweep.kind() == Sweeps.Kind.REFRESH
                    && survey.management().equals(before.managers().now())
                ? before.managers()
                : before.managers().next(survey.management(), now),
            before.sweeps().after(sweep.kind(), survey, sweep.took(), now),
            before.interventions(),
            before.physical());
    return new RecordedSweep(before, after, change, downed.keySet());
  }

  private static Map<PortId, Long> downed(
      Snapshot before, Survey survey, CounterTable polled, Sweep sweep) {
    CounterTable known = before.counters();
    Map<PortId, Long> downed = new HashMap<>();
    for (PortId id : polled.revisedAfter(known.revision())) {
      long growth = known.growth(id, Counter.LINK_DOWNED, requireNonNull(survey.samples().get(id)));
      if (growth > 0 && requireNonNull(known.takenAtMillis(id)) >= recentFrom(before, sweep)) {
        downed.put(id, growth);
      }
    }
    return downed;
  }

  /** The counters of ports whose link has changed since they were last read. */
  private static Map<PortId, PortCounters> retrained(
      Snapshot before, Survey survey, LinkHistory history, Sweep sweep) {
    Map<PortId, PortCounters> retrained = new HashMap<>();
    history
        .ports()
        .forEach(
            (id, link) -> {
              Long readAt = before.counters().takenAtMillis(id);
              boolean changed =
                  readAt != null
                      && readAt >= recentFrom(before, sweep)
                      && (link.uncounted() > 0 || link.changedAt().toEpochMilli() > readAt);
              CounterSample sample = changed ? survey.samples().get(id) : null;
              PortCounters known = sample == null ? null : before.counters().get(id);
              if (sample != null && known != null && !sample.repeats(known.raw())) {
                retrained.put(
                    id, known.next(sample, history.judged(id, known, sample, sweep.endedAt())));
              }
            });
    return retrained;
  }

  private static Instant lastRead(Snapshot before, Link link, Instant now) {
    return link.ends()
        .map(before.counters()::takenAtMillis)
        .filter(Objects::nonNull)
        .map(Instant::ofEpochMilli)
        .min(Comparator.naturalOrder())
        .orElse(now);
  }

  /**
   * The adapters' ports whose last drop was a reboot: the adapter has lost its description or its
   * counters, or does not remember the drop that its switch has counted.
   */
  private static Set<PortId> rebooted(
      Snapshot before, Survey survey, LinkHistory history, Set<PortId> downed) {
    Set<PortId> rebooted = new HashSet<>();
    history
        .ports()
        .forEach(
            (id, link) -> {
              Node node =
                  link.interruptedAt() == null || link.uncounted() == 0
                      ? null
                      : survey.topology().node(id.node());
              Port port = node == null || node.isSwitch() ? null : node.port(id.number());
              if (node == null || port == null) {
                return;
              }
              KnownNode was = before.inventory().baseline().nodes().get(id.node());
              CounterSample sample = survey.samples().get(id);
              PortCounters known = before.counters().get(id);
              boolean forgot =
                  sample != null
                      && known != null
                      && forgot(known, sample, downed.contains(port.peer()));
              if (forgot || (was != null && !was.description().equals(node.description()))) {
                rebooted.add(id);
              }
            });
    return rebooted;
  }

  private static boolean forgot(PortCounters known, CounterSample sample, boolean switchCounted) {
    return LinkHistory.trafficCleared(known, sample)
        || (switchCounted
            && sample.has(Counter.LINK_DOWNED)
            && sample.count(Counter.LINK_DOWNED) == 0);
  }

  private static LinkHistory changedHistory(
      Snapshot before, Inventory inventory, TopologyChange change, Survey survey, Instant now) {
    if (before.sweeps().discoveredAt() == null) {
      return before.history().firstSight(inventory, now);
    }
    LinkHistory history = before.history().changed(change, now);
    boolean masterArrived =
        !before.managers().hasMaster() && !survey.management().masters().isEmpty();
    return masterArrived ? history.comingUp(inventory.differences().inactive(), now) : history;
  }

  /** The ports whose samples count every drop that we saw. An image may be older than the last. */
  private static Set<PortId> upToDate(Survey survey, LinkHistory history) {
    if (survey.image() == null) {
      return survey.samples().keySet();
    }
    Set<PortId> ports = new HashSet<>(survey.samples().keySet());
    history
        .ports()
        .forEach(
            (id, known) -> {
              CounterSample sample = survey.samples().get(id);
              if (sample != null && sample.takenAtMillis() < known.changedAt().toEpochMilli()) {
                ports.remove(id);
              }
            });
    return ports;
  }

  /** What grew during a long stop of the daemon cannot be said to have grown in the last hour. */
  private static long recentFrom(Snapshot before, Sweep sweep) {
    return before.sweeps().watchedSince().toEpochMilli()
        - IncreaseWindow.LENGTH.plus(sweep.pollInterval()).toMillis();
  }

  public boolean firstSight() {
    return before.sweeps().discoveredAt() == null;
  }
}
