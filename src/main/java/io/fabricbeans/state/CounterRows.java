package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.PortId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What the tables {@code layout} and {@code port_counters} hold for one fabric. It knows each row
 * by a digest, since keeping the counters last written would double their memory. Immutable.
 */
final class CounterRows {
  static final CounterRows NONE = new CounterRows(List.of(), Map.of());

  private static final String TABLE = "port_counters";
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  /** A layout as stored. Its place in the list is its ID. */
  private record Layout(CounterLayout layout, List<Counter> order) {}

  private final List<Layout> layouts;
  private final Map<PortId, Long> digests;

  private CounterRows(List<Layout> layouts, Map<PortId, Long> digests) {
    this.layouts = layouts;
    this.digests = digests;
  }

  /** Reads the ports into the given map. */
  static CounterRows read(Sql sql, String fabric, Map<PortId, PortCounters> ports)
      throws SQLException {
    List<Layout> layouts = new ArrayList<>();
    sql.each("layout", fabric, row -> layouts.add(layout(row)));
    Map<PortId, Long> digests = new HashMap<>();
    sql.each(
        TABLE,
        fabric,
        row -> {
          int id = row.integer("layout");
          Layout layout = layouts.get(id);
          byte[] numbers = row.bytes("numbers");
          PortId port = row.port();
          ports.put(
              port,
              CounterCodec.decode(numbers, layout.layout(), layout.order(), row.number("read_at")));
          digests.put(port, digest(id, numbers));
        });
    return new CounterRows(layouts, digests);
  }

  /** Writes the ports whose numbers differ, and returns what the tables hold after the commit. */
  CounterRows write(Sql sql, String fabric, CounterTable table) throws SQLException {
    for (PortId port : digests.keySet()) {
      if (table.get(port) == null) {
        sql.remove(TABLE, fabric, port);
      }
    }
    CounterRows next = new CounterRows(new ArrayList<>(layouts), new HashMap<>());
    // In the order of the table, each of its pages is visited once.
    for (PortId port : table.all().keySet().stream().sorted().toList()) {
      PortCounters counters = requireNonNull(table.get(port));
      int layout = next.idOf(sql, fabric, counters.raw().layout());
      byte[] numbers = CounterCodec.encode(counters);
      Long digest = digest(layout, numbers);
      next.digests.put(port, digest);
      if (!digest.equals(digests.get(port))) {
        long readAt = counters.raw().takenAtMillis();
        sql.put(TABLE, fabric, port.node(), port.number(), layout, readAt, numbers);
      }
    }
    return next;
  }

  private int idOf(Sql sql, String fabric, CounterLayout layout) throws SQLException {
    Layout wanted = new Layout(layout, layout.counters());
    int id = layouts.indexOf(wanted);
    if (id < 0) {
      id = layouts.size();
      layouts.add(wanted);
      String counters =
          layout.counters().stream()
              .map(counter -> counter.label() + ":" + layout.bits(counter))
              .collect(Collectors.joining(" "));
      sql.put("layout", fabric, id, counters, layout.dataUnitBytes());
    }
    // The source's own object is quicker to compare with than an equal one that we read.
    layouts.set(id, wanted);
    return id;
  }

  private static Layout layout(Row row) throws SQLException {
    Map<Counter, Integer> bits = new LinkedHashMap<>();
    for (String word : Row.words(row.text("counters"))) {
      String[] parts = word.split(":", 2);
      bits.put(Row.known(parts[0], Counter::parse), Integer.valueOf(parts[1]));
    }
    return new Layout(
        new CounterLayout(bits, row.integer("data_unit_bytes")), List.copyOf(bits.keySet()));
  }

  private static long digest(int layout, byte[] numbers) {
    long digest = (FNV_OFFSET ^ layout) * FNV_PRIME;
    for (byte each : numbers) {
      digest = (digest ^ (each & 0xff)) * FNV_PRIME;
    }
    return digest;
  }
}
