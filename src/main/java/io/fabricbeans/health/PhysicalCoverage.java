package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.physical.DeviceTrial;
import io.fabricbeans.physical.PhysicalTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How {@code signal} and {@code hardware} tell of what they have not read, or not lately. */
final class PhysicalCoverage {
  static final String STALE = "stale";

  private PhysicalCoverage() {}

  /** Why a check has no data, given what would offer some. */
  static String whyNone(Situation situation, String noneOffers) {
    PhysicalTable table = situation.snapshot().physical();
    return table.interval() == null
        ? "the physical layer is not read: diagnostics.enabled is false"
        : table.inFirstPass()
            ? noneOffers + " so far; the first pass has not finished"
            : noneOffers + " on this fabric";
  }

  /** As a clause to append. */
  static String partial(Situation situation) {
    return situation.snapshot().physical().inFirstPass()
        ? " (partial: the first pass has not finished)"
        : "";
  }

  /** As a clause to append to a fault that may since have gone. */
  static String age(Situation situation, long measuredAtMillis) {
    return situation.diagnosticsCurrent(measuredAtMillis)
        ? ""
        : ", as read " + (situation.now().toEpochMilli() - measuredAtMillis) / 60_000 + " min ago";
  }

  /**
   * One finding of the silenced ones, and one of the rest. What has only just come back has had no
   * time to be read.
   */
  static List<Finding> stale(
      Situation situation, Collection<PortId> old, Function<PortId, String> show) {
    return old.stream()
        .filter(
            id ->
                situation.snapshot().since(id).toEpochMilli() < situation.diagnosticsCurrentFrom())
        .sorted()
        .collect(Collectors.groupingBy(id -> situation.silenced(situation.cableOf(id))))
        .entrySet()
        .stream()
        .map(
            group ->
                new Finding(
                    Status.UNKNOWN,
                    STALE,
                    "no recent reading from "
                        + Text.some(group.getValue(), show)
                        + ": try 'fabricbeans inspect'",
                    null,
                    group.getValue().stream().map(situation::cableOf).toList(),
                    Set.of(),
                    -1,
                    STALE + (group.getKey() ? " silenced" : "")))
        .toList();
  }

  /** For the {@code monitor} check: the models that are not read, since one did not bear it. */
  static List<Finding> failedTrials(Situation situation) {
    PhysicalTable table = situation.snapshot().physical();
    List<Finding> findings = new ArrayList<>();
    table
        .trials()
        .forEach(
            (model, trial) -> {
              if (trial.failed()
                  && table.interval() != null
                  && !situation.silenced(List.of(PortId.ofNode(trial.device())))) {
                List<Node> alike = table.leftAlone(model, situation.snapshot().topology());
                if (!alike.isEmpty()) {
                  String text = failure(situation, model, trial, alike);
                  findings.add(Finding.general(Status.WARNING, "trial", text, null));
                }
              }
            });
    findings.sort(Comparator.comparing(Finding::text));
    return findings;
  }

  private static String failure(
      Situation situation, ModelAndFirmware model, DeviceTrial trial, List<Node> alike) {
    List<Guid> guids = alike.stream().map(Node::guid).sorted().toList();
    return "the physical layer of %s is not read (%s): %s %s when it was tried first. To try again, run 'fabricbeans inspect --retry %s'"
        .formatted(
            model,
            Text.count(alike.size(), "node"),
            situation.names().show(trial.device()),
            trial.outcome() == DeviceTrial.Outcome.RESTARTED ? "restarted" : "stopped answering",
            guids.contains(trial.device()) ? trial.device() : guids.get(0));
  }

  static long staleCount(List<Finding> findings) {
    return findings.stream()
        .filter(each -> each.kind().equals(STALE))
        .mapToLong(each -> each.subjects().size())
        .sum();
  }
}
