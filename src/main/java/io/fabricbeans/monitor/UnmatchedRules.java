package io.fabricbeans.monitor;

import io.fabricbeans.health.ThresholdRule;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.TargetMatch;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Tells of rules whose targets name nothing, since a misspelt one would else go unnoticed. */
final class UnmatchedRules {

  private UnmatchedRules() {}

  static ComponentHealth health(Thresholds thresholds, Fabrics fabrics) {
    List<Snapshot> snapshots = fabrics.all().stream().map(FabricMonitor::snapshot).toList();
    boolean allSeen =
        !snapshots.isEmpty()
            && !fabrics.starting()
            && snapshots.stream().allMatch(each -> each.sweeps().discoveredAt() != null);
    List<String> complaints = new ArrayList<>();
    for (ThresholdRule rule : allSeen ? thresholds.rules() : List.<ThresholdRule>of()) {
      String target = rule.scope().target();
      if (target != null) {
        Set<String> nowhere = new LinkedHashSet<>(TargetMatch.entriesOf(target));
        snapshots.forEach(each -> nowhere.retainAll(each.inventory().match(target).unmatched()));
        nowhere.forEach(entry -> complaints.add("'" + entry + "' in the rule " + rule.name()));
      }
    }
    return new ComponentHealth(
        "thresholds",
        complaints.isEmpty(),
        complaints.isEmpty()
            ? "in force"
            : Text.oneLine("no fabric has " + Text.some(complaints, each -> each)));
  }
}
