package io.fabricbeans.diagnose;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.Text;
import io.fabricbeans.state.saved.SavedFabric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Says what a diagnosis has not read or judged, so that nobody takes silence for health. */
final class Unread {
  private Unread() {}

  static List<String> of(SavedFabric fabric, Verdicts verdicts) {
    Situation situation = verdicts.situation();
    List<String> lines = new ArrayList<>();
    List<FabricCheck> offered = FabricCheck.offeredIn(situation);
    for (FabricCheck check : FabricCheck.values()) {
      Verdict verdict = verdicts.of(check);
      Coverage coverage = verdict.coverage();
      if (!offered.contains(check)) {
        lines.add(check.label() + ": " + verdict.headline());
      } else if (coverage.read() < coverage.total()) {
        int missed = coverage.total() - coverage.read();
        lines.add(
            "%s: %d of %s gave no reading"
                .formatted(check.label(), missed, Text.count(coverage.total(), coverage.noun())));
      }
    }
    lines.add(
        "topology: there is no baseline, so what was missing from the start shows only in the"
            + " audit, or against a plan");
    if (situation.doubt() == null) {
      AuditResult.of(situation.snapshot()).skipped().forEach(rule -> lines.add("audit of " + rule));
    }
    fabric.requests().stream()
        .filter(each -> each.ignored() > 0)
        .collect(
            Collectors.groupingBy(RequestRecord::devices, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (devices, ignored) ->
                lines.add(
                    devices
                        + ": no reply to "
                        + Text.some(
                            ignored,
                            each ->
                                each.request() + " from " + Text.count(each.ignored(), "node"))));
    lines.addAll(fabric.limits());
    return lines;
  }
}
