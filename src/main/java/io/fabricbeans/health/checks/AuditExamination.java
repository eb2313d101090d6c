package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.audit.SettingsAudit;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
        .filter(finding -> !settling(situation, finding.aspect()))
        .flatMap(result::asFindings)
        .toList();
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    return earlier.kind() == Kind.SETTINGS && settling(situation, earlier.part());
  }

  /**
   * Whether it is too early to judge this aspect of the settings. A new master takes a while to
   * configure every port, and only a later discovery shows that. A manager that has just started is
   * a standby until the master hands over.
   */
  private static boolean settling(Situation situation, String aspect) {
    Managers managers = situation.snapshot().managers();
    Sweeps sweeps = situation.snapshot().sweeps();
    BiPredicate<@Nullable Instant, @Nullable Instant> tooSoon =
        (changed, read) ->
            changed != null
                && (read == null
                    || read.isBefore(changed.plus(situation.thresholds().linkGrace())));
    return switch (aspect) {
      case SettingsAudit.PREFIX, SettingsAudit.MANAGER_LID ->
          tooSoon.test(managers.masterChangedAt(), sweeps.discoveredAt());
      // A diagnosis or a file has no later reading to wait for.
      case SettingsAudit.STANDBY ->
          !situation.traits().undatedCounts()
              && tooSoon.test(managers.changedAt(), sweeps.polledAt());
      default -> false;
    };
  }

  /** A node that has no cable in the baseline is not audited. */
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
        text.add(Text.count(count, kind.label() + " finding"));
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

  @Override
  public @Nullable String doubt(Situation situation) {
    return PlaneFindings.unfolded(situation);
  }
}
