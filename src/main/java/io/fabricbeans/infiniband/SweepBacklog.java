package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.Backlog;
import java.util.function.BooleanSupplier;

/** Feeds the bulk of a sweep to the scheduler, and stops when a refresh is waiting. */
final class SweepBacklog implements Backlog {
  private final FabricMap map;
  private final Explorer explorer;
  private final CounterPass counters;
  private final BooleanSupplier refreshWaiting;
  private boolean paused;

  SweepBacklog(
      FabricMap map, Explorer explorer, CounterPass counters, BooleanSupplier refreshWaiting) {
    this.map = map;
    this.explorer = explorer;
    this.counters = counters;
    this.refreshWaiting = refreshWaiting;
  }

  @Override
  public boolean advance(boolean smps, boolean others) {
    if (!paused && refreshWaiting.getAsBoolean()) {
      // What is queued may be bound for the very cable that has gone, so it is skipped, not
      // awaited.
      setPaused(true);
    }
    return !paused && ((smps && explorer.probeNext()) || (others && counters.readNext()));
  }

  /** Ends a pause, and says whether there was one. */
  boolean resume() {
    if (!paused) {
      return false;
    }
    setPaused(false);
    return true;
  }

  private void setPaused(boolean pause) {
    paused = pause;
    counters.pause(pause);
    map.origin().aside = pause;
  }
}
