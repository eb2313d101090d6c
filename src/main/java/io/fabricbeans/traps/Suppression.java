package io.fabricbeans.traps;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Decides which traps of one port are logged, by the rules of Omni-Path's fabric manager. Of a
 * burst those are numbers 1, 2, 8, 18, 33, 53 and so on.
 */
final class Suppression {
  /** What {@link #admit} answers for a trap that is not to be logged. */
  static final long HIDE = -1;

  private static final int FIRST_THRESHOLD = 5;
  private static final int THRESHOLD_STEP = 5;
  private static final int MAX_THRESHOLD = 250;

  private final Duration interval;
  private @Nullable Instant last;
  private boolean suppressing;
  private int threshold = FIRST_THRESHOLD;
  private long hidden;

  Suppression(Duration interval) {
    this.interval = interval;
  }

  /** Returns how many hidden traps this one's log line reports, or {@link #HIDE}. */
  long admit(Instant at) {
    boolean quiet = quietAt(at);
    last = at;
    if (quiet) {
      return reset();
    }
    if (!suppressing) {
      suppressing = true;
      return 0;
    }
    // The first threshold counts hidden traps; later ones are distances between logged traps.
    if (hidden < (threshold == FIRST_THRESHOLD ? threshold : threshold - 1)) {
      hidden++;
      return HIDE;
    }
    threshold = Math.min(threshold + THRESHOLD_STEP, MAX_THRESHOLD);
    long reported = hidden;
    hidden = 0;
    return reported;
  }

  boolean quietAt(Instant now) {
    return last == null || interval.isZero() || now.isAfter(last.plus(interval));
  }

  /** Starts afresh, and returns how many hidden traps no log line has reported. */
  long reset() {
    long unreported = hidden;
    hidden = 0;
    suppressing = false;
    threshold = FIRST_THRESHOLD;
    return unreported;
  }

  boolean suppressing() {
    return suppressing;
  }

  int threshold() {
    return threshold;
  }
}
