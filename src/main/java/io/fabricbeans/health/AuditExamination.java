package io.fabricbeans.health;

import io.fabricbeans.audit.AuditFinding;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;

/** The {@code audit} check: what was built wrong, and has not been accepted. */
final class AuditExamination implements Examination {
  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    AuditResult result = AuditResult.of(situation.snapshot());
    return result.findings().stream()
        .filter(finding -> !result.accepted(finding))
        .map(result::asFinding)
        .toList();
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean someSilenced) {
    AuditResult result = AuditResult.of(situation.snapshot());
    List<Metric> metrics =
        new ArrayList<>(List.of(Metric.count("findings", findings.size(), given)));
    StringJoiner text =
        new StringJoiner(", ").setEmptyValue(someSilenced ? "nothing else found" : "nothing found");
    for (AuditFinding.Kind kind :
        EnumSet.range(AuditFinding.Kind.WIRING, AuditFinding.Kind.NAMES)) {
      long count = Examination.count(findings, kind.label());
      metrics.add(Metric.count(kind.label(), count));
      if (count > 0) {
        text.add(count + " " + kind.label());
      }
    }
    long accepted = result.findings().stream().filter(result::accepted).count();
    return new Summary(
        text + (accepted == 0 ? "" : ", " + accepted + " accepted") + ", in " + result.shape(),
        metrics,
        result.skipped().stream().map(rule -> "Skipped " + rule).toList());
  }

  @Override
  public Status status(List<Finding> findings, Limits given) {
    Status status = Verdict.byCount(findings, given);
    return status == Status.CRITICAL ? Status.WARNING : status;
  }
}
