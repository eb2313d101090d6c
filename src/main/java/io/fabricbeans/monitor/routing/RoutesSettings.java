package io.fabricbeans.monitor.routing;

import java.time.Duration;

/**
 * How forwarding and P_Key tables are read.
 *
 * @param enabled if not, they are read only when an operator asks
 * @param interval how often they are read when nothing has changed
 * @param adaptive false if the site knows that no switch routes adaptively, whatever its make
 */
public record RoutesSettings(boolean enabled, Duration interval, boolean adaptive) {
  public static final RoutesSettings DEFAULTS = new RoutesSettings(true, Duration.ofHours(1), true);

  public RoutesSettings {
    if (interval.toSeconds() < 1) {
      throw new IllegalArgumentException("an interval is at least one second");
    }
  }
}
