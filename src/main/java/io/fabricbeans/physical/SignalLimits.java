package io.fabricbeans.physical;

import java.time.Duration;

/**
 * What the checks of the physical layer alert on. A rate alerts above its limit.
 *
 * @param symbolErrors the fewest symbol errors from which their rate counts
 * @param restartWindow for how long a switch's restart is a finding
 */
public record SignalLimits(
    double rawBer,
    double effectiveBer,
    double symbolBer,
    long symbolErrors,
    Duration restartWindow) {
  public static final SignalLimits DEFAULTS =
      new SignalLimits(1e-5, 1e-12, 1e-12, 3, Duration.ofHours(1));
}
