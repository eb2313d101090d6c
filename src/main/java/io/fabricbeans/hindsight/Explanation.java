package io.fabricbeans.hindsight;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happened to some hosts' cables and their leaves' uplinks.
 *
 * @param lookedAt in a sentence
 * @param gaps what could not be seen, a sentence each
 * @param causes worst first
 */
public record Explanation(String lookedAt, List<String> gaps, List<Cause> causes) {
  /**
   * One thing that may have slowed a job. Times are in ISO 8601, UTC.
   *
   * @param kind drop, uplink, slow, errors, signal, hardware, manager, congestion or other
   * @param to null if it goes on
   */
  public record Cause(String kind, String from, @Nullable String to, String text) {}
}
