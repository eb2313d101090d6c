package io.fabricbeans.queries.gauges;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Gauge} with a value for each part of its subject, such as a port's lanes. Its attribute
 * is an array in the order of the parts' numbers.
 *
 * @param part the label that gives a part's number in the series
 */
public record IndexedGauge<S, V extends Number>(
    String attribute,
    Class<V> type,
    String units,
    String description,
    Function<S, @Nullable SortedMap<Integer, V>> reader,
    String part,
    Gauge.@Nullable Series series) {

  public @Nullable SortedMap<Integer, V> read(S subject) {
    return reader.apply(subject);
  }

  /** The same without the parts' numbers. */
  public @Nullable List<V> values(S subject) {
    SortedMap<Integer, V> all = read(subject);
    return all == null ? null : List.copyOf(all.values());
  }

  /** Numbers the values from 0. Null if there are none. */
  static <V> @Nullable SortedMap<Integer, V> numbered(List<V> values) {
    SortedMap<Integer, V> all = new TreeMap<>();
    values.forEach(value -> all.put(all.size(), value));
    return all.isEmpty() ? null : all;
  }
}
