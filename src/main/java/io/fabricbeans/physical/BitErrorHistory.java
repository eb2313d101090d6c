package io.fabricbeans.physical;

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
public record BitErrorHistory(List<Timed<BitErrors>> readings, Origin origin) {
  static final BitErrorHistory EMPTY = new BitErrorHistory(List.of(), Origin.THIS_CABLE);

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
    if (!readings.isEmpty() && cleared(readings.get(readings.size() - 1).value(), counts)) {
      return new BitErrorHistory(List.of(reading), Origin.THIS_CABLE);
    }
    if (origin == Origin.FORMER_CABLE) {
      return new BitErrorHistory(List.of(reading), Origin.BOTH_CABLES);
    }
    List<Timed<BitErrors>> kept = new ArrayList<>(readings);
    kept.removeIf(each -> atMillis - each.atMillis() > WINDOW_MILLIS);
    kept.add(reading);
    if (kept.size() > MOST_READINGS) {
      kept.remove(leastMissed(kept));
    }
    return new BitErrorHistory(kept, origin);
  }

  /** After the cable was replaced. The readings stay only to tell a clear by. */
  BitErrorHistory ofFormerCable() {
    return new BitErrorHistory(readings, Origin.FORMER_CABLE);
  }

  /** Differences, so that a count that wraps has not fallen. */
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
