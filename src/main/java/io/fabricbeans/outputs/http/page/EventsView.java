package io.fabricbeans.outputs.http.page;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.EventFilter;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events that match a filter, newest first.
 *
 * @param total how many match, of which {@code events} are the latest
 * @param types what can be filtered by
 * @param from the start as it was understood; null if none was given, and so too {@code to}
 */
record EventsView(
    List<EventView> events,
    long total,
    List<String> types,
    @Nullable Instant from,
    @Nullable Instant to,
    @Nullable String problem) {
  /** Other events and the findings' own tell the same, and better. */
  static final Predicate<FabricEvent> TELLING =
      event -> !Set.of(EventTypes.COSTS_CHANGED, EventTypes.CHECK_CHANGED).contains(event.type());

  private static final int MOST = 500;
  private static final List<String> TYPES =
      Stream.concat(
              Stream.of("audit"), EventTypes.ALL.stream().map(type -> type.split("\\.", -1)[1]))
          .distinct()
          .sorted()
          .toList();

  /** Each text may be empty. {@code zone} is that of the times, and the daemon's own if empty. */
  static EventsView of(
      FabricMonitor fabric, String target, String type, String from, String to, String zone) {
    try {
      TimeSpan span =
          EventFilter.span(
              from,
              to,
              fabric.clock().wall(),
              zone.isEmpty() ? ZoneId.systemDefault() : ZoneId.of(zone));
      Predicate<FabricEvent> wanted =
          EventFilter.of(fabric.snapshot(), target.isBlank() ? "all" : target, type, span)
              .and(type.isBlank() ? TELLING : event -> true);
      Deque<FabricEvent> latest = new ArrayDeque<>();
      AtomicLong total = new AtomicLong();
      fabric
          .events()
          .kept(0, span.from())
          .filter(wanted)
          .forEach(
              event -> {
                latest.addFirst(event);
                if (total.incrementAndGet() > MOST) {
                  latest.removeLast();
                }
              });
      Inventory inventory = fabric.snapshot().inventory();
      return new EventsView(
          latest.stream().map(event -> EventView.of(event, inventory)).toList(),
          total.get(),
          TYPES,
          from.isBlank() ? null : span.from(),
          to.isBlank() ? null : span.to(),
          null);
    } catch (IllegalArgumentException | IllegalStateException | DateTimeException e) {
      return new EventsView(List.of(), 0, TYPES, null, null, e.getMessage());
    }
  }
}
