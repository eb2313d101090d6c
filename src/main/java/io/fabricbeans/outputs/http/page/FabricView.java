package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Census;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One fabric at a glance.
 *
 * @param doubt why its data cannot be trusted, or null if it can
 * @param counts null until the first discovery has finished
 */
record FabricView(
    String name,
    String technology,
    boolean simulated,
    @Nullable SavedFile file,
    @Nullable String attachment,
    @Nullable String doubt,
    @Nullable Double millisSincePoll,
    long sweeps,
    @Nullable Counts counts,
    List<CheckView> checks,
    List<Hush> silences,
    List<EventView> events) {
  private static final int EVENTS = 8;

  /** What can be reached, and how many hosts cannot. */
  record Counts(
      int switches, int adapters, int links, int hostsUp, int hostsPartial, int hostsDown) {}

  /** What a saved fabric was read from, and which of its checks are the tests of a diagnosis. */
  record SavedFile(String name, Instant date, List<String> notes, List<String> tests) {}

  /** A silence in force. */
  record Hush(String target, String reason, String who, Instant until) {}

  static FabricView of(FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    Situation situation = verdicts.situation();
    Snapshot snapshot = situation.snapshot();
    FileOrigin file = fabric.file();
    Instant polledAt = snapshot.sweeps().polledAt();
    return new FabricView(
        fabric.name(),
        fabric.identity().technology().label(),
        fabric.identity().simulated(),
        file == null
            ? null
            : new SavedFile(
                file.name(),
                file.date(),
                file.notes(),
                fabric.savedTests().stream().map(SavedTest::name).toList()),
        fabric.attachment(),
        situation.doubt(),
        polledAt == null ? null : (double) Duration.between(polledAt, fabric.now()).toMillis(),
        snapshot.sweeps().count(),
        snapshot.sweeps().discoveredAt() == null ? null : counts(snapshot.inventory().census()),
        Stream.concat(
                FabricCheck.offeredIn(situation).stream()
                    .map(check -> CheckView.of(verdicts.of(check), snapshot)),
                fabric.savedTests().stream().map(CheckView::of))
            .toList(),
        snapshot.interventions().silencesAt(situation.now()).stream()
            .map(
                each ->
                    new Hush(
                        each.target(),
                        each.reason(),
                        each.who(),
                        fabric.clock().label(each.until())))
            .toList(),
        EventView.latest(fabric, EventsView.TELLING, EVENTS));
  }

  private static Counts counts(Census census) {
    return new Counts(
        census.switches(),
        census.adapters(),
        census.links(),
        census.hostsUp().size(),
        census.hostsPartial().size(),
        census.hostsDown().size());
  }
}
