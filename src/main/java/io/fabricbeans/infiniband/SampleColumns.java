package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The samples of one sweep. It never changes, and makes a sample only when asked for one. */
final class SampleColumns extends AbstractMap<PortId, CounterSample> {
  /** A node's rows, one for each of its external ports. */
  record Rows(int first, int count) {}

  private final Map<Guid, Rows> index;
  private final List<SampleChunk> chunks;
  private final int size;

  SampleColumns(Map<Guid, Rows> index, List<SampleChunk> chunks) {
    this.index = index;
    this.chunks = chunks;
    this.size = chunks.stream().mapToInt(chunk -> chunk.current.cardinality()).sum();
  }

  /** The row of a port that the sweep read, or -1. */
  private int rowOf(@Nullable Object key) {
    if (!(key instanceof PortId port)) {
      return -1;
    }
    Rows rows = index.get(port.node());
    if (rows == null || port.number() < 1 || port.number() > rows.count()) {
      return -1;
    }
    int row = rows.first() + port.number() - 1;
    return chunks.get(row / SampleChunk.ROWS).current.get(row % SampleChunk.ROWS) ? row : -1;
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return rowOf(key) >= 0;
  }

  @Override
  public @Nullable CounterSample get(@Nullable Object key) {
    int row = rowOf(key);
    return row < 0 ? null : chunks.get(row / SampleChunk.ROWS).get(row % SampleChunk.ROWS);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Set<PortId> keySet() {
    return new View<>(SampleChunk::port) {
      @Override
      public boolean contains(@Nullable Object key) {
        return containsKey(key);
      }
    };
  }

  @Override
  public Set<Entry<PortId, CounterSample>> entrySet() {
    return new View<>((chunk, row) -> Map.entry(chunk.port(row), requireNonNull(chunk.get(row))));
  }

  private interface RowReader<T> {
    T read(SampleChunk chunk, int row);
  }

  private class View<T> extends AbstractSet<T> {
    private final RowReader<T> reader;

    View(RowReader<T> reader) {
      this.reader = reader;
    }

    @Override
    public Iterator<T> iterator() {
      return chunks.stream()
          .flatMap(chunk -> chunk.current.stream().mapToObj(row -> reader.read(chunk, row)))
          .iterator();
    }

    @Override
    public int size() {
      return size;
    }
  }
}
