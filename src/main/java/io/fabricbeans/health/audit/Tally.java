package io.fabricbeans.health.audit;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Counts values, to tell what is usual. */
final class Tally<T> {
  private final Map<T, Integer> counts = new LinkedHashMap<>();
  private int total;

  static <T> Tally<T> of(Stream<T> values) {
    Tally<T> tally = new Tally<>();
    values.forEach(value -> tally.add(value, 1));
    return tally;
  }

  void add(T value, int times) {
    counts.merge(value, times, Integer::sum);
    total += times;
  }

  int count(T value) {
    return counts.getOrDefault(value, 0);
  }

  int total() {
    return total;
  }

  Set<T> values() {
    return counts.keySet();
  }

  /** Of equally common ones, the first that was added. The tally must not be empty. */
  T commonest() {
    return Collections.max(values(), Comparator.comparingInt(this::count));
  }

  /** Of equally common ones, the greatest. */
  T commonest(Comparator<T> order) {
    return Collections.max(values(), Comparator.<T>comparingInt(this::count).thenComparing(order));
  }

  /** The value that at least two of every three have, and at least two in all. */
  Optional<T> prevailing() {
    return values().stream()
        .filter(value -> count(value) > 1 && 3 * count(value) >= 2 * total)
        .findAny();
  }
}
