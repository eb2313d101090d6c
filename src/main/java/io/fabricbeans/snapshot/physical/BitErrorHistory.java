package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.BitErrors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last hour's readings of one port's bit errors, oldest first.
 *
 * @param origin whose errors the device has counted since its last clear
 */
public record BitErrorHistory(
    List<Timed<BitErrors>> readings, Origin origin, SymbolErrors symbolErrors) {
  static final BitErrorHistory EMPTY = empty(Origin.THIS_CABLE);

  private static final long WINDOW_MILLIS = Duration.ofHours(1).toMillis();
  private static final int MOST_READINGS = 8;
  private static final BitErrors CLEARED = new BitErrors(0, 0, 0, 0, 0);

  /** At 800 Gb/s the count of bits wraps after this long, and a lone reading cannot tell. */
  private static final long UNWRAPPED_MILLIS = Duration.ofDays(250).toMillis();

  /** Whose errors a port has counted. */
  public enum Origin {
    THIS_CABLE,
    /** The first reading holds a former cable's errors, so only growth counts. */
    BOTH_CABLES,
    /** No reading has come since the cable was replaced. */
    FORMER_CABLE
  }

  public BitErrorHistory {
    readings = List.copyOf(readings);
  }

  static BitErrorHistory empty(Origin origin) {
    return new BitErrorHistory(List.of(), origin, SymbolErrors.NONE);
  }

  /** Whether the rates are only an average since a clear of long ago, and may be of faults past. */
  boolean longAverage() {
    return readings.size() == 1
        && readings.get(0).value().millisSinceClear() > SymbolErrors.LONGEST_MILLIS;
  }

  /** The growth across the readings; from a lone one, since the device's last clear. */
  public @Nullable Timed<BitErrorRates> rates() {
    if (readings.isEmpty() || origin == Origin.FORMER_CABLE) {
      return null;
    }
    Timed<BitErrors> last = readings.get(readings.size() - 1);
    BitErrorRates rates = BitErrorRates.between(readings.get(0).value(), last.value());
    if (rates == null
        && origin == Origin.THIS_CABLE
        && last.value().millisSinceClear() < UNWRAPPED_MILLIS) {
      rates = BitErrorRates.between(CLEARED, last.value());
    }
    return rates == null ? null : new Timed<>(rates, last.atMillis());
  }

  BitErrorHistory plus(BitErrors counts, long atMillis) {
    Timed<BitErrors> reading = new Timed<>(counts, atMillis);
    BitErrors before = readings.isEmpty() ? null : readings.get(readings.size() - 1).value();
    if (before == null ? origin == Origin.THIS_CABLE : cleared(before, counts)) {
      // What was counted since a clear of long ago is not known to be recent.
      BitErrors from = counts.millisSinceClear() > SymbolErrors.LONGEST_MILLIS ? counts : CLEARED;
      return new BitErrorHistory(List.of(reading), Origin.THIS_CABLE, grown(from, reading));
    }
    if (before == null || origin == Origin.FORMER_CABLE) {
      return new BitErrorHistory(List.of(reading), Origin.BOTH_CABLES, SymbolErrors.NONE);
    }
    List<Timed<BitErrors>> kept = new ArrayList<>(readings);
    // The last one stays however old it is, since growth says more than an average does.
    kept.subList(0, kept.size() - 1).removeIf(each -> atMillis - each.atMillis() > WINDOW_MILLIS);
    kept.add(reading);
    if (kept.size() > MOST_READINGS) {
      kept.remove(leastMissed(kept));
    }
    return new BitErrorHistory(kept, origin, grown(before, reading));
  }

  private SymbolErrors grown(BitErrors from, Timed<BitErrors> to) {
    return symbolErrors.plus(
        new SymbolErrors.Span(
            to.value().symbol() - from.symbol(),
            to.value().millisSinceClear() - from.millisSinceClear(),
            to.atMillis()));
  }

  /**
   * The history after the cable was replaced. The readings are kept only to notice when the device
   * clears its counts.
   */
  BitErrorHistory ofFormerCable() {
    return new BitErrorHistory(readings, Origin.FORMER_CABLE, SymbolErrors.NONE);
  }

  /**
   * Whether the device has cleared its counts. Comparing differences keeps a count that wraps from
   * looking cleared.
   */
  private static boolean cleared(BitErrors before, BitErrors now) {
    return now.millisSinceClear() < before.millisSinceClear()
        || now.bits() - before.bits() < 0
        || now.raw() - before.raw() < 0
        || now.symbol() - before.symbol() < 0
        || (now.effective() != BitErrors.NOT_COUNTED && now.effective() < before.effective());
  }

  /** The inner reading whose neighbours are closest in time. */
  private static int leastMissed(List<Timed<BitErrors>> all) {
    int best = 1;
    for (int i = 2; i < all.size() - 1; i++) {
      if (gap(all, i) < gap(all, best)) {
        best = i;
      }
    }
    return best;
  }

  private static long gap(List<Timed<BitErrors>> all, int without) {
    return all.get(without + 1).atMillis() - all.get(without - 1).atMillis();
  }
}
