package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the table {@code port_counters} holds for one fabric. It knows each row by a digest, since
 * keeping the counters last written would double their memory. A write changes a copy, so that a
 * failed transaction leaves this as true as it was.
 *
 * <p>Ports with errors or resets are written at once. The others have only gained traffic, which
 * the hardware still knows after a crash, and follow in as many transactions as it takes.
 */
final class CounterRows {
  static final CounterRows NONE = new CounterRows(new CounterLayouts(), new PortId[0], new long[0]);

  private static final String TABLE = "port_counters";
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  private final CounterLayouts layouts;

  /** In the order of the table, in which each of its pages is visited once. */
  private final PortId[] ports;

  /** By port, and 0 for one that has no row yet. */
  private final long[] digests;

  private Set<PortId> keys = Set.of();
  private long revision = CounterTable.EMPTY.revision();

  /** The counters that are being written, and how many ports of them are done. */
  private @Nullable CounterTable unfinished;

  private int done;

  private CounterRows(CounterLayouts layouts, PortId[] ports, long[] digests) {
    this.layouts = layouts;
    this.ports = ports;
    this.digests = digests;
  }

  /** Reads the ports into the given map. {@link #readAs} must follow. */
  static CounterRows read(Sql sql, String fabric, Map<PortId, PortCounters> counters)
      throws SQLException {
    CounterLayouts layouts = CounterLayouts.read(sql, fabric);
    Map<PortId, Long> digests = new HashMap<>();
    sql.each(
        TABLE,
        fabric,
        row -> {
          int layout = row.integer("layout");
          byte[] numbers = row.bytes("numbers");
          PortId port = row.port();
          counters.put(port, layouts.decode(layout, numbers, row.number("read_at")));
          digests.put(port, digest(layout, numbers));
        });
    PortId[] ports = sorted(digests.keySet());
    return new CounterRows(layouts, ports, Stream.of(ports).mapToLong(digests::get).toArray());
  }

  /** Notes the table that was made of what was read. */
  CounterRows readAs(CounterTable table) {
    keys = table.all().keySet();
    revision = table.revision();
    return this;
  }

  int size() {
    return ports.length;
  }

  boolean isOf(CounterTable table) {
    return revision == table.revision();
  }

  /** Whether {@link #catchUp} has more to do. */
  boolean behind() {
    return unfinished != null;
  }

  /**
   * Takes up a table: deletes the ports that are gone, and writes those that cannot wait.
   *
   * @param offset what takes its times to the wall clock's
   * @param clockSet whether every port must be written now, also one whose numbers are the same
   */
  CounterRows begin(Sql sql, String fabric, CounterTable table, Duration offset, boolean clockSet)
      throws SQLException {
    if (isOf(table) && !clockSet) {
      return this;
    }
    Set<PortId> now = table.all().keySet();
    CounterRows next = (now.equals(keys) ? copy() : withPorts(sql, fabric, now)).readAs(table);
    next.unfinished = table;
    next.done = 0;
    if (clockSet) {
      Arrays.fill(next.digests, 0);
      return next.catchUp(sql, fabric, offset, Integer.MAX_VALUE);
    }
    for (PortId port : table.revisedAfter(revision)) {
      next.write(sql, fabric, Arrays.binarySearch(next.ports, port), offset);
    }
    return next;
  }

  /** Goes through at most so many more ports, and writes those whose numbers differ. */
  CounterRows catchUp(Sql sql, String fabric, Duration offset, int most) throws SQLException {
    if (!behind()) {
      return this;
    }
    CounterRows next = copy();
    for (; next.done < ports.length && next.done - done < most; next.done++) {
      next.write(sql, fabric, next.done, offset);
    }
    if (next.done == ports.length) {
      next.unfinished = null;
    }
    return next;
  }

  private CounterRows copy() {
    CounterRows copy = new CounterRows(layouts.copy(), ports, digests.clone());
    copy.keys = keys;
    copy.revision = revision;
    copy.unfinished = unfinished;
    copy.done = done;
    return copy;
  }

  private CounterRows withPorts(Sql sql, String fabric, Set<PortId> now) throws SQLException {
    CounterRows next = new CounterRows(layouts.copy(), sorted(now), new long[now.size()]);
    for (int old = 0; old < ports.length; old++) {
      int place = Arrays.binarySearch(next.ports, ports[old]);
      if (place < 0) {
        sql.remove(TABLE, fabric, ports[old]);
      } else {
        next.digests[place] = digests[old];
      }
    }
    return next;
  }

  private void write(Sql sql, String fabric, int place, Duration offset) throws SQLException {
    PortId port = ports[place];
    PortCounters steady = requireNonNull(requireNonNull(unfinished).get(port));
    PortCounters counters = offset.isZero() ? steady : steady.shifted(offset);
    int layout = layouts.idOf(sql, fabric, counters.raw().layout());
    byte[] numbers = CounterCodec.encode(counters);
    long digest = digest(layout, numbers);
    if (digest != digests[place]) {
      digests[place] = digest;
      long readAt = counters.raw().takenAtMillis();
      sql.put(TABLE, fabric, port.node(), port.number(), layout, readAt, numbers);
    }
  }

  private static PortId[] sorted(Set<PortId> ports) {
    return ports.stream().sorted().toArray(PortId[]::new);
  }

  private static long digest(int layout, byte[] numbers) {
    long digest = (FNV_OFFSET ^ layout) * FNV_PRIME;
    for (byte each : numbers) {
      digest = (digest ^ (each & 0xff)) * FNV_PRIME;
    }
    return digest;
  }
}
