package io.fabricbeans.health;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A warning and a critical range, either of which may be absent. */
public record Limits(@Nullable Range warning, @Nullable Range critical) {
  public static final Limits NONE = new Limits(null, null);

  public static Limits above(long warning, long critical) {
    return new Limits(Range.above(warning), Range.above(critical));
  }

  public boolean isEmpty() {
    return warning == null && critical == null;
  }

  /** These limits, with {@code defaults} filling in what is absent. */
  public Limits over(Limits defaults) {
    return new Limits(
        warning != null ? warning : defaults.warning,
        critical != null ? critical : defaults.critical);
  }

  /**
   * Judges with {@code defaults} filling in. A value that passes a given warning range is OK, so
   * that raising that range alone does not leave a lower default critical one in force.
   */
  public Status judge(BigDecimal value, Limits defaults) {
    boolean passes = critical == null && warning != null && !warning.alerts(value);
    return passes ? Status.OK : over(defaults).judge(value);
  }

  public Status judge(long value) {
    return judge(BigDecimal.valueOf(value));
  }

  public Status judge(BigDecimal value) {
    if (critical != null && critical.alerts(value)) {
      return Status.CRITICAL;
    }
    return warning != null && warning.alerts(value) ? Status.WARNING : Status.OK;
  }
}
