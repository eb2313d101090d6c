package io.fabricbeans.state.history;

import io.fabricbeans.model.TimeSpan;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lays what was recorded of one port along a span of time, with no value across its gaps. */
final class PortSeries {
  private static final Comparator<TimeSpan> IN_ORDER =
      Comparator.comparing(TimeSpan::from).thenComparing(TimeSpan::to);

  private final TimeSpan span;
  private final List<TimeSpan> gaps;

  /** The gaps may overlap, and come in any order. */
  PortSeries(TimeSpan span, List<TimeSpan> gaps) {
    this.span = span;
    this.gaps = gaps.stream().sorted(IN_ORDER).toList();
  }

  /** Each step's mean, for those parts of the step that lie in no gap. */
  List<Point> ofMeans(List<Point> steps) {
    return withGaps(
        steps.stream()
            .filter(step -> step.value() != null)
            .flatMap(
                step ->
                    step.span().without(gaps).stream().map(part -> new Point(part, step.value()))));
  }

  /**
   * A point for each reading that saw growth, and 0 between them. Nobody knows when the errors came
   * that were read after a gap, so their point is just the moment of that reading.
   */
  List<Point> ofIncreases(List<ErrorIncrease> increases) {
    Map<TimeSpan, Long> growth = new TreeMap<>(IN_ORDER);
    increases.forEach(each -> growth.merge(each.span(), each.amount(), Long::sum));
    NavigableSet<Instant> gapStarts = new TreeSet<>(gaps.stream().map(TimeSpan::from).toList());
    List<Point> points = new ArrayList<>();
    growth.forEach(
        (reading, amount) -> {
          boolean unbroken = gapStarts.subSet(reading.from(), reading.to()).isEmpty();
          points.add(
              Point.of(
                  unbroken ? reading : new TimeSpan(reading.to(), reading.to()), (double) amount));
        });
    span.without(Stream.concat(gaps.stream(), growth.keySet().stream()).sorted(IN_ORDER).toList())
        .forEach(quiet -> points.add(Point.of(quiet, 0)));
    return withGaps(points.stream());
  }

  private List<Point> withGaps(Stream<Point> known) {
    Comparator<Point> inOrder = Comparator.comparing(Point::span, IN_ORDER);
    List<Point> points = known.sorted(inOrder).toList();
    return Stream.concat(
            points.stream(),
            span.without(points.stream().map(Point::span).toList()).stream()
                .map(gap -> new Point(gap, null)))
        .sorted(inOrder)
        .toList();
  }
}
