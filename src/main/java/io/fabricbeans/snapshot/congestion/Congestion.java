package io.fabricbeans.snapshot.congestion;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.WaitTick;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a fabric's waits besides their counts.
 *
 * @param trees those that the last poll has found, however young
 */
public record Congestion(List<WaitTick.OfModel> ticks, List<CongestionTree> trees) {
  public static final Congestion NONE = new Congestion(List.of(), List.of());

  /** Rates over less than this say little, since a reading's time is not exact. */
  private static final Duration SHORTEST_POLL = Duration.ofMillis(500);

  /**
   * After a sweep that has read the counters.
   *
   * @param tables null unless they hold now
   * @param from when the counters were read before, or null if they never were
   */
  public Congestion next(
      Survey survey,
      Inventory inventory,
      CounterTable counters,
      @Nullable RoutingTables tables,
      @Nullable Instant from,
      Instant to) {
    if (from == null || from.plus(SHORTEST_POLL).isAfter(to)) {
      return new Congestion(survey.ticks(), trees);
    }
    Map<PortId, CongestionTree> before =
        trees.stream().collect(Collectors.toMap(CongestionTree::root, tree -> tree));
    Loads loads =
        new Loads(new Waits(inventory, survey.ticks()), counters, survey.samples()::containsKey);
    return new Congestion(
        survey.ticks(),
        new RootSearch(inventory, loads, tables)
            .trees(from).stream()
                .map(
                    tree -> {
                      CongestionTree earlier = before.get(tree.root());
                      return earlier != null && earlier.cause() == tree.cause()
                          ? tree.after(earlier)
                          : tree;
                    })
                .toList());
  }
}
