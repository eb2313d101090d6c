package io.fabricbeans.queries;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.UndatedCount;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.IncreaseWindow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The errors of a fabric that has no history, as a file has none: what its snapshot holds. */
final class HeldErrors {
  private final Situation situation;
  private final Selection selection;
  private final List<UndatedCount> undated;

  HeldErrors(Situation situation, String target) {
    if (situation.snapshot().sweeps().lacks(FileOrigin.Part.COUNTERS)) {
      throw new IllegalStateException(FileOrigin.Part.COUNTERS.absence());
    }
    this.situation = situation;
    this.selection = Shown.select(situation.snapshot(), target);
    this.undated =
        UndatedCount.in(situation, Counter::error).stream()
            .filter(each -> selected(each.port()))
            .toList();
  }

  /** Worst cable first. */
  List<ErrorRow> rows() {
    List<ErrorRow> rows = new ArrayList<>();
    CounterTable table = situation.snapshot().counters();
    for (Counter counter : Counter.ERRORS) {
      for (PortId port : table.noteworthy(counter)) {
        long increase = table.increase(port, counter, situation.now());
        if (increase > 0 && selected(port)) {
          Instant hourAgo = situation.now().minus(IncreaseWindow.LENGTH);
          Instant watched = situation.snapshot().sweeps().watchedSince();
          rows.add(
              row(port, counter, increase, Gaps.iso(watched.isAfter(hourAgo) ? watched : hourAgo)));
        }
      }
    }
    undated.stream()
        .filter(each -> !hidden(each))
        .forEach(each -> rows.add(row(each.port(), each.counter(), each.count(), null)));
    Map<String, Long> byCable =
        rows.stream()
            .collect(
                Collectors.groupingBy(ErrorRow::cable, Collectors.summingLong(ErrorRow::count)));
    rows.sort(
        Comparator.comparing((ErrorRow row) -> -byCable.getOrDefault(row.cable(), 0L))
            .thenComparing(ErrorRow::cable)
            .thenComparing(row -> -row.count()));
    return rows;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.add(
        situation.traits().undatedCounts()
            ? "These are the counters' totals, whose age is unknown"
            : "A snapshot holds the errors of its last hour only");
    Map<Counter, Long> hidden =
        undated.stream()
            .filter(this::hidden)
            .collect(
                Collectors.groupingBy(UndatedCount::counter, TreeMap::new, Collectors.counting()));
    if (!hidden.isEmpty()) {
      notes.add(
          "Reboots raise these counters on healthy cables too, so they are listed only if you name"
              + " a target: "
              + Text.some(
                  hidden.entrySet(),
                  each -> each.getKey().label() + " at " + Text.count(each.getValue(), "port")));
    }
    return notes;
  }

  private boolean hidden(UndatedCount count) {
    return selection.all() && UndatedCount.leftByReboots(count.counter());
  }

  private boolean selected(PortId port) {
    return selection.all() || situation.cableOf(port).stream().anyMatch(selection::covers);
  }

  private ErrorRow row(PortId port, Counter counter, long count, @Nullable String from) {
    return new ErrorRow(
        situation.inventory().showCable(port),
        situation.names().show(port),
        counter.label(),
        count,
        from,
        Gaps.iso(situation.now()));
  }
}
