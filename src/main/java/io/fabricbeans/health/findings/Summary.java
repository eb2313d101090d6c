package io.fabricbeans.health.findings;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a check says besides its findings.
 *
 * @param notes lines that inform but do not alert
 */
public record Summary(String text, List<Metric> metrics, List<String> notes) {
  public static Summary of(String text, Metric... metrics) {
    return new Summary(text, List.of(metrics), List.of());
  }

  /**
   * With a count of each kind among the findings that its text has no words for. So a new kind is
   * told without them.
   */
  public Summary alsoCounting(List<Finding> findings, Predicate<Kind> worded) {
    Map<Kind, Long> others =
        findings.stream()
            .map(Finding::kind)
            .filter(worded.negate())
            .collect(Collectors.groupingBy(kind -> kind, TreeMap::new, Collectors.counting()));
    StringJoiner all = new StringJoiner(", ");
    if (!text.isEmpty()) {
      all.add(text);
    }
    others.forEach((kind, count) -> all.add(count + " " + kind.label()));
    return new Summary(all.toString(), metrics, notes);
  }

  /** With what was read, and why that is only a part, in its text and its performance data. */
  public Summary covering(Coverage coverage, @Nullable String partial) {
    return new Summary(
        (text.isEmpty() ? "" : text + ", ")
            + coverage
            + (partial == null ? "" : " (partial: " + partial + ")"),
        Stream.concat(
                metrics.stream(),
                Stream.of(
                    Metric.size("read", coverage.read()),
                    Metric.size("subjects", coverage.total())))
            .toList(),
        notes);
  }
}
