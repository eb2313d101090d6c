package io.fabricbeans.traps;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.TrapRun;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Tells whether one port's fault traps come at or above the threshold rate. */
final class RateThreshold {
  /** How long a port stays over the threshold after the last trap that put it there. */
  static final Duration HOLD = Duration.ofMinutes(15);

  private final TrapSettings settings;
  private final Deque<Instant> latest = new ArrayDeque<>(0);
  private Instant firstOver = Instant.MIN;
  private Instant lastOver = Instant.MIN;

  RateThreshold(TrapSettings settings) {
    this.settings = settings;
  }

  /** Counts a trap, and tells whether it took the port over the threshold. */
  boolean crossedBy(Instant at) {
    latest.addLast(at);
    if (latest.size() < settings.thresholdMinCount()) {
      return false;
    }
    // N traps span N - 1 gaps. Multiplying out keeps a span of zero harmless.
    long spanMillis = Duration.between(latest.removeFirst(), at).toMillis();
    long gaps = settings.thresholdMinCount() - 1L;
    if (settings.thresholdPerMinute() == 0
        || gaps * 60_000 < spanMillis * settings.thresholdPerMinute()) {
      return false;
    }
    boolean crossed = overSince(at) == null;
    firstOver = crossed ? at : firstOver;
    lastOver = at;
    return crossed;
  }

  /** Since when the port has been over the threshold, or null if it is not. */
  @Nullable Instant overSince(Instant now) {
    return lastOver.plus(HOLD).isAfter(now) ? firstOver : null;
  }

  /** The run that holds the port over the threshold. */
  TrapRun run(PortId port) {
    return new TrapRun(
        port, TrapKind.LINK_INTEGRITY, settings.thresholdMinCount(), firstOver, lastOver);
  }

  void restore(TrapRun run) {
    firstOver = run.first();
    lastOver = run.last();
  }

  void clear() {
    latest.clear();
    lastOver = Instant.MIN;
  }
}
