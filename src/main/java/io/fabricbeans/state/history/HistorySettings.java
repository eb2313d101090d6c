package io.fabricbeans.state.history;

import java.time.Duration;

/**
 * How much of the past to keep.
 *
 * @param step the length of the short steps, which are kept for {@code fineFor}
 * @param keptFor how long hourly steps, errors and findings are kept
 */
public record HistorySettings(Duration step, Duration fineFor, Duration keptFor, long maxBytes) {
  public static final HistorySettings DEFAULT =
      new HistorySettings(Duration.ofMinutes(5), Duration.ofDays(7), Duration.ofDays(90), 2L << 30);
}
