package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.runtime.Leb128;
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
import java.util.function.IntConsumer;

/**
 * A port's counters as a run of unsigned LEB128 numbers, a fraction of their size as text. A
 * counter is given by its place in a stored list of names.
 */
final class CounterCodec {

  private CounterCodec() {}

  /** The counters go in the order of the port's own layout. */
  static byte[] encode(PortCounters port) {
    CounterLayout layout = port.raw().layout();
    // A counter that the port has lost, as in a firmware update, has no place to be named by.
    List<Increase> increases =
        port.window().increases().stream().filter(each -> layout.has(each.counter())).toList();
    int numbers = 3 * layout.size() + 1 + 3 * increases.size();
    ByteBuffer out = ByteBuffer.allocate(numbers * Leb128.LONGEST);
    IntConsumer bytes = each -> out.put((byte) each);
    for (Counter counter : layout.counters()) {
      Leb128.write(port.raw().value(counter), bytes);
      Leb128.write(requireNonNull(port.total(counter)), bytes);
      Instant filled = port.filledWhileWatched().get(counter);
      Leb128.write(filled == null ? 0 : filled.toEpochMilli(), bytes);
    }
    for (int slot = layout.counters().size(); slot < layout.size(); slot++) {
      Leb128.write(port.raw().inSlot(slot), bytes);
    }
    Leb128.write(increases.size(), bytes);
    for (Increase increase : increases) {
      Leb128.write(layout.slot(increase.counter()), bytes);
      Leb128.write(increase.fromMillis(), bytes);
      Leb128.write(increase.amount(), bytes);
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
      raw[layout.slot(counter)] = Leb128.read(in);
      totals[layout.slot(counter)] = Leb128.read(in);
      long filledAt = Leb128.read(in);
      if (filledAt != 0) {
        filled.put(counter, Instant.ofEpochMilli(filledAt));
      }
    }
    for (Counter counter : order) {
      if (layout.narrowSlot(counter) >= 0) {
        raw[layout.narrowSlot(counter)] = Leb128.read(in);
      }
    }
    if (layout.has(Counter.INACTIVE_DISCARDS)) {
      raw[layout.otherDiscardsSlot()] = Leb128.read(in);
    }
    List<Increase> increases = new ArrayList<>();
    for (long left = Leb128.read(in); left > 0; left--) {
      increases.add(
          new Increase(
              order.get(Math.toIntExact(Leb128.read(in))), Leb128.read(in), Leb128.read(in)));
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
}
