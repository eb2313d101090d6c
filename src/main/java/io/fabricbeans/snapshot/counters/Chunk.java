package io.fabricbeans.snapshot.counters;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Growth;
import io.fabricbeans.runtime.Columns;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The counters of up to {@link Columns#ROWS} ports, a row for each. It changes only while its table
 * is being made. The rules of counting are {@link PortCounters}'s; {@link #advance} is a short cut
 * through the commonest case.
 */
final class Chunk {
  /** Enough for an hour's waits. A longer window is kept as an object. */
  private static final int WINDOW_PLACES = 8;

  private static final Counter[] COUNTERS = Counter.values();
  private static final int COUNTER_BITS = 6;

  private static final int TAKEN_AT = 0;
  private static final int XMIT_RATE = 1;
  private static final int RCV_RATE = 2;
  private static final int WAIT_RATE = 3;
  private static final int REVISION = 4;

  /** A bit for each counter that is in the window or saturated. */
  private static final int NOTEWORTHY = 5;

  /** How many places of the window are taken, or -1 if the row has an {@link Overflow}. */
  private static final int WINDOW_SIZE = 6;

  /** For each place, an increase's start with its counter in the low bits; and its amount. */
  private static final int START = 7;

  private static final int AMOUNT = START + WINDOW_PLACES;

  /** For each counter, the hardware's value; and the total less that, which seldom changes. */
  private static final int RAW = AMOUNT + WINDOW_PLACES;

  private static final int OFFSET = RAW + COUNTERS.length;

  /** The extra slots of the row's layout, of which there are fewer than counters. */
  private static final int EXTRA = OFFSET + COUNTERS.length;

  static {
    if (COUNTERS.length > Long.SIZE) {
      throw new AssertionError("NOTEWORTHY and START have room for 64 counters");
    }
  }

  /** What few ports have, and columns would waste room on. */
  private record Overflow(IncreaseWindow window, Map<Counter, Instant> filled) {}

  private final Columns columns;
  private final CounterLayout[] layouts;
  private final Map<Integer, Overflow> overflows;

  /** The bits of every row, and maybe some that no row has any more. */
  private long noteworthy;

  Chunk() {
    columns = new Columns(EXTRA + COUNTERS.length);
    layouts = new CounterLayout[Columns.ROWS];
    overflows = new HashMap<>();
  }

  Chunk(Chunk original) {
    columns = original.columns.copy();
    layouts = original.layouts.clone();
    overflows = new HashMap<>(original.overflows);
    noteworthy = original.noteworthy;
  }

  PortCounters get(int row) {
    CounterLayout layout = layouts[row];
    List<Counter> counters = layout.counters();
    long[] raw = new long[layout.size()];
    long[] totals = new long[counters.size()];
    for (int slot = counters.size(); slot < raw.length; slot++) {
      raw[slot] = columns.get(extra(layout, slot), row);
    }
    for (int slot = 0; slot < totals.length; slot++) {
      raw[slot] = raw(row, counters.get(slot));
      totals[slot] = total(row, counters.get(slot));
    }
    return new PortCounters(
        new CounterSample(layout, raw, takenAt(row)),
        totals,
        window(row),
        overflows(row) ? overflow(row).filled() : Map.of(),
        new PortRates(xmitRate(row), rcvRate(row), waitRate(row)));
  }

  void put(int row, PortCounters port) {
    CounterSample raw = port.raw();
    CounterLayout layout = raw.layout();
    layouts[row] = layout;
    long bits = 0;
    for (Counter counter : layout.counters()) {
      long value = raw.value(counter);
      columns.set(RAW + number(counter), row, value);
      columns.set(
          OFFSET + number(counter),
          row,
          PortCounters.add(port.presentTotal(counter), -value, counter, layout));
      bits |= raw.saturated(counter) || port.window().has(counter) ? bit(counter) : 0;
    }
    for (int slot = layout.counters().size(); slot < layout.size(); slot++) {
      columns.set(extra(layout, slot), row, raw.inSlot(slot));
    }
    columns.set(NOTEWORTHY, row, bits);
    noteworthy |= bits;
    putTimes(
        row, raw.takenAtMillis(), port.rates().xmit(), port.rates().rcv(), port.rates().waits());
    putWindow(row, port.window(), port.filledWhileWatched());
  }

  /**
   * Takes in a reading in which just traffic and waits have grown, the latter within increases that
   * are open. For any other it changes nothing, and returns false.
   */
  boolean advance(int row, CounterSample sample, boolean judged) {
    long now = sample.takenAtMillis();
    int size = (int) columns.get(WINDOW_SIZE, row);
    if (now <= takenAt(row)
        || sample.beginsAnew()
        || size < 0
        || (size > 0 && !IncreaseWindow.current(start(row, 0), now))
        || !layouts[row].equals(sample.layout())) {
      return false;
    }
    List<Counter> counters = sample.layout().counters();
    for (int slot = counters.size(); slot < sample.layout().size(); slot++) {
      if (sample.inSlot(slot) != columns.get(extra(sample.layout(), slot), row)) {
        return false;
      }
    }
    long grown = 0;
    for (int slot = 0; slot < counters.size(); slot++) {
      Counter counter = counters.get(slot);
      if (sample.value(counter) != raw(row, counter)) {
        if (!growsPlainly(row, counter, sample, judged)) {
          return false;
        }
        grown |= bit(counter);
      }
    }
    putTimes(
        row,
        now,
        rate(row, Counter.XMIT_DATA, sample),
        rate(row, Counter.RCV_DATA, sample),
        rate(row, Counter.XMIT_WAIT, sample));
    for (; grown != 0; grown &= grown - 1) {
      Counter counter = COUNTERS[Long.numberOfTrailingZeros(grown)];
      if (judged && PortCounters.windowed(counter)) {
        int amount = AMOUNT + openPlace(row, counter, now);
        long growth = sample.value(counter) - raw(row, counter);
        columns.set(amount, row, IncreaseWindow.saturatedSum(columns.get(amount, row), growth));
      }
      columns.set(RAW + number(counter), row, sample.value(counter));
    }
    return true;
  }

  boolean has(int row, Counter counter) {
    return layouts[row].has(counter);
  }

  /** Of a counter that the port has. */
  long total(int row, Counter counter) {
    return PortCounters.add(
        columns.get(OFFSET + number(counter), row), raw(row, counter), counter, layouts[row]);
  }

  long growth(int row, Counter counter, CounterSample sample) {
    return get(row).growth(counter, sample);
  }

  long increase(int row, Counter counter, Instant now) {
    if (overflows(row)) {
      return overflow(row).window().sum(counter, now);
    }
    long sum = 0;
    for (int place = 0; place < columns.get(WINDOW_SIZE, row); place++) {
      if (counter(row, place) == counter
          && IncreaseWindow.current(start(row, place), now.toEpochMilli())) {
        sum = IncreaseWindow.saturatedSum(sum, columns.get(AMOUNT + place, row));
      }
    }
    return sum;
  }

  boolean saturated(int row, Counter counter) {
    CounterLayout layout = layouts[row];
    int twin = layout.narrowSlot(counter);
    if (twin >= 0 && columns.get(extra(layout, twin), row) != 0) {
      return get(row).raw().saturated(counter);
    }
    return has(row, counter) && raw(row, counter) == layout.maximum(counter);
  }

  boolean mayBeNoteworthy(Counter counter) {
    return (noteworthy & bit(counter)) != 0;
  }

  boolean noteworthy(int row, Counter counter) {
    return (columns.get(NOTEWORTHY, row) & bit(counter)) != 0;
  }

  long takenAt(int row) {
    return columns.get(TAKEN_AT, row);
  }

  double xmitRate(int row) {
    return Double.longBitsToDouble(columns.get(XMIT_RATE, row));
  }

  double rcvRate(int row) {
    return Double.longBitsToDouble(columns.get(RCV_RATE, row));
  }

  double waitRate(int row) {
    return Double.longBitsToDouble(columns.get(WAIT_RATE, row));
  }

  long revision(int row) {
    return columns.get(REVISION, row);
  }

  void revise(int row, long revision) {
    columns.set(REVISION, row, revision);
  }

  private long raw(int row, Counter counter) {
    return columns.get(RAW + number(counter), row);
  }

  private boolean growsPlainly(int row, Counter counter, CounterSample sample, boolean judged) {
    long value = sample.value(counter);
    long before = raw(row, counter);
    return counter.kind() != Counter.Kind.ERROR
        && Long.compareUnsigned(value, before) > 0
        && Growth.possible(value - before, takenAt(row), counter, sample)
        && !sample.saturated(counter)
        && (!judged
            || !PortCounters.windowed(counter)
            || openPlace(row, counter, sample.takenAtMillis()) >= 0);
  }

  private double rate(int row, Counter counter, CounterSample sample) {
    return sample.has(counter)
        ? Growth.perSecond(raw(row, counter), takenAt(row), counter, sample)
        : Double.NaN;
  }

  /** The place of the increase that the counter's growth is added to, or -1. */
  private int openPlace(int row, Counter counter, long now) {
    int place = (int) columns.get(WINDOW_SIZE, row) - 1;
    for (; place >= 0 && IncreaseWindow.open(counter, start(row, place), now); place--) {
      if (counter(row, place) == counter) {
        return place;
      }
    }
    return -1;
  }

  private void putTimes(int row, long takenAt, double xmitRate, double rcvRate, double waitRate) {
    columns.set(TAKEN_AT, row, takenAt);
    columns.set(XMIT_RATE, row, Double.doubleToRawLongBits(xmitRate));
    columns.set(RCV_RATE, row, Double.doubleToRawLongBits(rcvRate));
    columns.set(WAIT_RATE, row, Double.doubleToRawLongBits(waitRate));
  }

  private IncreaseWindow window(int row) {
    if (overflows(row)) {
      return overflow(row).window();
    }
    Increase[] increases = new Increase[(int) columns.get(WINDOW_SIZE, row)];
    for (int place = 0; place < increases.length; place++) {
      increases[place] =
          new Increase(counter(row, place), start(row, place), columns.get(AMOUNT + place, row));
    }
    return increases.length == 0 ? IncreaseWindow.EMPTY : new IncreaseWindow(List.of(increases));
  }

  private void putWindow(int row, IncreaseWindow window, Map<Counter, Instant> filled) {
    List<Increase> increases = window.increases();
    if (increases.size() > WINDOW_PLACES || !filled.isEmpty()) {
      overflows.put(row, new Overflow(window, filled));
      columns.set(WINDOW_SIZE, row, -1);
      return;
    }
    if (overflows(row)) {
      overflows.remove(row);
    }
    columns.set(WINDOW_SIZE, row, increases.size());
    for (int place = 0; place < increases.size(); place++) {
      Increase each = increases.get(place);
      columns.set(START + place, row, (each.fromMillis() << COUNTER_BITS) | number(each.counter()));
      columns.set(AMOUNT + place, row, each.amount());
    }
  }

  private long start(int row, int place) {
    return columns.get(START + place, row) >> COUNTER_BITS;
  }

  private Counter counter(int row, int place) {
    return COUNTERS[(int) columns.get(START + place, row) & ((1 << COUNTER_BITS) - 1)];
  }

  private boolean overflows(int row) {
    return columns.get(WINDOW_SIZE, row) < 0;
  }

  private Overflow overflow(int row) {
    return requireNonNull(overflows.get(row));
  }

  private static int extra(CounterLayout layout, int slot) {
    return EXTRA + slot - layout.counters().size();
  }

  private static long bit(Counter counter) {
    return 1L << number(counter);
  }

  @SuppressWarnings("EnumOrdinal") // an index that lives only as long as the process
  private static int number(Counter counter) {
    return counter.ordinal();
  }
}
