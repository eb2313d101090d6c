package io.fabricbeans.snapshot.physical;

import java.math.BigDecimal;

/**
 * One thing that is wrong with a port or a switch.
 *
 * @param part tells it from the other faults of its port or switch, for as long as it lasts
 */
public record Fault(Kind kind, String part, String text) {
  /** What is at fault. */
  public enum Kind {
    SYMBOL_RATE,
    BIT_RATE,
    MODULE,
    HEAT,
    SUPPLY,
    FAN,
    RESTART;

    public boolean critical() {
      return this == SYMBOL_RATE || this == HEAT;
    }
  }

  /** With at most two decimals. */
  static String figure(double value) {
    return BigDecimal.valueOf(Math.round(value * 100), 2).stripTrailingZeros().toPlainString();
  }
}
