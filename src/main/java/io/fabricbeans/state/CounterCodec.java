package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.snapshot.counters.Increase;
import io.fabricbeans.snapshot.counters.IncreaseWindow;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A port's counters as a run of unsigned LEB128 numbers, a fraction of their size as text. A
 * counter is given by its place in a stored list of names.
 */
final class CounterCodec {
  private static final int LONGEST_NUMBER = 10;

  private CounterCodec() {}

  /** The counters go in the order of the port's own layout. */
  static byte[] encode(PortCounters port) {
    CounterLayout layout = port.raw().layout();
    // A counter that the port has lost, as in a firmware update, has no place to be named by.
    List<Increase> increases =
        port.window().increases().stream().filter(each -> layout.has(each.counter())).toList();
    int numbers = 3 * layout.size() + 1 + 3 * increases.size();
    ByteBuffer out = ByteBuffer.allocate(numbers * LONGEST_NUMBER);
    for (Counter counter : layout.counters()) {
      put(out, port.raw().value(counter));
      put(out, requireNonNull(port.total(counter)));
      Instant filled = port.filledWhileWatched().get(counter);
      put(out, filled == null ? 0 : filled.toEpochMilli());
    }
    for (int slot = layout.counters().size(); slot < layout.size(); slot++) {
      put(out, port.raw().inSlot(slot));
    }
    put(out, increases.size());
    for (Increase increase : increases) {
      put(out, layout.slot(increase.counter()));
      put(out, increase.fromMillis());
      put(out, increase.amount());
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  /** {@code order} is that of the release that wrote the bytes, and need not be the layout's. */
  static PortCounters decode(byte[] bytes, CounterLayout layout, List<Counter> order, long readAt) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    long[] raw = new long[layout.size()];
    long[] totals = new long[order.size()];
    Map<Counter, Instant> filled = new EnumMap<>(Counter.class);
    for (Counter counter : order) {
      raw[layout.slot(counter)] = get(in);
      totals[layout.slot(counter)] = get(in);
      long filledAt = get(in);
      if (filledAt != 0) {
        filled.put(counter, Instant.ofEpochMilli(filledAt));
      }
    }
    for (Counter counter : order) {
      if (layout.narrowSlot(counter) >= 0) {
        raw[layout.narrowSlot(counter)] = get(in);
      }
    }
    if (layout.has(Counter.INACTIVE_DISCARDS)) {
      raw[layout.otherDiscardsSlot()] = get(in);
    }
    List<Increase> increases = new ArrayList<>();
    for (long left = get(in); left > 0; left--) {
      increases.add(new Increase(order.get(Math.toIntExact(get(in))), get(in), get(in)));
    }
    if (in.hasRemaining()) {
      throw new IllegalArgumentException("a port has more numbers than counters");
    }
    return PortCounters.restored(
        new CounterSample(layout, raw, readAt),
        counter -> totals[layout.slot(counter)],
        increases.isEmpty() ? IncreaseWindow.EMPTY : new IncreaseWindow(increases),
        filled);
  }

  private static void put(ByteBuffer out, long number) {
    long rest = number;
    while ((rest & ~0x7fL) != 0) {
      out.put((byte) (rest | 0x80));
      rest >>>= 7;
    }
    out.put((byte) rest);
  }

  private static long get(ByteBuffer in) {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new IllegalArgumentException("a counter has more than 64 bits");
  }
}
