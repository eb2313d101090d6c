package io.fabricbeans.queries;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks events by what they are about, their type and their time. */
public final class EventFilter {
  private static final String PREFIX = "fabricbeans.";

  private static final Predicate<FabricEvent> REACHES_EACH_CABLE =
      ofType("silence").or(ofType("node"));

  private EventFilter() {}

  /**
   * The times that a filter's two texts ask for. With no end, that takes in the events which a
   * clock that has since been set back has put in the future.
   */
  public static TimeSpan span(String from, String to, Instant now, ZoneId zone) {
    TimeSpan span =
        TimeSpan.parse(
            from.isBlank() && to.isBlank() ? Instant.EPOCH.toString() : from, to, now, zone);
    // Times are shown to the second, so an end in whole seconds takes in all of its second.
    boolean whole = span.to().equals(span.to().truncatedTo(ChronoUnit.SECONDS));
    Instant end = whole ? span.to().plusSeconds(1).minusNanos(1) : span.to();
    return new TimeSpan(span.from(), to.isBlank() ? Instant.MAX : end);
  }

  /**
   * Picks those that concern the target, or the far end of one of its cables.
   *
   * @param types with commas between, each a type or its start, such as {@code link}; or {@code
   *     audit} for what operators and policies did. Empty for all.
   */
  public static Predicate<FabricEvent> of(
      Snapshot snapshot, String target, String types, @Nullable TimeSpan span) {
    Inventory inventory = snapshot.inventory();
    Predicate<FabricEvent> ofTarget =
        about(inventory, Shown.select(snapshot, target), inventory::farEnd);

    Predicate<FabricEvent> ofType =
        Stream.of(types.split(",", -1))
            .map(String::strip)
            .filter(type -> !type.isEmpty())
            .map(EventFilter::ofType)
            .reduce(Predicate::or)
            .orElse(event -> true);
    return event ->
        (span == null || span.contains(event.time())) && ofType.test(event) && ofTarget.test(event);
  }

  /**
   * Picks those about the selection's nodes, either end of its cables, and the adapters at those
   * ends. Of a switch at such an end it picks only its silences, and its going and coming.
   */
  public static Predicate<FabricEvent> about(
      Inventory inventory, Selection selection, Function<PortId, @Nullable PortId> farEnd) {
    if (selection.all()) {
      return event -> true;
    }
    Set<PortId> places = new HashSet<>(selection.places());
    Set<PortId> switches = new HashSet<>();
    Stream.concat(
            selection.ports().stream(),
            selection.nodes().stream().flatMap(node -> inventory.portsOf(node).stream()))
        .flatMap(port -> Stream.concat(Stream.of(port), Stream.ofNullable(farEnd.apply(port))))
        .forEach(
            end -> {
              places.add(end);
              (inventory.isSwitch(end.node()) ? switches : places).add(PortId.ofNode(end.node()));
            });
    return event ->
        event.concernsAny(places)
            || (REACHES_EACH_CABLE.test(event) && event.concernsAny(switches));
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
