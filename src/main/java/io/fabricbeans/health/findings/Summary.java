package io.fabricbeans.health.findings;

import io.fabricbeans.model.Text;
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
   * Appends a count of each kind of finding that the text has not already {@code worded}, so that
   * no summary leaves out a new kind.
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
    others.forEach((kind, count) -> all.add(counted(count, kind)));
    return new Summary(all.toString(), metrics, notes);
  }

  private static String counted(long count, Kind kind) {
    return switch (kind) {
      case CHIP_MISSING -> Text.count(count, "switch") + " with a missing chip";
      case PLANES_UNKNOWN -> "planes not recognized";
      case UNKNOWN_KEY -> Text.count(count, "unknown M_Key");
      case IDLE_MASTER -> Text.count(count, "idle master");
      case SILENT_MANAGER -> Text.count(count, "silent manager");
      case NEW_MANAGER -> Text.count(count, "new manager");
      case TAKEOVER -> Text.count(count, "recent takeover");
      case ENGINE_FALLBACK -> Text.count(count, "failed routing engine");
      case UNREACHABLE -> Text.count(count, "switch") + " with broken routes";
      case ROUTING_LOOP -> Text.count(count, "routing loop");
      case CREDIT_LOOP -> Text.count(count, "credit loop");
      case IMBALANCE -> Text.count(count, "switch") + " with uneven routes";
      case MULTICAST -> Text.count(count, "faulty multicast group");
      default -> count + " " + kind.label();
    };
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
