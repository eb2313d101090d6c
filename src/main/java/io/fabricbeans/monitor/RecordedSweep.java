package io.fabricbeans.monitor;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.counters.IncreaseWindow;
import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.LinkHistory;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Sweeps;
import io.fabricbeans.health.TopologyChange;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A survey, worked into the snapshot before it.
 *
 * @param downed the ports whose LinkDownedCounter grew
 */
record RecordedSweep(Snapshot before, Snapshot after, TopologyChange change, Set<PortId> downed) {

  /** How the survey came about. */
  record Sweep(Sweeps.Kind kind, Duration took, Instant endedAt, Duration pollInterval) {}

  static RecordedSweep record(Snapshot before, Survey survey, Sweep sweep) {
    Instant now = sweep.endedAt();
    TopologyChange change = TopologyChange.between(before.topology(), survey.topology());
    Inventory inventory =
        change.isEmpty()
            ? before.inventory()
            : before.inventory().next(survey.topology(), change.nodes());
    Map<PortId, Long> downed = new HashMap<>();
    survey
        .samples()
        .forEach(
            (id, sample) -> {
              PortCounters known = before.counters().get(id);
              long growth =
                  known != null && recent(known, sweep)
                      ? known.growth(Counter.LINK_DOWNED, sample)
                      : 0;
              if (growth > 0) {
                downed.put(id, growth);
              }
            });
    LinkHistory history =
        changedHistory(before, inventory, change, survey, now).downed(inventory, downed, now);
    CounterTable counters =
        before
            .counters()
            .next(
                survey.samples(), (id, known) -> recent(known, sweep) && !history.excuses(id, now));
    Snapshot after =
        new Snapshot(
            inventory,
            counters,
            history.read(upToDate(survey, history)),
            sweep.kind() == Sweeps.Kind.REFRESH
                    && survey.management().equals(before.managers().now())
                ? before.managers()
                : before.managers().next(survey.management(), now),
            before.sweeps().after(sweep.kind(), survey, sweep.took(), now),
            before.orders());
    return new RecordedSweep(before, after, change, downed.keySet());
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

  /** What grew during a long absence cannot be said to have grown in the last hour. */
  private static boolean recent(PortCounters known, Sweep sweep) {
    Duration gap = Duration.ofMillis(sweep.endedAt().toEpochMilli() - known.raw().takenAtMillis());
    return gap.compareTo(IncreaseWindow.LENGTH.plus(sweep.pollInterval())) <= 0;
  }

  boolean firstSight() {
    return before.sweeps().discoveredAt() == null;
  }
}
