package io.fabricbeans.outputs.http.page;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Something that happened, with the places where it did if the fabric still has them. */
record EventView(long sequence, Instant time, String type, String text, List<Place> places) {
  /** An event about more places has no links, since a few of them would look like all. */
  private static final int MOST_LINKED = 4;

  /** Newest first. */
  static List<EventView> latest(FabricMonitor fabric, Predicate<FabricEvent> wanted, int most) {
    Inventory inventory = fabric.snapshot().inventory();
    List<FabricEvent> all = fabric.events().recent(EventLog.KEPT);
    return IntStream.range(0, all.size())
        .mapToObj(back -> all.get(all.size() - 1 - back))
        .filter(wanted)
        .limit(most)
        .map(event -> of(event, inventory))
        .toList();
  }

  static EventView of(FabricEvent event, Inventory inventory) {
    PortId origin = event.origin();
    Stream<PortId> places =
        origin != null
            ? Stream.of(origin)
            : event.about().size() > MOST_LINKED ? Stream.empty() : event.about().stream().sorted();
    Stream<PortId> ends =
        places
            .filter(place -> inventory.baseline().nodes().containsKey(place.node()))
            .flatMap(
                place ->
                    Stream.concat(Stream.of(place), Stream.ofNullable(inventory.farEnd(place))));
    return new EventView(
        event.sequence(),
        event.time(),
        event.type().substring(event.type().indexOf('.') + 1),
        event.message(),
        Place.some(ends, inventory.names()));
  }
}
