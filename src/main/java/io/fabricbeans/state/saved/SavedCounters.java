package io.fabricbeans.state.saved;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.counters.Increase;
import io.fabricbeans.snapshot.counters.IncreaseWindow;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One port's counters in a snapshot file.
 *
 * @param values what the hardware held, a number for each slot of the layout
 * @param totals one for each counter of the layout
 */
@SuppressWarnings("ArrayRecordComponent") // never compared or changed
record SavedCounters(
    PortId port,
    Layout layout,
    long readAtMillis,
    long[] values,
    long[] totals,
    List<Increase> increases,
    Map<Counter, Instant> filled,
    @Nullable Double xmitBytesPerSecond,
    @Nullable Double rcvBytesPerSecond,
    @Nullable Double waitTicksPerSecond) {
  /** A counter's width, and that of its narrow twin or 0. */
  record CounterWidth(Counter counter, int bits, int narrowBits) {}

  /** The counters in the order of the release that wrote them, which need not be ours. */
  record Layout(List<CounterWidth> counters, int dataUnitBytes) {
    static Layout of(CounterLayout layout) {
      return new Layout(
          layout.counters().stream()
              .map(each -> new CounterWidth(each, layout.bits(each), layout.narrowBits(each)))
              .toList(),
          layout.dataUnitBytes());
    }

    CounterLayout ours() {
      return new CounterLayout(
          counters.stream().collect(Collectors.toMap(CounterWidth::counter, CounterWidth::bits)),
          counters.stream()
              .filter(each -> each.narrowBits() > 0)
              .collect(Collectors.toMap(CounterWidth::counter, CounterWidth::narrowBits)),
          dataUnitBytes);
    }
  }

  static SavedCounters of(PortId port, PortCounters counters, Layout layout) {
    CounterSample raw = counters.raw();
    long[] values = new long[raw.layout().size()];
    Arrays.setAll(values, raw::inSlot);
    return new SavedCounters(
        port,
        layout,
        raw.takenAtMillis(),
        values,
        raw.layout().counters().stream()
            .mapToLong(each -> requireNonNull(counters.total(each)))
            .toArray(),
        counters.window().increases(),
        counters.filledWhileWatched(),
        counters.xmitBytesPerSecond(),
        counters.rcvBytesPerSecond(),
        counters.waitTicksPerSecond());
  }

  PortCounters counters(CounterLayout ours) {
    if (values.length != ours.size() || totals.length != layout.counters().size()) {
      throw new IllegalArgumentException("the numbers of " + port + " do not fit its counters");
    }
    long[] slots = values.clone();
    long[] totalsBySlot = new long[totals.length];
    int twin = totals.length;
    for (int i = 0; i < totals.length; i++) {
      CounterWidth each = layout.counters().get(i);
      slots[ours.slot(each.counter())] = values[i];
      totalsBySlot[ours.slot(each.counter())] = totals[i];
      if (each.narrowBits() > 0) {
        slots[ours.narrowSlot(each.counter())] = values[twin++];
      }
    }
    return PortCounters.restored(
            new CounterSample(ours, slots, readAtMillis),
            counter -> totalsBySlot[ours.slot(counter)],
            increases.isEmpty() ? IncreaseWindow.EMPTY : new IncreaseWindow(increases),
            filled)
        .withRates(xmitBytesPerSecond, rcvBytesPerSecond, waitTicksPerSecond);
  }
}
