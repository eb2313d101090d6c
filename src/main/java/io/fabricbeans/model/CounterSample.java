package io.fabricbeans.model;

import java.math.BigInteger;
import java.util.Arrays;

/** One reading of a port's hardware counters. Values are unsigned. */
public final class CounterSample {
  private final CounterLayout layout;
  private final long[] values;
  private final long takenAtMillis;

  /** Takes over {@code values}, which holds one value for each slot of the layout. */
  public CounterSample(CounterLayout layout, long[] values, long takenAtMillis) {
    if (values.length != layout.counters().size()) {
      throw new IllegalArgumentException("need one value for each counter of the layout");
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

  /** How many events a counter that the port has is known to hold. */
  public long count(Counter counter) {
    return value(counter);
  }

  /** Whether the counter exists and is stuck at its maximum. */
  public boolean saturated(Counter counter) {
    return has(counter) && value(counter) == layout.maximum(counter);
  }

  /** The value of a counter that the port has, as a number that is never negative. */
  public BigInteger exact(Counter counter) {
    return new BigInteger(Long.toUnsignedString(value(counter)));
  }

  /** Whether both are the same reading, as when a fabric manager's image is read twice. */
  public boolean repeats(CounterSample other) {
    return takenAtMillis == other.takenAtMillis
        && layout.equals(other.layout)
        && Arrays.equals(values, other.values);
  }
}
