package io.fabricbeans.health.findings;

import java.util.List;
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
