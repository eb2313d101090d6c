package io.fabricbeans.http.page;

import io.fabricbeans.history.FabricHistory;
import io.fabricbeans.history.Measure;
import io.fabricbeans.history.Point;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A port's past, for its charts. Times are milliseconds since 1970.
 *
 * @param series by the label of each measure, and the sum of the port's errors as {@code errors}
 * @param problem why there is none
 */
record HistoryView(
    double from,
    double to,
    Map<String, List<Step>> series,
    List<EventView> events,
    @Nullable String problem) {
  private static final int MOST_EVENTS = 200;

  /** {@code value} is null for a gap. */
  record Step(double from, double to, @Nullable Double value) {}

  static HistoryView of(FabricMonitor fabric, PortId port, TimeSpan span) {
    Map<String, List<Step>> series = new HashMap<>();
    String problem = null;
    try {
      FabricHistory history = fabric.history();
      Stream.of(Measure.values())
          .forEach(
              measure -> series.put(measure.label(), steps(history.series(port, measure, span))));
      series.put("errors", steps(history.series(port, Counter::error, span)));
    } catch (IllegalStateException e) {
      problem = e.getMessage();
    }
    PortId far = fabric.snapshot().inventory().farEnd(port);
    Predicate<FabricEvent> ofCable =
        event ->
            port.equals(EventView.origin(event))
                || (far != null && far.equals(EventView.origin(event)));
    return new HistoryView(
        (double) span.from().toEpochMilli(),
        (double) span.to().toEpochMilli(),
        series,
        EventView.latest(fabric, ofCable.and(event -> span.contains(event.time())), MOST_EVENTS),
        problem);
  }

  private static List<Step> steps(List<Point> points) {
    return points.stream()
        .map(
            point ->
                new Step(
                    (double) point.span().from().toEpochMilli(),
                    (double) point.span().to().toEpochMilli(),
                    point.value()))
        .toList();
  }
}
