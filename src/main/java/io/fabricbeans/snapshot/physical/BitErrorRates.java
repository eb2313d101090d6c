package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.BitErrors;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Errors for each bit received, over one stretch of time.
 *
 * @param effective null if the port does not count those
 * @param symbolErrors how many there were in that time
 * @param bits how many were received in that time
 */
public record BitErrorRates(
    double raw, @Nullable Double effective, double symbol, long symbolErrors, double bits) {
  /** Null if no bit has come in between. */
  static @Nullable BitErrorRates between(BitErrors from, BitErrors to) {
    double bits = unsigned(to.bits() - from.bits());
    long symbols = to.symbol() - from.symbol();
    boolean counted =
        from.effective() != BitErrors.NOT_COUNTED && to.effective() != BitErrors.NOT_COUNTED;
    return bits == 0
        ? null
        : new BitErrorRates(
            unsigned(to.raw() - from.raw()) / bits,
            counted ? unsigned(to.effective() - from.effective()) / bits : null,
            unsigned(symbols) / bits,
            symbols < 0 ? Long.MAX_VALUE : symbols,
            bits);
  }

  /** Such as {@code 2.5e-5}. */
  public static String show(double rate) {
    return rate == 0
        ? "0"
        : String.format(Locale.ROOT, "%.1e", rate).replace(".0e", "e").replace("e-0", "e-");
  }

  private static double unsigned(long count) {
    return count < 0 ? count + 0x1p64 : count;
  }
}
