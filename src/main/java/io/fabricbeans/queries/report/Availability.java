package io.fabricbeans.queries.report;

import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How long hosts, or cables between switches, were away while the fabric was watched. */
final class Availability {
  private static final int MOST_NAMED = 3;

  private final String what;
  private final long count;
  private final TimeSpan span;
  private final List<TimeSpan> gaps;
  private final Map<String, List<TimeSpan>> away = new HashMap<>();
  private final Map<String, List<TimeSpan>> unplanned = new HashMap<>();

  /** Of {@code count} things that are called {@code what}. */
  Availability(String what, long count, TimeSpan span, List<TimeSpan> gaps) {
    this.what = what;
    this.count = count;
    this.span = span;
    this.gaps = gaps;
  }

  /** One of them was away in that time, which was planned as far as {@code planned} covers it. */
  void add(String name, TimeSpan time, List<TimeSpan> planned) {
    away.computeIfAbsent(name, unused -> new ArrayList<>()).add(time);
    unplanned.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(time.without(planned));
  }

  /** The two sums, and then each one that was away. */
  List<Report.Line> lines() {
    Map<String, Long> lost = new HashMap<>();
    Map<String, Long> planned = new HashMap<>();
    unplanned.forEach((name, times) -> lost.put(name, watchedMillis(times)));
    away.forEach(
        (name, times) -> planned.put(name, watchedMillis(times) - lost.getOrDefault(name, 0L)));
    long possible = count * watchedMillis(List.of(span));
    Double percent = possible == 0 ? null : 100 - 100.0 * sum(lost) / possible;
    List<Report.Line> faults = each("away", lost);
    List<Report.Line> works = each("away-planned", planned);
    List<Report.Line> lines = new ArrayList<>();
    lines.add(
        new Report.Line(
            "availability",
            what,
            percent,
            "%",
            (percent == null
                    ? "not known"
                    : BigDecimal.valueOf(percent).setScale(3, RoundingMode.DOWN) + "%")
                + " for "
                + count
                + " "
                + what
                + (faults.isEmpty()
                    ? ""
                    : ". Away: " + Text.some(faults, Report.Line::text, MOST_NAMED)),
            null));
    if (!works.isEmpty()) {
      lines.add(
          new Report.Line(
              "planned",
              what,
              sum(planned) / 1000.0,
              "s",
              works.size()
                  + " of "
                  + count
                  + " "
                  + what
                  + ": "
                  + Text.some(works, Report.Line::text, MOST_NAMED),
              null));
    }
    lines.addAll(faults);
    lines.addAll(works);
    return lines;
  }

  /** The longest first. */
  private static List<Report.Line> each(String section, Map<String, Long> millis) {
    return millis.entrySet().stream()
        .filter(each -> each.getValue() > 0)
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .map(
            each ->
                new Report.Line(
                    section,
                    each.getKey(),
                    each.getValue() / 1000.0,
                    "s",
                    each.getKey() + " for " + Durations.show(Duration.ofMillis(each.getValue())),
                    null))
        .toList();
  }

  /** How much of these times, which may overlap, was watched. */
  private long watchedMillis(List<TimeSpan> times) {
    List<TimeSpan> out =
        Stream.concat(times.stream(), gaps.stream())
            .sorted(Comparator.comparing(TimeSpan::from))
            .toList();
    return Report.millis(span.without(gaps)) - Report.millis(span.without(out));
  }

  private static long sum(Map<String, Long> millis) {
    return millis.values().stream().mapToLong(Long::longValue).sum();
  }
}
