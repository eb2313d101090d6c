package io.fabricbeans.health;

import io.fabricbeans.model.PortId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one fabric-wide check looks for. {@link FabricCheck} adds what they all share. */
interface Examination {
  /** Every finding, silenced or not. {@code given} holds the caller's ranges. */
  List<Finding> findings(Situation situation, Limits given);

  /**
   * Sums up the findings that are not silenced. It gives no all-clear while {@code someSilenced}.
   */
  Summary summary(Situation situation, List<Finding> findings, Limits given, boolean someSilenced);

  /** Why this check cannot judge although the fabric can be read, or null if it can. */
  default @Nullable String doubt(Situation situation) {
    return null;
  }

  /** Whether anything on the fabric offers this check's data. */
  default boolean offered(Situation situation) {
    return true;
  }

  /**
   * Whether this port or node has yet to be read since the daemon started, so that what was found
   * of it before still stands.
   */
  default boolean awaits(Situation situation, PortId subject) {
    return false;
  }

  default Status status(List<Finding> findings, Limits given) {
    return Verdict.byCount(findings, given);
  }

  /** Joins findings that share a cause, for the fabric-wide view. */
  default List<Finding> grouped(Situation situation, List<Finding> findings) {
    return findings;
  }

  /** Joins findings further for showing. A caller's ranges still count each of them. */
  default List<Finding> shown(Situation situation, List<Finding> findings) {
    return findings;
  }

  static long count(List<Finding> findings, String kind) {
    return findings.stream().filter(finding -> finding.kind().equals(kind)).count();
  }
}
