package io.fabricbeans.snapshot.counters;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.runtime.Columns;
import java.time.Duration;
import java.time.Instant;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The counters of every port that has ever been read. Immutable. They are kept in columns, so
 * {@link #get} builds its answer; whoever walks all ports does better with the narrower questions.
 */
public final class CounterTable {
  public static final CounterTable EMPTY = new CounterTable(PortIndex.EMPTY, new Chunk[0], 0);

  private final PortIndex index;
  private final Chunk[] chunks;
  private final long revision;

  public CounterTable(Map<PortId, PortCounters> ports) {
    CounterTable table = EMPTY.with(ports);
    this.index = table.index;
    this.chunks = table.chunks;
    this.revision = table.revision;
  }

  CounterTable(PortIndex index, Chunk[] chunks, long revision) {
    this.index = index;
    this.chunks = chunks;
    this.revision = revision;
  }

  public @Nullable PortCounters get(PortId port) {
    int row = index.row(port);
    return row < 0 ? null : counters(row);
  }

  /** A view, which builds each value when it is asked for. */
  public Map<PortId, PortCounters> all() {
    return new View();
  }

  /** As {@link PortCounters#total}, and null too for a port that was never read. */
  public @Nullable Long total(PortId port, Counter counter) {
    int row = index.row(port);
    return row < 0 || !chunk(row).has(within(row), counter)
        ? null
        : chunk(row).total(within(row), counter);
  }

  /** As {@link IncreaseWindow#sum}, and 0 for a port that was never read. */
  public long increase(PortId port, Counter counter, Instant now) {
    int row = index.row(port);
    return row < 0 ? 0 : chunk(row).increase(within(row), counter, now);
  }

  /** As {@link PortCounters#growth}, and 0 for a port that was never read. */
  public long growth(PortId port, Counter counter, CounterSample sample) {
    int row = index.row(port);
    return row < 0 ? 0 : chunk(row).growth(within(row), counter, sample);
  }

  /** Whether the port has the counter, and it is stuck at its maximum. */
  public boolean saturated(PortId port, Counter counter) {
    int row = index.row(port);
    return row >= 0 && chunk(row).saturated(within(row), counter);
  }

  /** When the port was last read, or null if it never was. */
  public @Nullable Long takenAtMillis(PortId port) {
    int row = index.row(port);
    return row < 0 ? null : chunk(row).takenAt(within(row));
  }

  /** The ports whose last reading is older than this. */
  public List<PortId> lastReadBefore(Instant time) {
    long millis = time.toEpochMilli();
    return rows(chunk -> true, row -> chunk(row).takenAt(within(row)) < millis)
        .mapToObj(index::port)
        .toList();
  }

  /** As {@link PortCounters#xmitBytesPerSecond}. */
  public @Nullable Double xmitBytesPerSecond(PortId port) {
    int row = index.row(port);
    return row < 0 ? null : PortCounters.known(chunk(row).xmitRate(within(row)));
  }

  /** As {@link PortCounters#rcvBytesPerSecond}. */
  public @Nullable Double rcvBytesPerSecond(PortId port) {
    int row = index.row(port);
    return row < 0 ? null : PortCounters.known(chunk(row).rcvRate(within(row)));
  }

  /** As {@link PortCounters#waitTicksPerSecond}. */
  public @Nullable Double waitTicksPerSecond(PortId port) {
    int row = index.row(port);
    return row < 0 ? null : PortCounters.known(chunk(row).waitRate(within(row)));
  }

  /** The ports that waited more ticks a second than this between their last two readings. */
  public Stream<PortId> waitingAbove(double ticksPerSecond) {
    return rows(
            chunk -> chunk.mayBeNoteworthy(Counter.XMIT_WAIT),
            row -> chunk(row).waitRate(within(row)) > ticksPerSecond)
        .mapToObj(index::port);
  }

  /** The ports where this counter grew lately or is saturated: all that checks need to look at. */
  public List<PortId> noteworthy(Counter counter) {
    return noteworthyRows(counter).mapToObj(index::port).toList();
  }

  /** The ports where this counter is stuck at its maximum. */
  public List<PortId> saturated(Counter counter) {
    return noteworthyRows(counter)
        .filter(row -> chunk(row).saturated(within(row), counter))
        .mapToObj(index::port)
        .toList();
  }

  /**
   * The {@code most} eligible ports where the counter grew most in the hour before {@code now},
   * largest first, and among equals the highest port. Few ports are put to {@code eligible}.
   */
  public List<PortId> largest(Counter counter, Instant now, int most, Predicate<PortId> eligible) {
    record Entry(long increase, PortId port) {}
    Comparator<Entry> bySize = Comparator.comparingLong(Entry::increase).thenComparing(Entry::port);
    Queue<Entry> largest = new PriorityQueue<>(bySize);
    noteworthyRows(counter)
        .forEach(
            row -> {
              long increase = chunk(row).increase(within(row), counter, now);
              Entry least = largest.size() < most ? null : largest.peek();
              if (increase >= (least == null ? 1 : least.increase())
                  && eligible.test(index.port(row))) {
                largest.add(new Entry(increase, index.port(row)));
                if (largest.size() > most) {
                  largest.remove();
                }
              }
            });
    return largest.stream().sorted(bySize.reversed()).map(Entry::port).toList();
  }

  /** A number that tells this table from all others, and is higher in those made later. */
  public long revision() {
    return revision;
  }

  /**
   * The ports to which more has happened since the table of that {@link #revision} than a first
   * reading or the growth of traffic and waits: an error, a reset, a change by {@link #with}.
   */
  public List<PortId> revisedAfter(long earlier) {
    return rows(chunk -> true, row -> chunk(row).revision(within(row)) > earlier)
        .mapToObj(index::port)
        .toList();
  }

  public CounterTable with(Map<PortId, PortCounters> changed) {
    return revised(changed.keySet(), port -> requireNonNull(changed.get(port)));
  }

  /** The same counters, with every time moved. */
  public CounterTable shifted(Duration by) {
    return revised(index, port -> counters(index.row(port)).shifted(by));
  }

  public CounterTable retain(Predicate<Guid> nodes) {
    List<PortId> kept = index.stream().filter(port -> nodes.test(port.node())).toList();
    if (kept.size() == index.size()) {
      return this;
    }
    TableDraft draft = new TableDraft(EMPTY.index, EMPTY.chunks, kept);
    for (int row = 0; row < kept.size(); row++) {
      int old = index.row(draft.port(row));
      draft.copy(row, counters(old), chunk(old).revision(within(old)));
    }
    return draft.table();
  }

  /** For each sampled port, the hardware counters that are fuller than {@code percent}, or full. */
  public static Map<PortId, Set<Counter>> fullerThan(
      int percent, Map<PortId, CounterSample> samples) {
    Map<PortId, Set<Counter>> full = new HashMap<>();
    samples.forEach(
        (id, sample) -> {
          for (Counter counter : sample.layout().counters()) {
            double limit = unsigned(sample.layout().maximum(counter)) * percent / 100;
            long narrowLimit = ((1L << sample.layout().narrowBits(counter)) - 1) * percent / 100;
            if (sample.saturated(counter)
                || unsigned(sample.value(counter)) > limit
                || sample.narrow(counter) > narrowLimit) {
              full.computeIfAbsent(id, unused -> EnumSet.noneOf(Counter.class)).add(counter);
            }
          }
        });
    return full;
  }

  private static double unsigned(long value) {
    return value >= 0 ? (double) value : (double) value + 0x1p64;
  }

  /**
   * Takes in new readings. A reading that comes a second time leaves the rates as they are.
   *
   * @param judgedFromMillis growth enters the window unless the port was last read before this time
   */
  public CounterTable next(Map<PortId, CounterSample> samples, long judgedFromMillis) {
    if (samples.isEmpty()) {
      return this;
    }
    TableDraft draft = new TableDraft(index, chunks, samples.keySet());
    for (int row = draft.nextRow(0); row >= 0; row = draft.nextRow(row + 1)) {
      CounterSample sample = requireNonNull(samples.get(draft.port(row)));
      if (row < index.size()) {
        draft.advance(row, sample, chunk(row).takenAt(within(row)) >= judgedFromMillis);
      } else {
        draft.put(row, PortCounters.first(sample));
      }
    }
    return draft.table();
  }

  private CounterTable revised(Set<PortId> ports, Function<PortId, PortCounters> counters) {
    TableDraft draft = new TableDraft(index, chunks, ports);
    for (int row = draft.nextRow(0); row >= 0; row = draft.nextRow(row + 1)) {
      draft.revise(row, counters.apply(draft.port(row)));
    }
    return draft.table();
  }

  private IntStream noteworthyRows(Counter counter) {
    return rows(
        chunk -> chunk.mayBeNoteworthy(counter),
        row -> chunk(row).noteworthy(within(row), counter));
  }

  private IntStream rows(Predicate<Chunk> worthLooking, IntPredicate wanted) {
    return IntStream.range(0, chunks.length)
        .filter(n -> worthLooking.test(chunks[n]))
        .flatMap(
            n -> IntStream.range(n * Columns.ROWS, Math.min((n + 1) * Columns.ROWS, index.size())))
        .filter(wanted);
  }

  private PortCounters counters(int row) {
    return chunk(row).get(within(row));
  }

  private Chunk chunk(int row) {
    return chunks[row / Columns.ROWS];
  }

  private static int within(int row) {
    return row % Columns.ROWS;
  }

  private final class View extends AbstractMap<PortId, PortCounters> {
    @Override
    public Set<PortId> keySet() {
      return index;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
      return index.contains(key);
    }

    @Override
    public @Nullable PortCounters get(@Nullable Object key) {
      return key instanceof PortId port ? CounterTable.this.get(port) : null;
    }

    @Override
    public Set<Entry<PortId, PortCounters>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public int size() {
          return index.size();
        }

        @Override
        public Iterator<Entry<PortId, PortCounters>> iterator() {
          return IntStream.range(0, index.size())
              .mapToObj(row -> Map.entry(index.port(row), counters(row)))
              .iterator();
        }
      };
    }
  }
}
