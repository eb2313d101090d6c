package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The last sample that is known to be each port's, and those of this sweep, which are not known to
 * be until it ends. In columns, they cost the collector a few arrays and not two objects a port.
 */
final class SampleTable {
  private final FabricMap map;
  private final List<MappedNode> owners = new ArrayList<>();

  /** The rows of nodes that have gone, by how many there are. */
  private final Map<Integer, Deque<SampleColumns.Rows>> free = new HashMap<>();

  private final List<SampleChunk> pending = new ArrayList<>();
  private final BitSet written = new BitSet();
  private List<SampleChunk> trusted = List.of();
  private Map<Guid, SampleColumns.Rows> index = Map.of();
  private boolean indexStale;
  private int rowCount;

  SampleTable(FabricMap map) {
    this.map = map;
  }

  /** Forgets whatever was put and not committed. */
  void beginSweep() {
    pending.clear();
    written.clear();
  }

  @Nullable CounterSample trusted(MappedPort port) {
    return trusted(rowOf(port));
  }

  private @Nullable CounterSample trusted(int row) {
    return trustedChunk(row / SampleChunk.ROWS).get(row % SampleChunk.ROWS);
  }

  private SampleChunk trustedChunk(int number) {
    return number < trusted.size() ? trusted.get(number) : SampleChunk.EMPTY;
  }

  /** Holds a sample for as long as the port stays {@link MappedPort#sampled}. */
  void put(MappedPort port, CounterSample sample) {
    int row = rowOf(port);
    pendingChunk(row).put(row % SampleChunk.ROWS, port.id, sample);
    written.set(row);
    port.sampled = true;
  }

  private SampleChunk pendingChunk(int row) {
    while (pending.size() <= row / SampleChunk.ROWS) {
      pending.add(new SampleChunk(trustedChunk(pending.size())));
    }
    return pending.get(row / SampleChunk.ROWS);
  }

  private int rowOf(MappedPort port) {
    MappedNode node = port.node();
    if (node.rows == null) {
      int count = node.hardware.portCount();
      Deque<SampleColumns.Rows> unused = free.get(count);
      if (unused == null || unused.isEmpty()) {
        node.rows = new SampleColumns.Rows(rowCount, count);
        rowCount += count;
      } else {
        node.rows = unused.remove();
      }
      owners.add(node);
      indexStale = true;
    }
    return node.rows.first() + port.id.number() - 1;
  }

  /** The samples of the settled and pruned map. They are trusted from here on. */
  Map<PortId, CounterSample> commit() {
    pendingChunk(rowCount);
    for (Endpoint endpoint : map.endpoints()) {
      for (MappedPort port : endpoint.ports) {
        if (port.sampled) {
          int row = rowOf(port);
          pendingChunk(row).current.set(row % SampleChunk.ROWS);
          written.clear(row);
        }
      }
    }
    written.stream().forEach(this::takeBack);
    indexStale |= owners.removeIf(this::releaseIfGone);
    if (indexStale) {
      index =
          owners.stream()
              .collect(Collectors.toMap(node -> node.guid, node -> requireNonNull(node.rows)));
      indexStale = false;
    }
    trusted = List.copyOf(pending);
    beginSweep();
    return new SampleColumns(index, trusted);
  }

  private void takeBack(int row) {
    SampleChunk chunk = pendingChunk(row);
    chunk.put(row % SampleChunk.ROWS, chunk.port(row % SampleChunk.ROWS), trusted(row));
  }

  private boolean releaseIfGone(MappedNode node) {
    if (!node.forgotten) {
      return false;
    }
    SampleColumns.Rows rows = requireNonNull(node.rows);
    for (int row = rows.first(); row < rows.first() + rows.count(); row++) {
      pendingChunk(row).put(row % SampleChunk.ROWS, null, null);
    }
    free.computeIfAbsent(rows.count(), first -> new ArrayDeque<>()).add(rows);
    return true;
  }
}
