package io.fabricbeans.monitor.sweeps;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.IncreaseWindow;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.links.DropCircumstances;
import io.fabricbeans.snapshot.links.DropWitness;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistory;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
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
            : before.inventory().next(survey.topology(), change.nodes(), now);
    CounterTable polled = before.counters().next(survey.samples(), recentFrom(before, sweep));
    Map<PortId, Long> downed = downed(before, survey, polled, sweep);
    LinkHistory history = history(before, inventory, change, survey, downed, now);
    Map<PortId, PortCounters> retrained = retrained(before, inventory, survey, history, sweep);
    retrained.putAll(recabled(polled, history));
    Sweeps sweeps = before.sweeps().after(sweep.kind(), survey, sweep.took(), now);
    Snapshot after =
        new Snapshot(
            AuditResult.withEarlierErrors(inventory, before.counters(), polled, survey.samples()),
            retrained.isEmpty() ? polled : polled.with(retrained),
            history.read(id -> upToDate(before, survey, history, id)),
            sweep.kind() == Sweeps.Kind.REFRESH
                    && survey.management().equals(before.managers().now())
                ? before.managers()
                : before.managers().next(survey.management(), now),
            sweeps,
            withEnabled(before.interventions(), change, now),
            before.physical(),
            before.routing(),
            congestion(before, survey, inventory, polled, sweeps));
    return new RecordedSweep(before, after, change, downed.keySet());
  }

  private static Congestion congestion(
      Snapshot before, Survey survey, Inventory inventory, CounterTable polled, Sweeps sweeps) {
    Instant from = before.sweeps().countersAt();
    Instant to = sweeps.countersAt();
    RoutingState routing = before.routing();
    return to == null || to.equals(from)
        ? before.congestion()
        : before
            .congestion()
            .next(
                survey,
                inventory,
                polled,
                routing.outdatedSince() == null ? routing.tables() : null,
                from,
                to);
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
      Snapshot before, Inventory inventory, Survey survey, LinkHistory history, Sweep sweep) {
    Map<PortId, PortCounters> retrained = new HashMap<>();
    history
        .ports()
        .recent()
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
                    id,
                    known.next(
                        sample,
                        history.judged(id, inventory.linkAt(id), known, sample, sweep.endedAt())));
              }
            });
    return retrained;
  }

  /**
   * The counters of ports that have been given another node. Their errors, up to the first reading
   * after that, may be the former cable's.
   */
  private static Map<PortId, PortCounters> recabled(CounterTable polled, LinkHistory history) {
    Map<PortId, PortCounters> recabled = new HashMap<>();
    history
        .ports()
        .recent()
        .forEach(
            (id, port) -> {
              PortCounters counters = port.recabled() ? polled.get(id) : null;
              if (counters != null) {
                recabled.put(id, counters.withoutRecentErrors());
              }
            });
    return recabled;
  }

  private static Instant lastRead(Snapshot before, Link link, Instant now) {
    return link.ends()
        .map(before.counters()::takenAtMillis)
        .filter(Objects::nonNull)
        .map(Instant::ofEpochMilli)
        .min(Comparator.naturalOrder())
        .orElse(now);
  }

  private static LinkHistory history(
      Snapshot before,
      Inventory inventory,
      TopologyChange change,
      Survey survey,
      Map<PortId, Long> downed,
      Instant now) {
    DropWitness witness = new DropWitness(before.history(), inventory, now);
    if (before.sweeps().discoveredAt() == null) {
      witness.firstSight();
    } else {
      witness.changed(change, link -> justDisabled(before, link));
      if (!before.managers().hasMaster() && !survey.management().masters().isEmpty()) {
        witness.managerArrived();
      }
    }
    witness.recabled(change, before.inventory().baseline(), before.counters());
    witness.counted(downed, link -> lastRead(before, link, now));
    DropCircumstances circumstances = witness.circumstances();
    circumstances.adapters(
        before.inventory().baseline(), before.counters(), survey.samples(), downed.keySet());
    circumstances.lossy(survey.lossy());
    return witness.result();
  }

  /** A port stays listed as disabled even if somebody enables it with another tool. */
  private static boolean justDisabled(Snapshot before, Link link) {
    Interventions.DisabledPort entry = before.interventions().disabledOn(link);
    return entry != null && !before.since(link).isAfter(entry.at());
  }

  /** Whoever enables a port, and with whichever tool, has dealt with its being down. */
  private static Interventions withEnabled(
      Interventions before, TopologyChange change, Instant now) {
    Interventions next = before;
    for (TopologyChange.PortChange port : change.ports()) {
      next = port.wasSwitchedOn() ? next.withEnabled(port.id(), now) : next;
    }
    return next;
  }

  /**
   * Whether the port's sample was taken after the last drop that we saw. A manager's image may be
   * older than that drop, and so may a sample of a poll that paused for a refresh.
   */
  private static boolean upToDate(Snapshot before, Survey survey, LinkHistory history, PortId id) {
    CounterSample sample = survey.samples().get(id);
    PortHistory known = (survey.image() == null ? before.history() : history).of(id);
    return sample != null
        && (known == null || sample.takenAtMillis() >= known.changedAt().toEpochMilli());
  }

  /** What grew during a long stop of the daemon cannot be said to have grown in the last hour. */
  private static long recentFrom(Snapshot before, Sweep sweep) {
    return before.sweeps().watchedSince().toEpochMilli()
        - IncreaseWindow.LENGTH.plus(sweep.pollInterval()).toMillis();
  }

  /** Whether there is a master where there was none, or another than before. */
  public boolean newMaster() {
    return after.managers().hasMaster()
        && (!before.managers().hasMaster()
            || !Objects.equals(before.managers().master(), after.managers().master()));
  }

  public boolean firstSight() {
    return before.sweeps().discoveredAt() == null;
  }
}
