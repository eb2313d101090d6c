package io.fabricbeans.hindsight;

import io.fabricbeans.history.FabricHistory;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.TimeSpan;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Words for the times in which nothing was recorded. */
public final class Gaps {
  private static final int MOST = 5;

  private Gaps() {}

  /** A sentence for each of the longest, in order of time. */
  public static List<String> of(FabricHistory history, TimeSpan span) {
    List<TimeSpan> gaps =
        history.gaps(span).stream().filter(gap -> gap.length().toSeconds() > 0).toList();
    Stream<String> longest =
        gaps.stream()
            .sorted(Comparator.comparing(TimeSpan::length).reversed())
            .limit(MOST)
            .sorted(Comparator.comparing(TimeSpan::from))
            .map(
                gap ->
                    "Gap in the history from "
                        + iso(gap.from())
                        + " to "
                        + iso(gap.to())
                        + " ("
                        + Durations.show(gap.length())
                        + ")");
    return Stream.concat(
            longest,
            gaps.size() > MOST
                ? Stream.of("There are " + (gaps.size() - MOST) + " shorter gaps")
                : Stream.empty())
        .toList();
  }

  public static String iso(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
