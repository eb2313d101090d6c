package io.fabricbeans.model;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which counters a port has, and how wide each is. A fabric has few layouts, so a source makes each
 * once and shares it among samples.
 *
 * <p>A sample has a slot for each counter, and then extra slots: one for each wide counter's narrow
 * twin, and with {@code PortInactiveDiscards} one for the discards that had other reasons.
 */
public final class CounterLayout {
  private final Map<Counter, Integer> bits;
  private final Map<Counter, Integer> narrowBits;
  private final List<Counter> counters;
  private final List<Counter> twinned;
  private final int[] slots = new int[Counter.ALL.size()];
  private final int[] narrowSlots = new int[Counter.ALL.size()];
  private final long[] maxima;
  private final int dataUnitBytes;

  /**
   * Makes a layout.
   *
   * @param bits the width of each counter that exists, from 1 to 64
   * @param dataUnitBytes how many bytes one step of a data counter stands for
   */
  public CounterLayout(Map<Counter, Integer> bits, int dataUnitBytes) {
    this(bits, Map.of(), dataUnitBytes);
  }

  /** The same, where some counters have a narrow twin of the width in {@code narrowBits}. */
  public CounterLayout(
      Map<Counter, Integer> bits, Map<Counter, Integer> narrowBits, int dataUnitBytes) {
    this.bits = Map.copyOf(bits);
    this.narrowBits = Map.copyOf(narrowBits);
    this.twinned = narrowBits.keySet().stream().sorted().toList();
    this.counters = bits.keySet().stream().sorted().toList();
    this.maxima = new long[counters.size()];
    this.dataUnitBytes = dataUnitBytes;
    Arrays.fill(slots, -1);
    for (int slot = 0; slot < counters.size(); slot++) {
      Counter counter = counters.get(slot);
      slots[indexOf(counter)] = slot;
      maxima[slot] = -1L >>> (Long.SIZE - bits(counter));
    }
    Arrays.fill(narrowSlots, -1);
    for (int twin = 0; twin < twinned.size(); twin++) {
      narrowSlots[indexOf(twinned.get(twin))] = counters.size() + twin;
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

  /** The counters that have a narrow twin. */
  public List<Counter> twinned() {
    return twinned;
  }

  /** Where a sample keeps the counter's narrow twin, or -1 if there is none. */
  public int narrowSlot(Counter counter) {
    return narrowSlots[indexOf(counter)];
  }

  /** The width of the counter's narrow twin, or 0 if there is none. */
  public int narrowBits(Counter counter) {
    return narrowBits.getOrDefault(counter, 0);
  }

  /** Whether a narrow twin that holds this much is stuck at its maximum. */
  public boolean fillsNarrow(Counter counter, long value) {
    return value != 0 && value == (1L << narrowBits(counter)) - 1;
  }

  /** Where a sample with {@code PortInactiveDiscards} keeps the discards for other reasons. */
  public int otherDiscardsSlot() {
    return counters.size() + twinned.size();
  }

  /** How many slots a sample has, the extra ones included. */
  public int size() {
    return otherDiscardsSlot() + (has(Counter.INACTIVE_DISCARDS) ? 1 : 0);
  }

  public int dataUnitBytes() {
    return dataUnitBytes;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof CounterLayout layout
            && layout.dataUnitBytes == dataUnitBytes
            && layout.bits.equals(bits)
            && layout.narrowBits.equals(narrowBits));
  }

  @Override
  public int hashCode() {
    return bits.hashCode() * 31 + dataUnitBytes;
  }
}
