package io.fabricbeans.shell;

import io.fabricbeans.health.FabricCheck;
import io.fabricbeans.health.Finding;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.health.Verdicts;
import io.fabricbeans.hindsight.Gaps;
import io.fabricbeans.monitor.FabricMonitor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a fabric's status.
 *
 * @param section check, manager or finding
 * @param name the check's; of a manager, its node's
 * @param since in ISO 8601, UTC
 */
public record StatusLine(
    String section, String name, String status, String text, @Nullable String since) {
  /** Every check, the managers, and then the findings, worst first. */
  public static List<StatusLine> of(FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    Snapshot snapshot = verdicts.situation().snapshot();
    List<Verdict> checks =
        FabricCheck.offeredIn(verdicts.situation()).stream()
            .map(verdicts::of)
            .map(fabric::labelled)
            .toList();
    List<StatusLine> lines = new ArrayList<>();
    checks.forEach(
        each ->
            lines.add(
                new StatusLine(
                    "check",
                    each.check(),
                    each.status().name(),
                    each.summary().text()
                        + (each.silenced() == 0 ? "" : ", " + each.silenced() + " silenced"),
                    null)));
    if (verdicts.situation().doubt() == null) {
      snapshot
          .managers()
          .all()
          .forEach(
              each ->
                  lines.add(
                      new StatusLine(
                          "manager",
                          snapshot.names().show(each.node()),
                          each.state().label(),
                          Stream.of(
                                  Optional.ofNullable(each.lid()).map(lid -> "LID " + lid),
                                  Optional.ofNullable(each.priority())
                                      .map(priority -> "priority " + priority))
                              .flatMap(Optional::stream)
                              .collect(Collectors.joining(", ")),
                          null)));
    }
    checks.stream()
        .flatMap(check -> check.findings().stream().map(finding -> of(check.check(), finding)))
        .sorted(Comparator.comparing((StatusLine line) -> Status.valueOf(line.status)).reversed())
        .forEach(lines::add);
    return lines;
  }

  static StatusLine of(String check, Finding finding) {
    return new StatusLine(
        "finding",
        check,
        finding.status().name(),
        finding.text(),
        finding.since() == null ? null : Gaps.iso(finding.since()));
  }
}
