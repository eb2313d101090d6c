package io.fabricbeans.snapshot.congestion;

import io.fabricbeans.model.Durations;
import io.fabricbeans.model.LinkRate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;

/**
 * How much a port waited.
 *
 * @param percent the share of the time in which it had data and could not send
 * @param gbps what its link would have carried in that share
 */
public record Wait(double percent, double gbps) {
  /**
   * Of a share from 0 to 1. The times of two readings are not exact, so it may be a little more.
   */
  public static Wait of(double share, LinkRate rate) {
    double held = Math.min(1, share);
    return new Wait(100 * held, held * rate.dataGbps());
  }

  /** Such as "63% (252 Gb/s)". */
  public String brief() {
    return figure(percent) + "% (" + figure(gbps) + " Gb/s)";
  }

  /** Such as "63% of the time (252 Gb/s)". */
  public String show() {
    return figure(percent) + "% of the time (" + figure(gbps) + " Gb/s)";
  }

  /** In whole numbers from 10 on, and below that with two digits. */
  private static String figure(double value) {
    return value >= 10
        ? Long.toString(Math.round(value))
        : value > 0 && value < 0.01
            ? "<0.01"
            : BigDecimal.valueOf(value)
                .round(new MathContext(2))
                .stripTrailingZeros()
                .toPlainString();
  }

  /** A time waited, such as "37m10s" or "0.19s". */
  public static String time(double seconds) {
    return seconds < 10
        ? figure(seconds) + "s"
        : Durations.show(Duration.ofSeconds(Math.round(seconds)));
  }
}
