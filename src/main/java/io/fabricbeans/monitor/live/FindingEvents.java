package io.fabricbeans.monitor.live;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Alert;
import io.fabricbeans.health.findings.Announcements;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Silence;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Tells what becomes of a fabric's findings, checks and silences. One thread at a time calls it.
 */
public final class FindingEvents {
  private final SnapshotHolder holder;
  private final Map<FabricCheck, Status> lastStatus = new EnumMap<>(FabricCheck.class);

  public FindingEvents(SnapshotHolder holder) {
    this.holder = holder;
  }

  public void expireSilences() {
    Instant now = holder.now();
    if (holder.snapshot().interventions().silences().stream().allMatch(each -> each.holds(now))) {
      return;
    }
    List<Silence> expired = new ArrayList<>();
    holder.update(
        snapshot -> {
          Interventions interventions = snapshot.interventions();
          interventions.silences().stream().filter(each -> !each.holds(now)).forEach(expired::add);
          return snapshot.with(interventions.withSilences(interventions.silencesAt(now)));
        });
    for (Silence silence : expired) {
      holder
          .events()
          .emit(
              EventTypes.SILENCE_EXPIRED,
              "The silence has expired: " + silence.describe(now),
              null,
              silence.places(),
              false);
    }
  }

  /** Raises an event for each finding and check that has changed since the last call. */
  @SuppressWarnings("ReferenceEquality") // findings that did not change are the same object
  public void tell(Verdicts verdicts) {
    if (verdicts.situation().snapshot().sweeps().discoveredAt() == null) {
      return;
    }
    Announcements outcome = verdicts.announcements();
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
                    + verdict.headline(),
                null);
      }
    }
  }

  private void tell(Announcements.Change change) {
    Alert alert = change.alert();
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
          case OPENED, WORSENED -> alert.status() + (change.silenced() ? ", silenced" : "");
          case SILENCED -> "still " + alert.status() + ", silenced";
          case UNSILENCED -> "still " + alert.status() + ", and its silence is over";
          case CLOSED -> "ended, was " + alert.status();
        };
    holder
        .events()
        .emit(
            type,
            alert.kind().check() + " " + state + ": " + alert.text(),
            alert.place(),
            alert.about(),
            alert.routine());
  }
}
