package io.fabricbeans.counters;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The counters of every port that has ever been read. Immutable. */
public final class CounterTable {
  public static final CounterTable EMPTY = new CounterTable(Map.of());

  private final Map<PortId, PortCounters> ports;
  private final Map<Counter, List<PortId>> noteworthy = new EnumMap<>(Counter.class);

  /** Takes over the map. */
  public CounterTable(Map<PortId, PortCounters> ports) {
    this.ports = ports;
    ports.forEach(
        (id, counters) ->
            counters.forEachNoteworthy(
                counter ->
                    noteworthy.computeIfAbsent(counter, unused -> new ArrayList<>()).add(id)));
  }

  public @Nullable PortCounters get(PortId port) {
    return ports.get(port);
  }

  public Map<PortId, PortCounters> all() {
    return Collections.unmodifiableMap(ports);
  }

  /** The ports where this counter grew lately or is saturated: all that checks need to look at. */
  public List<PortId> noteworthy(Counter counter) {
    return Collections.unmodifiableList(noteworthy.getOrDefault(counter, List.of()));
  }

  /**
   * Takes in new readings. One that comes a second time leaves the rates as they are.
   *
   * @param judged given a port and its counters so far, whether its growth enters the window
   */
  public CounterTable next(
      Map<PortId, CounterSample> samples, BiPredicate<PortId, PortCounters> judged) {
    if (samples.isEmpty()) {
      return this;
    }
    Map<PortId, PortCounters> next = new HashMap<>(ports);
    samples.forEach(
        (id, sample) -> {
          PortCounters known = ports.get(id);
          if (known == null) {
            next.put(id, PortCounters.first(sample));
          } else if (!sample.repeats(known.raw())) {
            next.put(id, known.next(sample, judged.test(id, known)));
          }
        });
    return new CounterTable(next);
  }

  public CounterTable with(Map<PortId, PortCounters> changed) {
    Map<PortId, PortCounters> next = new HashMap<>(ports);
    next.putAll(changed);
    return new CounterTable(next);
  }

  /** The same counters, with every time moved. */
  public CounterTable shifted(Duration by) {
    Map<PortId, PortCounters> next = new HashMap<>(ports);
    next.replaceAll((id, counters) -> counters.shifted(by));
    return new CounterTable(next);
  }

  public CounterTable retain(Predicate<Guid> nodes) {
    Map<PortId, PortCounters> next = new HashMap<>(ports);
    return next.keySet().removeIf(port -> !nodes.test(port.node())) ? new CounterTable(next) : this;
  }

  /** For each sampled port, the hardware counters that are fuller than {@code percent}, or full. */
  public static Map<PortId, Set<Counter>> fullerThan(
      int percent, Map<PortId, CounterSample> samples) {
    Map<PortId, Set<Counter>> full = new HashMap<>();
    samples.forEach(
        (id, sample) -> {
          for (Counter counter : sample.layout().counters()) {
            double limit = unsigned(sample.layout().maximum(counter)) * percent / 100;
            if (sample.saturated(counter) || unsigned(sample.value(counter)) > limit) {
              full.computeIfAbsent(id, unused -> EnumSet.noneOf(Counter.class)).add(counter);
            }
          }
        });
    return full;
  }

  private static double unsigned(long value) {
    return value >= 0 ? (double) value : (double) value + 0x1p64;
  }
}
