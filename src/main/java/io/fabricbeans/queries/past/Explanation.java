package io.fabricbeans.queries.past;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What happened to some hosts' cables and to the routes between them.
 *
 * @param lookedAt in a sentence
 * @param from the start of the time that was looked at, in ISO 8601, UTC
 * @param to the end of that time
 * @param gaps what could not be seen, a sentence each
 * @param unwatched the times in which nothing was recorded
 * @param congestionJudged false if ports waited, and nothing tells whether that was unusual
 * @param leftOut the names that the fabric does not know, as a host list; empty if there are none
 * @param causes worst first
 */
public record Explanation(
    String lookedAt,
    String from,
    String to,
    List<String> gaps,
    List<Gaps.Gap> unwatched,
    boolean congestionJudged,
    String leftOut,
    List<Cause> causes) {
  /** What could not be seen, a sentence each, with its times as {@code shown}. */
  public static List<String> gaps(
      List<Gaps.Gap> unwatched, boolean congestionJudged, Function<Instant, String> shown) {
    List<String> gaps = new ArrayList<>(Gaps.sentences(unwatched, shown));
    if (!congestionJudged) {
      gaps.add("Congestion could not be judged: there is no earlier history to tell what is usual");
    }
    return gaps;
  }

  /**
   * One thing that may have slowed a job. Times are in ISO 8601, UTC.
   *
   * @param kind drop, routing, slow, uplink, errors, signal, manager, root, congestion, hardware or
   *     other
   * @param to null if it goes on
   */
  public record Cause(String kind, String from, @Nullable String to, String text) {}
}
