package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.physical.DeviceTrial;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code signal} and {@code hardware} say about subjects that they have not read, or not
 * lately.
 */
final class PhysicalCoverage {

  private PhysicalCoverage() {}

  /** Why a check has no data. {@code noneOffers} says that no device reports it. */
  static String whyNone(Situation situation, String noneOffers) {
    PhysicalTable table = situation.snapshot().physical();
    return table.interval() == null
        ? "the physical layer is not read: diagnostics.enabled is false"
        : table.inFirstPass()
            ? noneOffers + " so far; the first pass has not finished"
            : noneOffers + " on this fabric";
  }

  static @Nullable String partial(Situation situation) {
    return situation.snapshot().physical().inFirstPass() ? "the first pass has not finished" : null;
  }

  /**
   * The age of an old reading, as a clause to append to its fault. Empty if the reading is current.
   */
  static String age(Situation situation, long measuredAtMillis) {
    return situation.diagnosticsCurrent(measuredAtMillis)
        ? ""
        : ", as read " + (situation.now().toEpochMilli() - measuredAtMillis) / 60_000 + " min ago";
  }

  /** A finding for each port or switch whose reading is old, unless it has only just come back. */
  static List<Finding> stale(Situation situation, Kind kind, Collection<PortId> old) {
    return old.stream()
        .filter(
            id ->
                situation.snapshot().since(id).toEpochMilli() < situation.diagnosticsCurrentFrom())
        .map(
            id ->
                Finding.of(
                        kind,
                        Subject.of(id),
                        Status.UNKNOWN,
                        "no recent reading of the physical layer")
                    .relatedTo(Stream.ofNullable(situation.inventory().farEnd(id)).toList())
                    .weighing(-1))
        .toList();
  }

  /**
   * For the {@code monitor} check: the models that are not read, because the first device that was
   * tried restarted or fell silent.
   */
  static List<Finding> failedTrials(Situation situation) {
    PhysicalTable table = situation.snapshot().physical();
    List<Finding> findings = new ArrayList<>();
    table
        .trials()
        .forEach(
            (model, trial) -> {
              if (trial.failed() && table.interval() != null) {
                List<Node> alike = table.leftAlone(model, situation.snapshot().topology());
                if (!alike.isEmpty()) {
                  String text = failure(situation, model, trial, alike);
                  findings.add(
                      Finding.of(Kind.FAILED_TRIAL, Subject.FABRIC, Status.WARNING, text)
                          .ofPart(trial.device().toString())
                          .relatedTo(List.of(PortId.ofNode(trial.device()))));
                }
              }
            });

    return findings;
  }

  private static String failure(
      Situation situation, ModelAndFirmware model, DeviceTrial trial, List<Node> alike) {
    List<Guid> guids = alike.stream().map(Node::guid).sorted().toList();
    return "the physical layer of %s is not read (%s): %s %s when it was read as the first of them. To try again, run 'fabricbeans inspect --retry %s'"
        .formatted(
            model,
            Text.count(alike.size(), "node"),
            situation.names().show(trial.device()),
            trial.outcome() == DeviceTrial.Outcome.RESTARTED ? "restarted" : "stopped answering",
            guids.contains(trial.device()) ? trial.device() : guids.get(0));
  }
}
