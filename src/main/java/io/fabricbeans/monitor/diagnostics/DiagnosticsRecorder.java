package io.fabricbeans.monitor.diagnostics;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.physical.DeviceTrial;
import io.fabricbeans.snapshot.physical.PhysicalUpdate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes readings of the physical layer into the snapshot. Any thread may call it. */
final class DiagnosticsRecorder {
  private final SnapshotHolder holder;

  DiagnosticsRecorder(SnapshotHolder holder) {
    this.holder = holder;
  }

  /** Says that every node has been asked. */
  void passEnded() {
    if (holder.snapshot().physical().inFirstPass()) {
      holder.update(snapshot -> snapshot.with(snapshot.physical().afterPass()));
    }
  }

  /** Records how the trial of a model and firmware stands, or with null that there is none. */
  void tried(ModelAndFirmware kind, @Nullable DeviceTrial trial) {
    holder.update(
        snapshot -> {
          Map<ModelAndFirmware, DeviceTrial> trials = new HashMap<>(snapshot.physical().trials());
          trials.compute(kind, (unused, old) -> trial);
          return snapshot.with(snapshot.physical().withTrials(trials));
        });
    if (trial != null && trial.failed()) {
      holder.commit();
      holder
          .events()
          .emit(
              EventTypes.TRIAL_FAILED,
              holder.snapshot().names().show(trial.device())
                  + " restarted or stopped answering when its physical layer was read, so no other "
                  + kind
                  + " is read",
              PortId.ofNode(trial.device()));
    }
  }

  /** Forgets the failed trials that keep any of these nodes from being read. */
  void forgetFailures(Set<Guid> nodes, String who) {
    Snapshot snapshot = holder.snapshot();
    for (ModelAndFirmware kind : snapshot.physical().failuresOf(nodes, snapshot.topology())) {
      holder.events().audit(EventTypes.TRIAL_REPEATED, kind + " is to be tried again", null, who);
      tried(kind, null);
    }
  }

  /** Returns once the readings are visible. It costs by their number, not by the fabric's size. */
  void record(Readings readings) {
    if (readings.isEmpty()) {
      return;
    }
    List<PhysicalUpdate.Replacement> replacements = new ArrayList<>();
    Snapshot after =
        holder.update(
            snapshot -> {
              PhysicalUpdate update =
                  PhysicalUpdate.of(
                      snapshot.physical(),
                      readings,
                      snapshot.topology(),
                      snapshot.inventory()::farEnd);
              replacements.addAll(update.replacements());
              return forgiven(snapshot.with(update.table()), replacements, holder.now());
            });
    for (PhysicalUpdate.Replacement each : replacements) {
      holder
          .events()
          .emit(
              EventTypes.CABLE_REPLACED,
              after.inventory().showCable(each.port())
                  + ": cable S/N "
                  + each.formerSerial()
                  + " was replaced by S/N "
                  + each.serial(),
              each.port());
    }
  }

  /** The former cables' errors and drops must not be held against the new ones. */
  private static Snapshot forgiven(
      Snapshot snapshot, List<PhysicalUpdate.Replacement> replacements, Instant now) {
    if (replacements.isEmpty()) {
      return snapshot;
    }
    Inventory inventory = snapshot.inventory();
    Set<PortId> ends =
        replacements.stream()
            .flatMap(
                each ->
                    Stream.concat(
                        Stream.of(each.port()), Stream.ofNullable(inventory.farEnd(each.port()))))
            .collect(Collectors.toSet());
    Map<PortId, PortCounters> counters = new HashMap<>();
    for (PortId end : ends) {
      PortCounters known = snapshot.counters().get(end);
      if (known != null) {
        counters.put(end, known.withoutRecentErrors());
      }
    }
    return snapshot
        .with(snapshot.counters().with(counters))
        .withDropsForgiven(ends)
        .mended(Selection.ofPorts(ends), now);
  }
}
