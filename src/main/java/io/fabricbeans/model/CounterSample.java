package io.fabricbeans.model;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Predicate;

/** One reading of a port's hardware counters. Values are unsigned. */
public final class CounterSample {
  /** Where the counters that tell why packets were discarded stop, or wrap. */
  public static final long MOST_BY_REASON = 0xFFFF;

  /** A link that had made this many errors would long be down. */
  private static final long MOST_ERRORS = 1L << 48;

  private final CounterLayout layout;
  private final long[] values;
  private final long takenAtMillis;
  private final boolean beginsAnew;

  /** Takes over {@code values}, which holds one value for each slot of the layout. */
  public CounterSample(CounterLayout layout, long[] values, long takenAtMillis) {
    this(layout, values, takenAtMillis, false);
  }

  private CounterSample(
      CounterLayout layout, long[] values, long takenAtMillis, boolean beginsAnew) {
    this.beginsAnew = beginsAnew;
    if (values.length != layout.size()) {
      throw new IllegalArgumentException("need one value for each slot of the layout");
    }
    this.layout = layout;
    this.values = values;
    this.takenAtMillis = takenAtMillis;
  }

  public CounterLayout layout() {
    return layout;
  }

  /** When the values were read, in milliseconds of the steady clock. */
  public long takenAtMillis() {
    return takenAtMillis;
  }

  public boolean has(Counter counter) {
    return layout.has(counter);
  }

  /** The value of a counter that the port {@linkplain #has has}. */
  public long value(Counter counter) {
    return values[layout.slot(counter)];
  }

  /** What is in a slot of the layout. */
  public long inSlot(int slot) {
    return values[slot];
  }

  /**
   * What the counter's narrow twin holds, if that is more than the counter itself or the counter
   * holds {@linkplain #nonsense nonsense}. Otherwise 0: the twin has nothing to add.
   */
  public long narrow(Counter counter) {
    int slot = layout.narrowSlot(counter);
    return slot < 0 || !(values[slot] > value(counter) || nonsense(counter)) ? 0 : values[slot];
  }

  /** Whether a counter that the port has holds more than any link counts in its life. */
  public boolean nonsense(Counter counter) {
    long value = value(counter);
    return value < 0 || (counter.kind() == Counter.Kind.ERROR && value > MOST_ERRORS);
  }

  /** What a counter that the port has is known to have counted, by itself or by its narrow twin. */
  public long count(Counter counter) {
    return Math.max(narrow(counter), nonsense(counter) ? 0 : value(counter));
  }

  /** Of a sample with {@code PortInactiveDiscards}: the discards that had other reasons. */
  public long otherDiscards() {
    return values[layout.otherDiscardsSlot()];
  }

  /** Whether the counter exists and is stuck at its maximum, or is behind a twin that is. */
  public boolean saturated(Counter counter) {
    return has(counter)
        && (value(counter) == layout.maximum(counter)
            || layout.fillsNarrow(counter, narrow(counter)));
  }

  /** The value of a counter that the port has, or of a twin that is ahead, and never negative. */
  public BigInteger exact(Counter counter) {
    return new BigInteger(Long.toUnsignedString(value(counter)))
        .max(BigInteger.valueOf(narrow(counter)));
  }

  /** The same values, which do not go on from any earlier sample of the port. */
  public CounterSample anew() {
    return new CounterSample(layout, values, takenAtMillis, true);
  }

  /**
   * Whether its difference from an earlier sample means nothing, as with a sum that is begun again.
   */
  public boolean beginsAnew() {
    return beginsAnew;
  }

  /** The same values, read at another time. */
  public CounterSample at(long millis) {
    return new CounterSample(layout, values, millis);
  }

  /** The same reading, with these counters and their twins at 0. */
  public CounterSample zeroed(Predicate<Counter> counters) {
    long[] left = values.clone();
    layout.counters().stream().filter(counters).forEach(each -> left[layout.slot(each)] = 0);
    layout.twinned().stream().filter(counters).forEach(each -> left[layout.narrowSlot(each)] = 0);
    return new CounterSample(layout, left, takenAtMillis);
  }

  /** Whether both are the same reading, as when a fabric manager's image is read twice. */
  public boolean repeats(CounterSample other) {
    return takenAtMillis == other.takenAtMillis
        && layout.equals(other.layout)
        && Arrays.equals(values, other.values);
  }
}
