package io.fabricbeans.snapshot.physical;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * When a port's recent symbol errors came, oldest first. A healthy port has none to keep, and a
 * clear of the device's counts loses none.
 */
public record SymbolErrors(List<Span> spans) {
  /** Those in which NVIDIA's PDR plugin counts. At 400 Gb/s they are rates of 1e-14 and 1e-15. */
  static final List<Window> WINDOWS =
      List.of(new Window(Duration.ofMinutes(12), 2.88), new Window(Duration.ofMinutes(125), 3));

  static final long LONGEST_MILLIS = WINDOWS.get(1).length().toMillis();
  static final SymbolErrors NONE = new SymbolErrors(List.of());
  private static final int MOST_SPANS = 10;

  /** More than {@code allowed} errors in this time are a fault. */
  record Window(Duration length, double allowed) {}

  /** So many errors came in the {@code millis} up to a reading. */
  public record Span(long count, long millis, long endMillis) {
    /** Nothing tells when in the span they came, so they are spread evenly. */
    double since(long startMillis) {
      long inside = Math.max(0, endMillis - startMillis);
      return inside > 0 && inside >= millis
          ? count
          : count * ((double) inside / Math.max(1, millis));
    }
  }

  public SymbolErrors {
    spans = List.copyOf(spans);
  }

  double within(Window window, long endMillis) {
    long start = endMillis - window.length().toMillis();
    return spans.stream().mapToDouble(span -> span.since(start)).sum();
  }

  SymbolErrors plus(Span latest) {
    List<Span> kept = new ArrayList<>(spans);
    kept.removeIf(span -> latest.endMillis() - span.endMillis() >= LONGEST_MILLIS);
    if (latest.count() > 0) {
      kept.add(latest);
    }
    if (kept.size() > MOST_SPANS) {
      Span first = kept.remove(0);
      Span second = kept.get(0);
      long millis = first.millis() + second.endMillis() - first.endMillis();
      kept.set(0, new Span(first.count() + second.count(), millis, second.endMillis()));
    }
    return kept.isEmpty() ? NONE : new SymbolErrors(kept);
  }
}
