package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.PortReading;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns rows of the table PM_INFO into samples, as a sweep would have taken them. */
final class CounterColumns {
  private static final int DATA_UNIT_BYTES = 4;

  /** The width of each counter of PortCounters. */
  private static final Map<Counter, Integer> NARROW_BITS =
      Map.ofEntries(
          Map.entry(Counter.SYMBOL_ERRORS, 16),
          Map.entry(Counter.LINK_ERROR_RECOVERY, 8),
          Map.entry(Counter.LINK_DOWNED, 8),
          Map.entry(Counter.RCV_ERRORS, 16),
          Map.entry(Counter.RCV_REMOTE_PHYSICAL_ERRORS, 16),
          Map.entry(Counter.RCV_SWITCH_RELAY_ERRORS, 16),
          Map.entry(Counter.XMIT_DISCARDS, 16),
          Map.entry(Counter.XMIT_CONSTRAINT_ERRORS, 8),
          Map.entry(Counter.RCV_CONSTRAINT_ERRORS, 8),
          Map.entry(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 4),
          Map.entry(Counter.EXCESSIVE_BUFFER_OVERRUNS, 4),
          Map.entry(Counter.QP1_DROPPED, 16),
          Map.entry(Counter.VL15_DROPPED, 16),
          Map.entry(Counter.XMIT_DATA, 32),
          Map.entry(Counter.RCV_DATA, 32),
          Map.entry(Counter.XMIT_PACKETS, 32),
          Map.entry(Counter.RCV_PACKETS, 32),
          Map.entry(Counter.XMIT_WAIT, 32));

  /** Each with its column's key. */
  private static final Map<String, String> DETAILS =
      Stream.concat(PortReading.DISCARD_REASONS.stream(), PortReading.RCV_ERROR_REASONS.stream())
          .collect(Collectors.toMap(name -> name, Cells::key));

  /** The keys of a counter's columns. */
  private record Keys(Counter counter, String plain, String ext, String extended) {}

  private static final List<Keys> KEYS = Counter.ALL.stream().map(CounterColumns::keys).toList();

  private final Map<List<Map<Counter, Integer>>, CounterLayout> layouts = new HashMap<>();

  private static Keys keys(Counter counter) {
    String plain = Cells.key(counter.label());
    return new Keys(counter, plain, plain + "ext", plain + "extended");
  }

  /**
   * A sample with the time 0. Null if the row lacks the symbol errors, the receive errors or the
   * discards.
   */
  @Nullable CounterSample sample(Cells row) throws FormatException {
    Map<Counter, Integer> bits = new EnumMap<>(Counter.class);
    Map<Counter, Integer> twinBits = new EnumMap<>(Counter.class);
    Map<Counter, Long> values = new EnumMap<>(Counter.class);
    Map<Counter, Long> twins = new EnumMap<>(Counter.class);
    for (Keys keys : KEYS) {
      Counter counter = keys.counter();
      Long plain = row.number(keys.plain());
      Long wide = row.number(keys.ext(), keys.extended());
      int plainBits = NARROW_BITS.getOrDefault(counter, Long.SIZE);
      if (wide != null) {
        bits.put(counter, Long.SIZE);
        values.put(counter, wide);
        if (plain != null && plainBits < Long.SIZE && counter.kind() == Counter.Kind.ERROR) {
          twinBits.put(counter, plainBits);
          twins.put(counter, plain);
        }
      } else if (plain != null) {
        bits.put(counter, plainBits);
        values.put(counter, plain);
      }
    }
    if (!bits.keySet()
        .containsAll(List.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.XMIT_DISCARDS))) {
      return null;
    }
    CounterLayout layout =
        layouts.computeIfAbsent(
            List.of(bits, twinBits), unused -> new CounterLayout(bits, twinBits, DATA_UNIT_BYTES));
    long[] slots = new long[layout.size()];
    values.forEach((counter, value) -> slots[layout.slot(counter)] = value);
    twins.forEach((counter, value) -> slots[layout.narrowSlot(counter)] = value);
    if (layout.has(Counter.INACTIVE_DISCARDS)) {
      long others = 0;
      for (String reason : PortReading.DISCARD_REASONS) {
        if (!reason.equals(Counter.INACTIVE_DISCARDS.label())) {
          others += requireNonNullElse(row.number(Cells.key(reason)), 0L);
        }
      }
      slots[layout.otherDiscardsSlot()] =
          Math.max(0, Math.min(others, CounterSample.MOST_BY_REASON));
    }
    return new CounterSample(layout, slots, 0);
  }

  /** Why packets were received in error or discarded; null if the port did not tell. */
  static @Nullable Map<String, Integer> details(Cells row) throws FormatException {
    Map<String, Integer> details = new HashMap<>();
    boolean told = false;
    for (Map.Entry<String, String> column : DETAILS.entrySet()) {
      Long count = row.number(column.getValue());
      told |= count != null;
      if (count != null && count > 0) {
        details.put(column.getKey(), (int) Math.min(count, CounterSample.MOST_BY_REASON));
      }
    }
    return told ? Map.copyOf(details) : null;
  }
}
