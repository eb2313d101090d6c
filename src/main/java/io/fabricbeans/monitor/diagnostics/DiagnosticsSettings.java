package io.fabricbeans.monitor.diagnostics;

import java.time.Duration;

/**
 * How the physical layer is read.
 *
 * @param enabled if not, it is read only when an operator asks
 * @param interval how often every node and port is read
 */
public record DiagnosticsSettings(boolean enabled, Duration interval) {
  public static final DiagnosticsSettings DEFAULTS =
      new DiagnosticsSettings(true, Duration.ofMinutes(15));

  public DiagnosticsSettings {
    if (interval.toSeconds() < 1) {
      throw new IllegalArgumentException("an interval is at least one second");
    }
  }
}
