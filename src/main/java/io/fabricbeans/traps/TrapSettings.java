package io.fabricbeans.traps;

import java.time.Duration;

/**
 * How traps are thinned and judged.
 *
 * @param suppressInterval traps closer together than this are thinned; zero logs them all
 * @param thresholdPerMinute the rate of traps 129 to 131 at which a port is reported; 0 for never
 * @param thresholdMinCount over how many traps that rate is taken
 * @param stormPerMinute more traps than this from the whole fabric are a storm
 */
public record TrapSettings(
    Duration suppressInterval, int thresholdPerMinute, int thresholdMinCount, int stormPerMinute) {
  public static final TrapSettings DEFAULTS =
      new TrapSettings(Duration.ofSeconds(30), 10, 10, 1000);

  public TrapSettings {
    if (suppressInterval.isNegative() || thresholdPerMinute < 0 || stormPerMinute < 1) {
      throw new IllegalArgumentException("a trap interval or rate is out of range");
    }
    if (thresholdMinCount < 2 || thresholdMinCount > 100) {
      throw new IllegalArgumentException("a trap rate is taken over 2 to 100 traps");
    }
  }
}
