package io.fabricbeans.model;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which counters a port has, and how wide each is. A fabric has few layouts, so a source makes each
 * once and shares it among samples.
 */
public final class CounterLayout {
  private final Map<Counter, Integer> bits;
  private final List<Counter> counters;
  private final int[] slots = new int[Counter.ALL.size()];
  private final long[] maxima;
  private final int dataUnitBytes;

  /**
   * Makes a layout.
   *
   * @param bits the width of each counter that exists, from 1 to 64
   * @param dataUnitBytes how many bytes one step of a data counter stands for
   */
  public CounterLayout(Map<Counter, Integer> bits, int dataUnitBytes) {
    this.bits = Map.copyOf(bits);
    this.counters = bits.keySet().stream().sorted().toList();
    this.maxima = new long[counters.size()];
    this.dataUnitBytes = dataUnitBytes;
    Arrays.fill(slots, -1);
    for (int slot = 0; slot < counters.size(); slot++) {
      Counter counter = counters.get(slot);
      slots[indexOf(counter)] = slot;
      maxima[slot] = -1L >>> (Long.SIZE - bits(counter));
    }
  }

  @SuppressWarnings("EnumOrdinal") // an index that lives only as long as the process
  private static int indexOf(Counter counter) {
    return counter.ordinal();
  }

  /** The counters that exist, in slot order. */
  public List<Counter> counters() {
    return counters;
  }

  /** Where a sample keeps this counter, or -1 if the port lacks it. */
  public int slot(Counter counter) {
    return slots[indexOf(counter)];
  }

  public boolean has(Counter counter) {
    return slot(counter) >= 0;
  }

  /** The counter's width, or 0 if the port lacks it. */
  public int bits(Counter counter) {
    return bits.getOrDefault(counter, 0);
  }

  /** The unsigned value at which the counter stops. */
  public long maximum(Counter counter) {
    return maxima[slot(counter)];
  }

  public int dataUnitBytes() {
    return dataUnitBytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof CounterLayout layout
            && layout.dataUnitBytes == dataUnitBytes
            && layout.bits.equals(bits));
  }

  @Override
  public int hashCode() {
    return bits.hashCode() * 31 + dataUnitBytes;
  }
}
