package io.fabricbeans.monitor;

import io.fabricbeans.health.FabricCheck;
import io.fabricbeans.health.OpenFinding;
import io.fabricbeans.health.OpenFindings;
import io.fabricbeans.health.Orders;
import io.fabricbeans.health.Silence;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.health.Verdicts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Tells what becomes of a fabric's findings, checks and silences. One thread at a time calls it.
 */
final class FindingEvents {
  private final SnapshotHolder holder;
  private final Map<FabricCheck, Status> lastStatus = new EnumMap<>(FabricCheck.class);

  FindingEvents(SnapshotHolder holder) {
    this.holder = holder;
  }

  void expireSilences() {
    Instant now = holder.now();
    if (holder.snapshot().orders().silences().stream().allMatch(each -> each.holds(now))) {
      return;
    }
    List<Silence> expired = new ArrayList<>();
    holder.update(
        snapshot -> {
          Orders orders = snapshot.orders();
          orders.silences().stream().filter(each -> !each.holds(now)).forEach(expired::add);
          return snapshot.with(orders.withSilences(orders.silencesAt(now)));
        });
    for (Silence silence : expired) {
      holder
          .events()
          .emit(
              EventTypes.SILENCE_EXPIRED,
              "The silence has expired: " + silence.shifted(holder.clock().offset()),
              null);
    }
  }

  /** Raises an event for each finding and check that has changed since the last call. */
  @SuppressWarnings("ReferenceEquality") // findings that did not change are the same object
  void tell(Verdicts verdicts) {
    if (verdicts.situation().snapshot().sweeps().discoveredAt() == null) {
      return;
    }
    OpenFindings.Outcome outcome = holder.findings().next(verdicts);
    if (outcome.open() != holder.findings()) {
      holder.remember(outcome.open());
    }
    outcome.changes().forEach(this::tell);
    for (FabricCheck check : FabricCheck.offeredIn(verdicts.situation())) {
      Verdict verdict = verdicts.of(check);
      Status before = lastStatus.put(check, verdict.status());
      if (before != null && before != verdict.status()) {
        holder
            .events()
            .routine(
                EventTypes.CHECK_CHANGED,
                check.label()
                    + " is "
                    + verdict.status()
                    + ", was "
                    + before
                    + ": "
                    + verdict.summary().text()
                    + (verdict.silenced() == 0 ? "" : ", " + verdict.silenced() + " silenced"),
                null);
      }
    }
  }

  private void tell(OpenFindings.Change change) {
    OpenFinding finding = change.finding();
    String type =
        switch (change.turn()) {
          case OPENED -> EventTypes.FINDING_OPENED;
          case WORSENED -> EventTypes.FINDING_WORSENED;
          case SILENCED -> EventTypes.FINDING_SILENCED;
          case UNSILENCED -> EventTypes.FINDING_UNSILENCED;
          case CLOSED -> EventTypes.FINDING_CLOSED;
        };
    String state =
        switch (change.turn()) {
          case OPENED, WORSENED -> finding.status() + (finding.silenced() ? ", silenced" : "");
          case SILENCED -> "still " + finding.status() + ", silenced";
          case UNSILENCED -> "still " + finding.status() + ", and its silence is over";
          case CLOSED -> "ended, was " + finding.status();
        };
    holder
        .events()
        .emit(
            type,
            finding.check() + " " + state + ": " + finding.text(),
            finding.subject(),
            change.routine());
  }
}
