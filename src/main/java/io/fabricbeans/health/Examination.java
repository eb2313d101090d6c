package io.fabricbeans.health;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What one fabric-wide check looks for. {@link FabricCheck} adds what they all share. */
interface Examination {
  /** Every finding, silenced or not. {@code given} holds the caller's ranges. */
  List<Finding> findings(Situation situation, Limits given);

  /** Sums up the findings that are not silenced. */
  Summary summary(Situation situation, List<Finding> findings, Limits given);

  default Status status(List<Finding> findings, Limits given) {
    return Verdict.byCount(findings, given);
  }

  /** Joins findings that share a cause, for the fabric-wide view. */
  default List<Finding> grouped(Situation situation, List<Finding> findings) {
    return findings;
  }

  static long count(List<Finding> findings, String kind) {
    return findings.stream().filter(finding -> finding.kind().equals(kind)).count();
  }

  /** The first few of a list that may be very long, and how many more there are. */
  static <T> String some(Collection<T> all, Function<T, String> show) {
    int most = 5;
    String shown = all.stream().limit(most).map(show).collect(Collectors.joining(", "));
    return all.size() > most ? shown + " and " + (all.size() - most) + " more" : shown;
  }
}
