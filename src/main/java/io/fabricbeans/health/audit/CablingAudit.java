package io.fabricbeans.health.audit;

import io.fabricbeans.model.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * All that the cabling and the names alone can show.
 *
 * @param skipped the rules that do not fit this fabric, each with its reason
 */
public record CablingAudit(List<AuditFinding> findings, List<String> skipped) {
  public static CablingAudit of(Shape shape, Predicate<Link> acceptedAsSlow) {
    List<AuditFinding> findings = new ArrayList<>(WiringAudit.findings(shape));
    List<String> skipped = new ArrayList<>();
    if (shape.isTree()) {
      findings.addAll(new UplinkAudit(shape).findings());
    } else {
      skipped.add("uplinks, and wiring between switches: the fabric is not a tree");
    }
    if (shape.hasRails()) {
      findings.addAll(new RailAudit(shape).findings());
    } else {
      skipped.add(
          "rail: the fabric has no rails, which are leaves that serve the same adapter of every"
              + " host");
    }
    findings.addAll(new AdapterAudit(shape).findings());
    findings.addAll(new RateAudit(shape, acceptedAsSlow).findings());
    NameAudit.findings(shape).forEach(findings::add);
    return new CablingAudit(List.copyOf(findings), List.copyOf(skipped));
  }
}
