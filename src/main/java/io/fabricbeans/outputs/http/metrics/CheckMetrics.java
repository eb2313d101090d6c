package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Verdict;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** What the checks say, at the configured thresholds. */
final class CheckMetrics {
  private record Result(Labels fabric, Verdict verdict) {
    Labels labels() {
      return fabric.add("check", verdict.check());
    }

    /** A check that could not look has not found that there is nothing. */
    boolean judged() {
      return verdict.status() != Status.UNKNOWN || !verdict.groups().isEmpty();
    }
  }

  private CheckMetrics() {}

  static void write(List<Verdict> ofDaemon, List<FabricReading> fabrics, OutputStream out)
      throws IOException {
    List<Result> results = new ArrayList<>();
    ofDaemon.forEach(verdict -> results.add(new Result(Labels.EMPTY, verdict)));
    for (FabricReading fabric : fabrics) {
      for (FabricCheck check : FabricCheck.offeredIn(fabric.situation())) {
        results.add(new Result(fabric.labels(), fabric.verdicts().of(check)));
      }
    }
    new Family<>(results, Result::labels, out)
        .gauge(
            "check_status",
            "0 OK, 1 WARNING, 2 CRITICAL, 3 UNKNOWN",
            each -> each.verdict().status().exitCode());
    Family<Result> judged =
        new Family<>(results.stream().filter(Result::judged).toList(), Result::labels, out);
    judged.gauge(
        "check_findings",
        "Findings that no silence covers",
        each -> each.verdict().groups().size());
    judged.gauge(
        "check_silenced_findings",
        "Findings that a silence covers",
        each -> each.verdict().silenced().size());
    judged.gauge(
        "check_subjects",
        "What the check has to read, such as links or ports",
        each -> each.verdict().coverage().total());
    judged.gauge(
        "check_read_subjects",
        "How many of those it has read",
        each -> each.verdict().coverage().read());
  }
}
