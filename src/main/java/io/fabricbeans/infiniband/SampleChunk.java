package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.PortId;
import io.fabricbeans.runtime.Columns;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The samples of 1,024 rows, a column for each counter. Most counters are 0 or stand still, so a
 * column of zeroes is left out, and one that has not changed is shared with the chunk before.
 */
final class SampleChunk {
  static final int ROWS = Columns.ROWS;

  private static final int TAKEN_AT = Counter.ALL.size();

  /**
   * The first column for a layout's extra slots. A layout has fewer of those than there are
   * counters.
   */
  private static final int EXTRA = TAKEN_AT + 1;

  static final SampleChunk EMPTY = new SampleChunk();

  /** The rows that the sweep read. The others keep older samples. */
  final BitSet current = new BitSet(ROWS);

  private final Columns columns;
  private @Nullable PortId[] ports;
  private @Nullable CounterLayout[] layouts;

  private boolean ownsHeadings;

  private SampleChunk() {
    columns = new Columns(EXTRA + Counter.ALL.size());
    ports = new PortId[ROWS];
    layouts = new CounterLayout[ROWS];
  }

  /** The same samples, none of them current. Writing to it leaves {@code before} as it is. */
  SampleChunk(SampleChunk before) {
    columns = before.columns.copy();
    ports = before.ports;
    layouts = before.layouts;
  }

  PortId port(int row) {
    return requireNonNull(ports[row]);
  }

  @Nullable CounterSample get(int row) {
    CounterLayout layout = layouts[row];
    if (layout == null) {
      return null;
    }
    long[] values = new long[layout.size()];
    for (int slot = 0; slot < values.length; slot++) {
      values[slot] = columns.get(columnOf(layout, slot), row);
    }
    return new CounterSample(layout, values, columns.get(TAKEN_AT, row));
  }

  /** With no sample, empties the row. */
  void put(int row, @Nullable PortId port, @Nullable CounterSample sample) {
    CounterLayout layout = sample == null ? null : sample.layout();
    if (!Objects.equals(ports[row], port) || !Objects.equals(layouts[row], layout)) {
      if (!ownsHeadings) {
        ports = ports.clone();
        layouts = layouts.clone();
        ownsHeadings = true;
      }
      ports[row] = port;
      layouts[row] = layout;
    }
    if (sample != null) {
      for (int slot = 0; slot < sample.layout().size(); slot++) {
        columns.set(columnOf(sample.layout(), slot), row, sample.inSlot(slot));
      }
      columns.set(TAKEN_AT, row, sample.takenAtMillis());
    }
  }

  @SuppressWarnings("EnumOrdinal") // an index that lives only as long as the process
  private static int columnOf(CounterLayout layout, int slot) {
    List<Counter> counters = layout.counters();
    return slot < counters.size() ? counters.get(slot).ordinal() : EXTRA + slot - counters.size();
  }
}
