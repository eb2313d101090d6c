package io.fabricbeans.queries;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.plans.CablingPlan;
import io.fabricbeans.health.plans.PlanAudit;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.List;
import java.util.function.Predicate;

/**
 * What an audit found.
 *
 * @param skipped the rules that could not be applied, each with its reason
 * @param unmatched the rows of a cabling plan that could not be used and are in no finding, each
 *     with its reason
 * @param unmatchedInBrief the same, but summed up by cause if they are too many to read
 */
public record AuditReport(
    String shape,
    List<String> skipped,
    List<String> unmatched,
    List<String> unmatchedInBrief,
    List<AuditItem> findings) {
  /** {@code plan} has no rows if there is none. */
  public static AuditReport of(
      AuditResult inferred, List<SheetRow> plan, Predicate<List<PortId>> silenced) {
    PlanAudit audit =
        new PlanAudit(CablingPlan.of(plan, inferred.inventory()), inferred.inventory());
    CablingPlan matched = audit.unexplained();
    AuditResult result = plan.isEmpty() ? inferred : audit.joinedWith(inferred);
    List<AuditItem> items =
        result.findings().stream()
            .map(
                finding ->
                    new AuditItem(
                        finding.kind().label(),
                        result.text(finding),
                        finding
                            .nodes()
                            .map(result.inventory().names()::name)
                            .map(Text::oneLine)
                            .toList(),
                        result.accepted(finding)
                            ? "accepted"
                            : finding.subjects().stream().allMatch(silenced) ? "silenced" : "open"))
            .toList();
    return new AuditReport(
        inferred.shape(), result.skipped(), matched.unmatched(), matched.unmatchedInBrief(), items);
  }

  /** Of a fabric under watch, which must be readable. */
  public static AuditReport of(Situation situation, List<SheetRow> plan) {
    String doubt = situation.doubt();
    if (doubt != null) {
      throw new IllegalStateException("the fabric cannot be audited: " + doubt);
    }
    return of(AuditResult.of(situation.snapshot()), plan, situation::silenced);
  }
}
