package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.EventFilter;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.Measure;
import io.fabricbeans.state.history.PastCable;
import io.fabricbeans.state.history.Point;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cable's past, for its charts. Times are milliseconds since 1970.
 *
 * @param ends the port that was asked for and then, if it has had any, its peers one after another
 * @param formerPeers what the port led to in the span, other than today
 * @param problem why there is no history
 */
record HistoryView(
    double from,
    double to,
    List<End> ends,
    List<EventView> events,
    List<FormerPeer> formerPeers,
    @Nullable String problem) {

  private static final int MOST_EVENTS = 200;
  private static final int STEPS_OF_ERRORS = 180;

  /**
   * @param series by the label of each measure, and its errors a minute as {@code errors}. Where
   *     the tick is known, waits are there as {@code waitPercent} too.
   * @param errorsInGaps those that were counted while the port was not being read
   */
  record End(String name, Map<String, List<ChartStep>> series, double errorsInGaps) {
    End followedBy(End later) {
      Map<String, List<ChartStep>> both = new HashMap<>(series);
      later.series.forEach(
          (label, steps) ->
              both.merge(
                  label,
                  steps,
                  (first, then) -> Stream.concat(first.stream(), then.stream()).toList()));
      return new End(
          name.equals(later.name) ? name : "the other end",
          both,
          errorsInGaps + later.errorsInGaps);
    }
  }

  record FormerPeer(String peer, Instant until) {}

  static HistoryView of(FabricMonitor fabric, PortId port, TimeSpan span) {
    try {
      return read(fabric, port, span);
    } catch (IllegalStateException e) {
      return new HistoryView(0, 0, List.of(), List.of(), List.of(), e.getMessage());
    }
  }

  private static HistoryView read(FabricMonitor fabric, PortId port, TimeSpan span) {
    Inventory inventory = fabric.snapshot().inventory();
    Cabling cabling = fabric.history().cabling(inventory);
    List<PastCable> cables =
        cabling.of(port).stream().filter(cable -> cable.span().overlaps(span)).toList();
    Duration width =
        Collections.max(
            List.of(span.length().dividedBy(STEPS_OF_ERRORS), fabric.situation().pollInterval()));
    Optional<End> far =
        cables.stream()
            .map(
                cable ->
                    end(fabric, cabling, cable.otherEnd(port), cable.span().within(span), width))
            .reduce(End::followedBy);
    Predicate<FabricEvent> ofCable =
        event -> {
          PastCable then = cabling.at(port, event.time());
          return EventFilter.about(
                  inventory,
                  Selection.ofPorts(List.of(port)),
                  near -> then == null ? null : then.otherEnd(near))
              .test(event);
        };
    return new HistoryView(
        (double) span.from().toEpochMilli(),
        (double) span.to().toEpochMilli(),
        Stream.concat(Stream.of(end(fabric, cabling, port, span, width)), far.stream()).toList(),
        EventView.latest(
            fabric, event -> span.contains(event.time()) && ofCable.test(event), MOST_EVENTS),
        cables.stream()
            .filter(cable -> span.contains(cable.span().to()))
            .map(cable -> new FormerPeer(cabling.show(cable.otherEnd(port)), cable.span().to()))
            .toList(),
        null);
  }

  private static End end(
      FabricMonitor fabric, Cabling cabling, PortId port, TimeSpan span, Duration width) {
    FabricHistory history = fabric.history();
    Map<String, List<ChartStep>> series = new HashMap<>();
    for (Measure measure : Measure.values()) {
      series.put(measure.label(), ChartStep.of(history.series(port, measure, span)));
    }
    Waits waits = fabric.snapshot().waits();
    if (waits.tickSeconds(port) != null) {
      series.put(
          "waitPercent",
          requireNonNull(series.get(Measure.WAIT.label())).stream()
              .flatMap(
                  step ->
                      Stream.ofNullable(waits.of(port, step.value()))
                          .map(wait -> new ChartStep(step.from(), step.to(), wait.percent())))
              .toList());
    }
    List<Point> errors = history.series(port, Counter::error, span);
    series.put("errors", ChartStep.perMinute(ChartStep.of(errors), width));
    series.replaceAll(
        (label, steps) ->
            steps.stream()
                .map(
                    step ->
                        step.within(
                            (double) span.from().toEpochMilli(), (double) span.to().toEpochMilli()))
                .filter(step -> step.length() > 0)
                .toList());
    return new End(
        cabling.show(port),
        series,
        errors.stream()
            .filter(point -> point.span().length().isZero())
            .mapToDouble(point -> requireNonNullElse(point.value(), 0.0))
            .sum());
  }
}
