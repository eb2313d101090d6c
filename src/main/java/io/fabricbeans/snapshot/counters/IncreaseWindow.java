package io.fabricbeans.snapshot.counters;

import io.fabricbeans.model.Counter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The last hour's growth of one port's error and wait counters, oldest first. */
public record IncreaseWindow(List<Increase> increases) {
  public static final Duration LENGTH = Duration.ofHours(1);
  public static final IncreaseWindow EMPTY = new IncreaseWindow(List.of());

  private static final long ERROR_STRETCH_MILLIS = Duration.ofMinutes(1).toMillis();

  /** Nearly every port of a busy fabric waits, so waits are kept coarsely to save memory. */
  private static final long WAIT_STRETCH_MILLIS = Duration.ofMinutes(10).toMillis();

  public IncreaseWindow {
    increases = List.copyOf(increases);
  }

  public boolean isEmpty() {
    return increases.isEmpty();
  }

  /** The counter's growth in the hour before {@code now}. */
  public long sum(Counter counter, Instant now) {
    long sum = 0;
    for (Increase each : increases) {
      if (each.counter() == counter && current(each, now.toEpochMilli())) {
        sum = saturatedSum(sum, each.amount());
      }
    }
    return sum;
  }

  /** When the counter first grew in the hour before {@code now}, or null if it did not. */
  public @Nullable Instant since(Counter counter, Instant now) {
    for (Increase each : increases) {
      if (each.counter() == counter && current(each, now.toEpochMilli())) {
        return Instant.ofEpochMilli(each.fromMillis());
      }
    }
    return null;
  }

  boolean has(Counter counter) {
    for (int i = 0; i < increases.size(); i++) {
      if (increases.get(i).counter() == counter) {
        return true;
      }
    }
    return false;
  }

  IncreaseWindow plus(Counter counter, long amount, long atMillis) {

    List<Increase> next = new ArrayList<>(increases);
    for (int i = next.size() - 1;
        i >= 0 && open(counter, next.get(i).fromMillis(), atMillis);
        i--) {
      Increase open = next.get(i);
      if (open.counter() == counter) {
        next.set(i, new Increase(counter, open.fromMillis(), saturatedSum(open.amount(), amount)));
        return new IncreaseWindow(next);
      }
    }
    next.add(new Increase(counter, atMillis, amount));
    return new IncreaseWindow(next);
  }

  IncreaseWindow expire(long nowMillis) {
    return isEmpty() || current(increases.get(0), nowMillis)
        ? this
        : keep(each -> current(each, nowMillis));
  }

  IncreaseWindow without(Set<Counter> counters) {
    return keep(each -> !counters.contains(each.counter()));
  }

  private IncreaseWindow keep(Predicate<Increase> wanted) {
    return new IncreaseWindow(increases.stream().filter(wanted).toList());
  }

  private static boolean current(Increase increase, long nowMillis) {
    return current(increase.fromMillis(), nowMillis);
  }

  static boolean current(long fromMillis, long nowMillis) {
    return nowMillis - fromMillis < LENGTH.toMillis();
  }

  /** Whether an increase of the counter that began then would still take its growth. */
  static boolean open(Counter counter, long fromMillis, long nowMillis) {
    return nowMillis - fromMillis
        < (counter.kind() == Counter.Kind.ERROR ? ERROR_STRETCH_MILLIS : WAIT_STRETCH_MILLIS);
  }

  static long saturatedSum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
