package io.fabricbeans.snapshot.counters;

import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.PortId;
import io.fabricbeans.runtime.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A table in the making. It copies the chunks that it changes, and shares the rest. */
final class TableDraft {
  private static final AtomicLong REVISIONS = new AtomicLong();

  private final long revision = REVISIONS.incrementAndGet();
  private final PortIndex index;
  private final Chunk[] chunks;
  private final BitSet copied = new BitSet();
  private final BitSet rows = new BitSet();

  /** For changing {@code ports}. Those that are new get rows, which the caller must fill. */
  TableDraft(PortIndex before, Chunk[] shared, Collection<PortId> ports) {
    List<PortId> added = new ArrayList<>();
    for (PortId port : ports) {
      int row = before.row(port);
      if (row < 0) {
        added.add(port);
      } else {
        rows.set(row);
      }
    }
    index = before.plus(added);
    rows.set(before.size(), index.size());
    chunks = Arrays.copyOf(shared, (index.size() + Columns.ROWS - 1) / Columns.ROWS);
    for (int n = shared.length; n < chunks.length; n++) {
      chunks[n] = new Chunk();
    }
  }

  /** The first row to change from this one on, or -1. In order, columns stay in the cache. */
  int nextRow(int from) {
    return rows.nextSetBit(from);
  }

  PortId port(int row) {
    return index.port(row);
  }

  void put(int row, PortCounters counters) {
    chunk(row).put(row % Columns.ROWS, counters);
  }

  /** The same, for a change that {@link CounterTable#revisedAfter} tells of. */
  void revise(int row, PortCounters counters) {
    copy(row, counters, revision);
  }

  /** Takes in a new reading of a port that has been read before. */
  void advance(int row, CounterSample sample, boolean judged) {
    Chunk chunk = chunk(row);
    if (!chunk.advance(row % Columns.ROWS, sample, judged)) {
      PortCounters known = chunk.get(row % Columns.ROWS);
      if (!known.onlyTrafficGrows(sample)) {
        revise(row, known.next(sample, judged));
      } else if (!sample.repeats(known.raw())) {
        put(row, known.next(sample, judged));
      }
    }
  }

  /** Carries a port over from another table, with the revision that it has there. */
  void copy(int row, PortCounters counters, long itsRevision) {
    put(row, counters);
    chunk(row).revise(row % Columns.ROWS, itsRevision);
  }

  CounterTable table() {
    return new CounterTable(index, chunks, revision);
  }

  private Chunk chunk(int row) {
    int n = row / Columns.ROWS;
    if (!copied.get(n)) {
      copied.set(n);
      chunks[n] = new Chunk(chunks[n]);
    }
    return chunks[n];
  }
}
