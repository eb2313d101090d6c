package io.fabricbeans.infiniband;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When to ask again for what keeps being withheld: at once the first time, then ever more rarely.
 */
final class Backoff {
  private static final long FIRST_PAUSE_MILLIS = Duration.ofSeconds(15).toMillis();
  private static final long LONGEST_PAUSE_MILLIS = Duration.ofMinutes(15).toMillis();

  private final long pauseMillis;
  private final long dueAtMillis;

  private Backoff(long pauseMillis, long nowMillis) {
    this.pauseMillis = pauseMillis;
    this.dueAtMillis = nowMillis + pauseMillis;
  }

  /** After one more miss; {@code before} is null for the first. */
  static Backoff after(@Nullable Backoff before, long nowMillis) {
    long pause = before == null ? 0 : Math.max(FIRST_PAUSE_MILLIS, 4 * before.pauseMillis);
    return new Backoff(Math.min(pause, LONGEST_PAUSE_MILLIS), nowMillis);
  }

  boolean due(long nowMillis) {
    return nowMillis >= dueAtMillis;
  }
}
