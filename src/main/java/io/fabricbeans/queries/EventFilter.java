package io.fabricbeans.queries;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks events by what they are about, their type and their time. */
public final class EventFilter {
  private static final String PREFIX = "fabricbeans.";

  private EventFilter() {}

  /**
   * The times that a filter's two texts ask for. With no end, that takes in the events which a
   * clock that has since been set back has put in the future.
   */
  public static TimeSpan span(String from, String to, Instant now, ZoneId zone) {
    TimeSpan span =
        TimeSpan.parse(
            from.isBlank() && to.isBlank() ? Instant.EPOCH.toString() : from, to, now, zone);
    return to.isBlank() ? new TimeSpan(span.from(), Instant.MAX) : span;
  }

  /**
   * Picks those that concern the target, or the far end of one of its cables.
   *
   * @param types with commas between, each a type or its start, such as {@code link}; or {@code
   *     audit} for what operators and policies did. Empty for all.
   */
  public static Predicate<FabricEvent> of(
      Snapshot snapshot, String target, String types, @Nullable TimeSpan span) {
    Selection selection = Shown.select(snapshot, target);
    Predicate<PortId> near = Shown.withFarEnds(snapshot.inventory(), selection);

    Predicate<FabricEvent> ofType =
        Stream.of(types.split(",", -1))
            .map(String::strip)
            .filter(type -> !type.isEmpty())
            .map(EventFilter::ofType)
            .reduce(Predicate::or)
            .orElse(event -> true);
    return event ->
        (span == null || span.contains(event.time()))
            && ofType.test(event)
            && (selection.all()
                || (event.node() != null
                    && near.test(new PortId(event.node(), requireNonNullElse(event.port(), 0))))
                || event.about().stream().anyMatch(near));
  }

  private static Predicate<FabricEvent> ofType(String typed) {
    String lower = typed.toLowerCase(Locale.ROOT);
    if (lower.equals("audit")) {
      return event -> event.who() != null;
    }
    String start =
        (lower.startsWith(PREFIX) ? "" : PREFIX) + lower.replaceFirst("\\.\\*?$", "") + ".";
    if (EventTypes.ALL.stream().noneMatch(type -> (type + ".").startsWith(start))) {
      throw new IllegalArgumentException(
          "no type of event is '"
              + Text.oneLine(typed)
              + "'; there are audit, "
              + EventTypes.ALL.stream()
                  .map(type -> type.split("\\.", -1)[1])
                  .distinct()
                  .collect(Collectors.joining(", ")));
    }
    return event -> (event.type() + ".").startsWith(start);
  }
}
