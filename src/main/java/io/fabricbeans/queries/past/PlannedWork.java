package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.PastFinding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tells planned downtime from faults. What begins under a silence is planned for as long as that
 * lasts. A fault that is silenced afterwards stays a fault.
 */
public final class PlannedWork {
  /** A silence is recorded at the next look at the checks. */
  private static final Duration RECORDED_WITHIN = Duration.ofSeconds(5);

  private final Inventory inventory;
  private final Map<PortId, List<TimeSpan>> silenced = new HashMap<>();
  private final List<TimeSpan> everything = new ArrayList<>();

  private PlannedWork(Inventory inventory) {
    this.inventory = inventory;
  }

  /** For the findings that were open in the span. */
  public static PlannedWork of(Inventory inventory, FabricHistory history, TimeSpan span) {
    PlannedWork planned = new PlannedWork(inventory);
    for (PastFinding silence : history.silences(new TimeSpan(Instant.EPOCH, span.to()))) {
      TimeSpan time =
          new TimeSpan(
              silence.opened().minus(RECORDED_WITHIN),
              requireNonNullElse(silence.ended(), Instant.MAX));
      silence
          .ports()
          .forEach(
              place ->
                  planned.silenced.computeIfAbsent(place, unused -> new ArrayList<>()).add(time));
      if (silence.ports().isEmpty()) {
        planned.everything.add(time);
      }
    }
    return planned;
  }

  /** Whether it began under a silence. */
  public boolean covers(PastFinding finding) {
    return !times(finding).isEmpty();
  }

  /** The silences over it in order of their starts; none if it was not planned. */
  public List<TimeSpan> times(PastFinding finding) {
    Stream<TimeSpan> own =
        finding.ports().stream()
            .flatMap(
                port -> Stream.concat(Stream.of(port), Stream.ofNullable(inventory.farEnd(port))))
            .flatMap(port -> Stream.of(port, PortId.ofNode(port.node())))
            .flatMap(place -> silenced.getOrDefault(place, List.of()).stream());
    List<TimeSpan> over =
        Stream.concat(everything.stream(), own)
            .distinct()
            .sorted(Comparator.comparing(TimeSpan::from))
            .toList();
    Instant began = finding.opened();
    return over.stream().anyMatch(time -> !time.from().isAfter(began) && time.to().isAfter(began))
        ? over
        : List.of();
  }
}
