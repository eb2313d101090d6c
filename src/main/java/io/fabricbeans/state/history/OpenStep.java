package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The step that is not over yet: the totals at its start, from which each port's mean follows. */
final class OpenStep {
  private final CounterTable start;
  private final Instant began;

  OpenStep(Situation first) {
    this.start = first.snapshot().counters();
    this.began = first.now().truncatedTo(ChronoUnit.MILLIS);
  }

  /** By the steady clock. */
  Instant began() {
    return began;
  }

  /**
   * The mean up to the last poll; NaN if the port was not read then and now, or was reset or full.
   */
  double mean(Situation now, PortId port, Measure measure) {
    Counter counter = measure.counter();
    if (counter == null) {
      return measure.bitErrorRate(now, port);
    }
    CounterTable end = now.snapshot().counters();
    Long first = start.total(port, counter);
    Long last = end.total(port, counter);
    if (first == null || last == null || last < first || end.saturated(port, counter)) {
      return Double.NaN;
    }
    long millis =
        requireNonNull(end.takenAtMillis(port)) - requireNonNull(start.takenAtMillis(port));
    // Readings that span far less than the step, or far more, say little about it.
    long length = Duration.between(began, now.now()).toMillis();
    boolean fits = 2 * millis >= length && millis <= 2 * length + now.pollInterval().toMillis();
    return millis <= 0 || !fits ? Double.NaN : (last - first) * 1000.0 / millis;
  }
}
