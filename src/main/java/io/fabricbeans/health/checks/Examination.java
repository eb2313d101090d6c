package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one fabric-wide check looks for. {@link Verdicts} adds what they all share. */
interface Examination {

  /** What is wrong now, silenced or not. {@code given} holds the caller's ranges. */
  List<Finding> findings(Situation situation, Limits given);

  Coverage coverage(Situation situation);

  /**
   * Sums up the findings that are not silenced. The text may say that all is well only if {@code
   * allClear} is true, and can otherwise be empty.
   */
  Summary summary(Situation situation, List<Finding> findings, Limits given, boolean allClear);

  /** Why this check cannot judge although the fabric can be read, or null if it can. */
  default @Nullable String doubt(Situation situation) {
    return null;
  }

  /** Why this check in particular could not read some subjects, or null. */
  default @Nullable String ownGap(Situation situation) {
    return null;
  }

  /**
   * Why a check's view is partial, or null. A node that does not answer is a gap in every check.
   */
  static @Nullable String partial(Examination examination, Situation situation) {
    String own = examination.ownGap(situation);
    if (own != null) {
      return own;
    }
    Topology topology = situation.inventory().topology();
    int unanswered = topology.unresponsive().size();
    String lack = topology.keyless().size() == unanswered ? "no M_Key" : "no answer";
    return unanswered == 0
        ? PlaneFindings.unread(situation)
        : lack + " behind " + Text.count(unanswered, "port");
  }

  /** Whether another check's fault hides most of its subjects, so that it cannot be OK. */
  default boolean mostlyBlind(Situation situation) {
    return false;
  }

  /** Whether anything on the fabric offers this check's data. */
  default boolean offered(Situation situation) {
    return true;
  }

  /**
   * Whether the daemon has yet to read, since it started, what would end this finding. The finding
   * stands until then.
   */
  default boolean awaits(Situation situation, Finding earlier) {
    return false;
  }

  /** Whether the caller's ranges apply to a figure, and not to the number of findings. */
  default boolean rangesDecideFindings() {
    return false;
  }

  default Status status(List<Group> groups, Limits given) {
    return rangesDecideFindings() ? Verdict.worst(groups) : Verdict.byCount(groups, given);
  }

  static long count(List<Finding> findings, Kind kind) {
    return findings.stream().filter(finding -> finding.kind() == kind).count();
  }
}
