package io.fabricbeans.monitor;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Survey;
import io.fabricbeans.monitor.diagnostics.DiagnosticsPass;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.operations.CounterResets;
import io.fabricbeans.monitor.routing.RoutesPass;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.traps.TrapIntake;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What follows from a sweep for traps, the history, the slow passes and the automatic reset.
 *
 * @param autoResetPercent null if no counter is ever reset unasked
 */
record AroundSweeps(
    SnapshotHolder holder,
    Connection connection,
    TrapIntake traps,
    DiagnosticsPass diagnostics,
    RoutesPass routes,
    Supplier<Situation> situation,
    @Nullable Integer autoResetPercent)
    implements Sweeper.Listener {

  @Override
  public void opened(FabricSource source) throws FabricException {
    traps.subscribe(source);
    routes.opened(source);
  }

  @Override
  public void closing() {
    traps.unsubscribed();
  }

  @Override
  public void swept(Sweeps.Kind kind, RecordedSweep sweep, Survey survey, FabricSource source)
      throws FabricException {
    if (kind != Sweeps.Kind.REFRESH) {
      holder.history().polled(situation.get());
    }
    routes.swept(sweep);
    diagnostics.swept(sweep, kind != Sweeps.Kind.REFRESH);

    if (autoResetPercent != null && !connection.clearsItsOwnCounters()) {
      CounterResets.automatic(
          holder, source, CounterTable.fullerThan(autoResetPercent, survey.samples()));
    }
  }
}
