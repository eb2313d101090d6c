package io.fabricbeans.state;

import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapRun;
import io.fabricbeans.model.TrapTotals;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The part of a fabric's snapshot that outlives the daemon. Every part is immutable, and one that
 * has not changed since the last save is the same object.
 *
 * @param managers of which {@code working}, {@code master} and {@code masterChangedAt} are kept
 * @param traps by port, where port 0 stands for the node
 * @param savedAt when the state was as it is here, or null if that was not recorded
 * @param clockOffset what takes its times to the wall clock's, which are those that a store writes
 * @param physical of which the identities of cables and nodes, and the good supplies, are kept
 */
public record StoredFabric(
    Baseline baseline,
    CounterTable counters,
    LinkHistory history,
    Managers managers,
    Interventions interventions,
    Map<PortId, TrapTotals> traps,
    List<TrapRun> trapRuns,
    OpenFindings findings,
    @Nullable Instant savedAt,
    Duration clockOffset,
    PhysicalTable physical) {

  public static StoredFabric empty(Instant now) {
    return new StoredFabric(
        Baseline.EMPTY,
        CounterTable.EMPTY,
        LinkHistory.EMPTY,
        Managers.none(now),
        Interventions.NONE,
        Map.of(),
        List.of(),
        OpenFindings.NONE,
        null,
        Duration.ZERO,
        PhysicalTable.EMPTY);
  }

  /** This state with the wall clock's times. It is this very object unless that clock was set. */
  public StoredFabric onWallClock() {
    return shifted(clockOffset);
  }

  /**
   * This state for a daemon that starts at {@code now} by the wall clock. If that clock has been
   * set back past the last save, the stop counts as having taken no time.
   */
  public StoredFabric resumedAt(Instant now, Duration offsetNow) {
    Duration ahead =
        savedAt == null ? Duration.ZERO : Duration.between(now, savedAt.plus(clockOffset));
    return shifted(clockOffset.minus(offsetNow).minus(ahead.isNegative() ? Duration.ZERO : ahead));
  }

  private StoredFabric shifted(Duration by) {
    return by.isZero()
        ? this
        : new StoredFabric(
            baseline,
            counters.shifted(by),
            history.shifted(by),
            managers.shifted(by),
            interventions.shifted(by),
            traps,
            trapRuns.stream().map(run -> run.shifted(by)).toList(),
            findings.shifted(by),
            savedAt == null ? null : savedAt.plus(by),
            clockOffset.minus(by),
            physical);
  }
}
