package io.fabricbeans.snapshot.physical;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the checks of the physical layer alert on. A rate alerts above its limit. One that is set
 * holds for every link, and null leaves it to {@link LinkLimits}.
 *
 * @param symbolErrors the fewest symbol errors that are a fault
 * @param restartWindow for how long a switch's restart is a finding
 */
public record SignalLimits(
    @Nullable Double rawBer,
    @Nullable Double effectiveBer,
    @Nullable Double symbolBer,
    long symbolErrors,
    Duration restartWindow) {
  public static final SignalLimits DEFAULTS =
      new SignalLimits(null, null, null, 3, Duration.ofHours(1));
}
