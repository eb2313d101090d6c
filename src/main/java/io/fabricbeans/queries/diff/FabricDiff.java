package io.fabricbeans.queries.diff;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.ErrorRow;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Outline;
import io.fabricbeans.state.history.FabricHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What differs between two moments of a fabric.
 *
 * @param summary one line, such as {@code 8 hosts added, 4 retired, 1 switch replaced}
 * @param from the earlier moment, in ISO 8601, UTC; so too {@code to}
 * @param notes sentences about what could not be compared
 * @param unwatched the times in which no errors were recorded
 */
public record FabricDiff(
    String summary,
    String from,
    String to,
    List<Change> changes,
    List<String> notes,
    List<Gaps.Gap> unwatched) {
  private static final List<String> KINDS = List.of("host", "switch", "adapter", "router", "cable");
  private static final List<String> CHANGES =
      List.of(
          "added",
          "retired",
          "gone",
          "replaced",
          "renamed",
          "moved",
          "changed",
          "rate",
          "firmware",
          "errors");

  /** The changes of a figure, which come after all others, with their words in a summary. */
  private static final Map<String, String> MEASURED =
      Map.of(
          "rate",
          "at another rate",
          "firmware",
          "with other firmware",
          "errors",
          "with new errors");

  /** Between two saved fabrics, whose dates are by the wall clock. */
  public static FabricDiff between(Situation old, Instant oldDate, Situation now, Instant date) {
    List<String> notes = new ArrayList<>();
    List<Change> errors = List.of();
    if (old.snapshot().counters().all().isEmpty() || now.snapshot().counters().all().isEmpty()) {
      notes.add("Errors are not compared, since at least one side has no counters");
    } else if (date.isBefore(oldDate)) {
      notes.add("Errors are not compared, since the second snapshot is older than the first");
    } else {
      GrownErrors grown = new GrownErrors(old, now);
      errors = grown.changes();
      if (grown.unreadPorts() > 0) {
        notes.add(
            "Errors are not compared at "
                + Text.count(grown.unreadPorts(), "port")
                + ", whose counters were not read both times");
      }
      if (grown.fullPorts() > 0) {
        notes.add(
            "A counter that is stuck at its maximum hides new errors at "
                + Text.count(grown.fullPorts(), "port"));
      }
    }
    noteIfIncomplete(notes, "In the first snapshot", old, "added may have been there");
    noteIfIncomplete(notes, "In the second snapshot", now, "gone may still be there");
    Outline before = Outline.of(old.snapshot());
    Outline after = Outline.of(now.snapshot());
    return of(compare(before, after, now, errors, notes), oldDate, date, notes, List.of());
  }

  /**
   * Between the ends of a span of a daemon's history. One that reaches to now has the present for
   * its end.
   */
  public static FabricDiff over(
      Situation situation, FabricHistory history, TimeSpan asked, boolean untilNow) {
    Instant start = history.outlinesSince();
    if (start == null || start.isAfter(asked.to())) {
      throw new IllegalStateException("the history does not reach back to " + Gaps.iso(asked.to()));
    }
    List<String> notes = new ArrayList<>();
    TimeSpan span = asked;
    if (start.isAfter(asked.from())) {
      notes.add(
          "The history does not reach back as far as was asked, so the comparison starts where the"
              + " history does");
      span = new TimeSpan(start, asked.to());
    }
    String doubt = untilNow ? situation.doubt() : null;
    if (doubt != null) {
      throw new IllegalStateException("the fabric cannot be compared with its past: " + doubt);
    }
    List<Change> errors =
        ErrorRow.of(situation, history, "all", span).stream()
            .filter(row -> Counter.parse(row.counter()).filter(Counter::error).isPresent())
            .map(row -> Change.errors(row.cable(), row.port(), row.counter(), row.count()))
            .toList();
    if (untilNow) {
      noteIfIncomplete(notes, "In the last sweep", situation, "gone may still be there");
    }
    Outline after = untilNow ? Outline.of(situation.snapshot()) : history.outline(span.to());
    return of(
        compare(history.outline(span.from()), after, situation, errors, notes),
        span.from(),
        span.to(),
        notes,
        Gaps.of(history, span));
  }

  /** The one comparison. It adds to {@code notes}. */
  private static List<Change> compare(
      Outline old, Outline now, Situation latest, List<Change> errors, List<String> notes) {
    noteIfUntold(
        notes,
        "Rates are",
        old,
        now,
        outline ->
            outline.ends().values().stream().map(Outline.End::rate).anyMatch(Objects::nonNull));
    noteIfUntold(
        notes,
        "Firmware versions are",
        old,
        now,
        outline ->
            outline.devices().values().stream().anyMatch(device -> device.firmware() != null));
    noteIfUntold(
        notes,
        "Cables' serial numbers are",
        old,
        now,
        outline -> outline.ends().values().stream().anyMatch(end -> end.serialNumber() != null));
    // Only a lasting baseline knows that a node is not expected back.
    boolean hasBaseline =
        !latest.traits().undatedCounts()
            && !latest.snapshot().sweeps().lacks(FileOrigin.Part.BASELINE);
    Predicate<Guid> retired =
        guid -> hasBaseline && !latest.inventory().baseline().nodes().containsKey(guid);
    Successors successors = new Successors(old, now);
    Map<String, Long> byCable =
        errors.stream().collect(Collectors.toMap(Change::subject, FabricDiff::count, Long::sum));
    List<Change> changes =
        new ArrayList<>(
            Text.sorted(
                Stream.of(
                        NodeChanges.between(old, now, successors, retired),
                        CableChanges.between(old, now, successors),
                        errors)
                    .flatMap(List::stream),
                Change::subject));
    changes.sort(
        Comparator.comparing(
                (Change each) ->
                    MEASURED.containsKey(each.change()) ? CHANGES.indexOf(each.change()) : 0)
            .thenComparing(each -> KINDS.indexOf(each.kind()))
            .thenComparing(each -> CHANGES.indexOf(each.change()))
            .thenComparing(
                each -> each.count() == null ? 0 : -byCable.getOrDefault(each.subject(), 0L)));
    return changes;
  }

  private static long count(Change change) {
    return requireNonNullElse(change.count(), 0L);
  }

  private static void noteIfIncomplete(
      List<String> notes, String when, Situation situation, String doubt) {
    List<String> ports =
        Text.sorted(
            situation.snapshot().topology().unresponsive().stream().map(situation.names()::show));
    if (!ports.isEmpty()) {
      notes.add(
          "%s, nothing answered behind %s, so what is listed as %s"
              .formatted(when, Text.some(ports), doubt));
    }
  }

  private static void noteIfUntold(
      List<String> notes, String what, Outline old, Outline now, Predicate<Outline> tells) {
    if (!tells.test(old) || !tells.test(now)) {
      notes.add(what + " not compared, since at least one side lacks them");
    }
  }

  private static FabricDiff of(
      List<Change> changes,
      Instant from,
      Instant to,
      List<String> notes,
      List<Gaps.Gap> unwatched) {
    Map<List<String>, Set<String>> subjects = new LinkedHashMap<>();
    changes.forEach(
        each ->
            subjects
                .computeIfAbsent(List.of(each.kind(), each.change()), unused -> new HashSet<>())
                .add(each.subject()));
    StringJoiner summary = new StringJoiner(", ").setEmptyValue("No changes");
    String lastKind = "";
    for (Map.Entry<List<String>, Set<String>> each : subjects.entrySet()) {
      String kind = each.getKey().get(0);
      String change = each.getKey().get(1);
      int count = each.getValue().size();
      summary.add(
          (kind.equals(lastKind) ? "" + count : Text.count(count, kind))
              + " "
              + MEASURED.getOrDefault(change, change));
      lastKind = kind;
    }
    return new FabricDiff(
        summary.toString(), Gaps.iso(from), Gaps.iso(to), changes, notes, unwatched);
  }
}
