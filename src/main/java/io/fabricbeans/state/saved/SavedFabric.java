package io.fabricbeans.state.saved;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Technology;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.traps.TrapAlarms;
import io.fabricbeans.traps.TrapCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that is known of one fabric at one moment, with no tie to a running daemon.
 *
 * @param situation what the checks judge, with the thresholds that were in force
 * @param clockOffset what takes the times of {@code situation} and {@code findings} to the wall
 *     clock's
 * @param events the latest, oldest first
 * @param limits what its source could not see or do, one line each
 * @param tests those of the diagnosis that saved it, if one did
 */
public record SavedFabric(
    String name,
    Technology technology,
    boolean simulated,
    Situation situation,
    Duration clockOffset,
    OpenFindings findings,
    TrapCounts traps,
    List<FabricEvent> events,
    List<String> limits,
    List<RequestRecord> requests,
    List<SavedTest> tests) {
  private static final String DEFAULT_NAME = "fabric0";
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(30);

  /**
   * A fabric as another tool's file has it, judged by the default thresholds. All readings must be
   * stamped with the file's date, or they count as stale.
   */
  public static SavedFabric read(
      FileOrigin file,
      Technology technology,
      Survey survey,
      PhysicalTable physical,
      RoutingState routing) {
    Instant now = file.date();
    CounterTable counters = CounterTable.EMPTY.next(survey.samples(), now.toEpochMilli());
    Inventory inventory = Inventory.of(survey.topology(), Baseline.EMPTY, Map.of());
    Snapshot snapshot =
        new Snapshot(
            inventory,
            counters,
            LinkHistory.EMPTY,
            Managers.none(now).next(survey.management(), now),
            Sweeps.none(now).after(Sweeps.Kind.DISCOVERY, survey, Duration.ZERO, now).from(file),
            Interventions.NONE,
            physical,
            routing,
            new Congestion(survey.ticks(), List.of()));
    SourceTraits traits = SourceTraits.usualFor(technology).withUndatedCounts();
    return new SavedFabric(
        DEFAULT_NAME,
        technology,
        false,
        new Situation(
            snapshot,
            TrapAlarms.NONE,
            List.of(),
            false,
            Thresholds.DEFAULTS.on(traits),
            POLL_INTERVAL,
            now,
            traits),
        Duration.ZERO,
        OpenFindings.NONE,
        TrapCounts.NONE,
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  public Snapshot snapshot() {
    return situation.snapshot();
  }

  /** By the wall clock. */
  public Instant date() {
    return situation.now().plus(clockOffset);
  }

  /** Its source's limits, and the notes of the file that it was read from. */
  public List<String> limitsAndNotes() {
    FileOrigin file = snapshot().sweeps().file();
    return file == null ? limits : Stream.concat(limits.stream(), file.notes().stream()).toList();
  }

  public Verdicts verdicts() {
    return new Verdicts(situation, findings, clockOffset);
  }

  /** The same fabric, under a site's thresholds and node-name-map. */
  public SavedFabric judgedBy(Thresholds thresholds, Map<Guid, String> nameMap) {
    Snapshot snapshot = snapshot();
    Snapshot named =
        nameMap.isEmpty()
            ? snapshot
            : snapshot.with(
                Inventory.of(snapshot.topology(), snapshot.inventory().baseline(), nameMap));
    Situation judged =
        new Situation(
            named,
            situation.traps(),
            situation.trapSources(),
            situation.seesPortTraps(),
            thresholds.on(situation.traits()),
            situation.pollInterval(),
            situation.now(),
            situation.traits());
    return new SavedFabric(
        name,
        technology,
        simulated,
        judged,
        clockOffset,
        findings,
        traps,
        events,
        limits,
        requests,
        tests);
  }

  public SavedFabric with(List<SavedTest> results) {
    return new SavedFabric(
        name,
        technology,
        simulated,
        situation,
        clockOffset,
        findings,
        traps,
        events,
        limits,
        requests,
        results);
  }
}
