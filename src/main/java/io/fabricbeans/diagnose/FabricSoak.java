package io.fabricbeans.diagnose;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.model.CounterImage;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.state.saved.SavedFabric;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One fabric during a soak: its first reading, and all that has been found since. */
final class FabricSoak {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  /** A manager usually makes an image every ten seconds. None is waited for beyond this age. */
  private static final Duration OLDEST_IMAGE = Duration.ofMinutes(1);

  private final FabricMonitor fabric;
  private final Snapshot first;
  private final Map<String, Finding> seen = new LinkedHashMap<>();
  private Instant readAt;

  FabricSoak(FabricMonitor fabric) {
    this.fabric = fabric;
    this.first = fabric.snapshot();
    this.readAt = fabric.now();
  }

  boolean discovered() {
    return first.sweeps().discoveredAt() != null;
  }

  /** Polls or discovers if it is time to, and returns whether it did. */
  boolean readIfDue(MonitorSettings settings) {
    Instant now = fabric.now();
    boolean due = now.isAfter(readAt.plus(settings.pollInterval()));
    if (due) {
      Instant discoveredAt = fabric.snapshot().sweeps().discoveredAt();
      read(discoveredAt == null || now.isAfter(discoveredAt.plus(settings.discoveryInterval())));
      findings(fabric.verdicts()).forEach(each -> seen.put(each.id(), each));
    }
    return due;
  }

  /**
   * Reads again if a manager has made no new image of the counters since the first reading, and
   * says whether that is still to be waited for.
   */
  boolean awaitsImage() {
    CounterImage image = fabric.snapshot().sweeps().image();
    Instant takenAt = image == null ? null : image.takenAt();
    boolean awaits =
        takenAt != null
            && LinkSoak.isOneImage(first, fabric.snapshot())
            && fabric.now().isBefore(takenAt.plus(OLDEST_IMAGE));
    if (awaits && fabric.now().isAfter(readAt.plus(BETWEEN_LOOKS))) {
      read(false);
    }
    return awaits;
  }

  void read(boolean discovery) {
    readAt = fabric.now();
    try {
      if (discovery) {
        fabric.sweep();
      } else {
        fabric.poll();
      }
    } catch (IllegalStateException unreadable) {
      // The snapshot says why, and so do the checks.
    }
  }

  Diagnosis diagnosis() {
    fabric.traps().noteFallback();
    SavedFabric saved = fabric.saved();
    if (!seen.isEmpty()) {
      findings(saved.verdicts()).forEach(each -> seen.remove(each.id()));
    }
    Snapshot last = saved.snapshot();
    Instant from = first.sweeps().polledAt();
    Instant to = last.sweeps().polledAt();
    return new Diagnosis(
        saved,
        from == null || to == null ? Duration.ZERO : Duration.between(from, to),
        last.inventory().cablesOf(Selection.ALL).toList().parallelStream()
            .map(link -> LinkSoak.of(link, first, last))
            .toList(),
        List.copyOf(seen.values()));
  }

  private static Stream<Finding> findings(Verdicts verdicts) {
    return FabricCheck.offeredIn(verdicts.situation()).stream()
        .flatMap(check -> verdicts.of(check).findings());
  }
}
