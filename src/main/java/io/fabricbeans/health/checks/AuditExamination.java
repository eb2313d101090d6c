package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The {@code audit} check: what was built wrong, and has not been accepted. */
final class AuditExamination implements Examination {
  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    AuditResult result = AuditResult.of(situation.snapshot());
    return result.findings().stream()
        .filter(finding -> !result.accepted(finding))
        // Where counts of unknown age are judged, 'errors' has these.
        .filter(
            finding ->
                finding.kind() != AuditFinding.Kind.HISTORY || !situation.traits().undatedCounts())
        .flatMap(result::asFindings)
        .toList();
  }

  /** A node that has no cable in the baseline has no place in the shape. */
  @Override
  public Coverage coverage(Situation situation) {
    Inventory inventory = situation.inventory();
    return new Coverage(
        inventory.asBuilt().shape().topology().nodes().size(),
        inventory.baseline().nodes().size() - inventory.differences().awaited().size(),
        "node");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    AuditResult result = AuditResult.of(situation.snapshot());
    List<Group> groups = new Grouping(situation).groups(findings);
    List<Metric> metrics = new ArrayList<>(List.of(Metric.count("findings", groups.size(), given)));
    StringJoiner text =
        new StringJoiner(", ").setEmptyValue(allClear ? "nothing found" : "nothing else found");
    for (Kind kind : Kind.ofCheck(Kind.WIRING.check())) {
      long count = groups.stream().filter(group -> group.worst().kind() == kind).count();
      metrics.add(Metric.count(kind.label(), count));
      if (count > 0) {
        text.add(count + " " + kind.label());
      }
    }
    long accepted = result.findings().stream().filter(result::accepted).count();
    return new Summary(
        text + (accepted == 0 ? "" : ", " + accepted + " accepted"),
        metrics,
        Stream.concat(
                Stream.of("The fabric is " + result.shape()),
                result.skipped().stream().map(rule -> "Skipped " + rule))
            .toList());
  }

  @Override
  public Status status(List<Group> groups, Limits given) {
    Status status = Verdict.byCount(groups, given);
    return status == Status.CRITICAL ? Status.WARNING : status;
  }
}
