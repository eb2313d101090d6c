package io.fabricbeans.state;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the table {@code layout} holds for one fabric. */
final class CounterLayouts {
  /** A layout as stored. Its place in the list is its ID. */
  private record Stored(CounterLayout layout, List<Counter> order) {}

  private final List<Stored> layouts = new ArrayList<>();

  static CounterLayouts read(Sql sql, String fabric) throws SQLException {
    CounterLayouts read = new CounterLayouts();
    sql.each("layout", fabric, row -> read.layouts.add(stored(row)));
    return read;
  }

  /** One to change in a transaction, which may yet fail. */
  CounterLayouts copy() {
    CounterLayouts copy = new CounterLayouts();
    copy.layouts.addAll(layouts);
    return copy;
  }

  PortCounters decode(int id, byte[] numbers, long readAt) {
    return CounterCodec.decode(numbers, layouts.get(id).layout(), layouts.get(id).order(), readAt);
  }

  /** Writes the layout if it is new. */
  int idOf(Sql sql, String fabric, CounterLayout layout) throws SQLException {
    Stored wanted = new Stored(layout, layout.counters());
    int id = layouts.indexOf(wanted);
    if (id < 0) {
      id = layouts.size();
      layouts.add(wanted);
      String counters =
          layout.counters().stream()
              .map(counter -> word(layout, counter))
              .collect(Collectors.joining(" "));
      sql.put("layout", fabric, id, counters, layout.dataUnitBytes());
    }
    // The source's own object is quicker to compare with than an equal one that we read.
    layouts.set(id, wanted);
    return id;
  }

  private static String word(CounterLayout layout, Counter counter) {
    int narrow = layout.narrowBits(counter);
    return counter.label() + ":" + layout.bits(counter) + (narrow == 0 ? "" : ":" + narrow);
  }

  private static Stored stored(Row row) throws SQLException {
    Map<Counter, Integer> narrowBits = new LinkedHashMap<>();
    Map<Counter, Integer> bits = new LinkedHashMap<>();
    for (String word : Row.words(row.text("counters"))) {
      String[] parts = word.split(":", 3);
      Counter counter = Row.known(parts[0], Counter::parse);
      bits.put(counter, Integer.valueOf(parts[1]));
      if (parts.length > 2) {
        narrowBits.put(counter, Integer.valueOf(parts[2]));
      }
    }
    return new Stored(
        new CounterLayout(bits, narrowBits, row.integer("data_unit_bytes")),
        List.copyOf(bits.keySet()));
  }
}
