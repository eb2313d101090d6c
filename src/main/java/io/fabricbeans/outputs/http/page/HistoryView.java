package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.Measure;
import io.fabricbeans.state.history.Point;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A port's past, for its charts. Times are milliseconds since 1970.
 *
 * @param series by the label of each measure, and the sum of the port's errors as {@code errors}.
 *     Where the tick is known, waits are there as {@code waitPercent} too.
 * @param formerPeers what the port led to in the span, other than today
 * @param problem why there is none
 */
record HistoryView(
    double from,
    double to,
    Map<String, List<Step>> series,
    List<EventView> events,
    List<FormerPeer> formerPeers,
    @Nullable String problem) {
  private static final int MOST_EVENTS = 200;

  /** {@code value} is null for a gap. */
  record Step(double from, double to, @Nullable Double value) {}

  record FormerPeer(String peer, Instant until) {}

  static HistoryView of(FabricMonitor fabric, PortId port, TimeSpan span) {
    Map<String, List<Step>> series = new HashMap<>();
    String problem = null;
    Inventory inventory = fabric.snapshot().inventory();
    List<FormerPeer> former = List.of();
    Function<Instant, @Nullable PortId> far = time -> inventory.farEnd(port);
    try {
      FabricHistory history = fabric.history();
      Stream.of(Measure.values())
          .forEach(
              measure -> series.put(measure.label(), steps(history.series(port, measure, span))));
      Waits waits = fabric.snapshot().waits();
      if (waits.tickSeconds(port) != null) {
        series.put(
            "waitPercent",
            requireNonNull(series.get(Measure.WAIT.label())).stream()
                .map(
                    step ->
                        new Step(
                            step.from,
                            step.to,
                            Optional.ofNullable(waits.of(port, step.value))
                                .map(Wait::percent)
                                .orElse(null)))
                .toList());
      }
      series.put("errors", steps(history.series(port, Counter::error, span)));
      Cabling cabling = history.cabling(inventory);
      former =
          cabling.of(port).stream()
              .filter(cable -> span.contains(cable.span().to()))
              .map(cable -> new FormerPeer(cabling.show(cable.otherEnd(port)), cable.span().to()))
              .toList();
      far =
          time ->
              Optional.ofNullable(cabling.at(port, time))
                  .map(cable -> cable.otherEnd(port))
                  .orElse(null);
    } catch (IllegalStateException e) {
      problem = e.getMessage();
    }
    Function<Instant, @Nullable PortId> farAt = far;
    Predicate<FabricEvent> ofCable =
        event -> {
          PortId origin = EventView.origin(event);
          return origin != null
              && (origin.equals(port) || origin.equals(farAt.apply(event.time())));
        };
    return new HistoryView(
        (double) span.from().toEpochMilli(),
        (double) span.to().toEpochMilli(),
        series,
        EventView.latest(fabric, ofCable.and(event -> span.contains(event.time())), MOST_EVENTS),
        former,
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
