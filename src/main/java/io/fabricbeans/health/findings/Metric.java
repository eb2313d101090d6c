package io.fabricbeans.health.findings;

import io.fabricbeans.health.Limits;
import java.math.BigDecimal;

/** One item of performance data. */
public record Metric(
    String label, BigDecimal value, String unit, Limits limits, boolean neverNegative) {
  public static Metric count(String label, long value) {
    return count(label, value, Limits.NONE);
  }

  public static Metric count(String label, long value, Limits limits) {
    return new Metric(label, BigDecimal.valueOf(value), "", limits, true);
  }

  /** A figure that only gives the others their scale. */
  public static Metric size(String label, long value) {
    return new Metric(label, BigDecimal.valueOf(value), "", Limits.NONE, false);
  }

  Metric prefixed(String prefix) {
    return new Metric(prefix + label, value, unit, limits, neverNegative);
  }
}
