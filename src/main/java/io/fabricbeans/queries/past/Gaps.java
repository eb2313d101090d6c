package io.fabricbeans.queries.past;

import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.history.FabricHistory;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The times in which nothing was recorded, and words for them. */
public final class Gaps {
  private static final int MOST = 5;

  private Gaps() {}

  /** Times are in ISO 8601, UTC. */
  public record Gap(String from, String to) {
    private Duration length() {
      return Duration.between(Instant.parse(from), Instant.parse(to));
    }
  }

  /** Those of a second or more, in order of time. */
  public static List<Gap> of(FabricHistory history, TimeSpan span) {
    return history.gaps(span).stream()
        .filter(gap -> gap.length().toSeconds() > 0)
        .map(gap -> new Gap(iso(gap.from()), iso(gap.to())))
        .toList();
  }

  /** A sentence for each of the longest, in order of time, with its times as {@code shown}. */
  public static List<String> sentences(List<Gap> gaps, Function<Instant, String> shown) {
    Stream<String> longest =
        gaps.stream()
            .sorted(Comparator.comparing(Gap::length).reversed())
            .limit(MOST)
            .sorted(Comparator.comparing(Gap::from))
            .map(
                gap ->
                    "Gap in the history from "
                        + shown.apply(Instant.parse(gap.from()))
                        + " to "
                        + shown.apply(Instant.parse(gap.to()))
                        + " ("
                        + Durations.show(gap.length())
                        + ")");
    return Stream.concat(
            longest,
            gaps.size() > MOST
                ? Stream.of("Not listed: " + Text.count(gaps.size() - MOST, "shorter gap"))
                : Stream.empty())
        .toList();
  }

  public static String iso(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
