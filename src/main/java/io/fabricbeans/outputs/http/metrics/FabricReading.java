package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TrapTotals;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fabric as it stood when the scrape began. */
record FabricReading(
    FabricMonitor monitor, Verdicts verdicts, Map<PortId, TrapTotals> traps, Labels labels) {
  static FabricReading of(FabricMonitor monitor) {
    return new FabricReading(
        monitor,
        monitor.verdicts(),
        monitor.traps().ledger().totals(),
        Labels.of("fabric", monitor.name()));
  }

  /** Prometheus stamps each sample with the time of the scrape, so old data would pass for new. */
  boolean current() {
    return situation().doubt() == null;
  }

  Situation situation() {
    return verdicts.situation();
  }

  Snapshot snapshot() {
    return situation().snapshot();
  }

  /** Those of a node's series. */
  Labels labels(Guid node) {
    return labels
        .add("guid", node.toString())
        .add("node", Text.oneLine(snapshot().names().name(node)));
  }

  Sweeps sweeps() {
    return snapshot().sweeps();
  }

  /** Null while no source can see the traps that name a port. */
  @Nullable Long trapCount(PortId port) {
    TrapTotals totals = traps.get(port);
    long count = totals == null ? 0 : totals.count();
    return situation().seesPortTraps() ? count : null;
  }

  @Nullable Double secondsSince(@Nullable Instant then) {
    return then == null
        ? null
        : Math.max(0, Duration.between(then, monitor.now()).toMillis()) / 1e3;
  }
}
