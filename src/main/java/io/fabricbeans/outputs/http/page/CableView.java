package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkDetail;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.physical.Timed;
import io.fabricbeans.traps.TrapStatistics;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One port in full, with the counters of both ends of its cable side by side.
 *
 * @param downReason told only by Omni-Path
 * @param findings those of the node's that are about either end, silenced or not
 * @param noSignal why neither end has a bit error rate; null if one has
 * @param since when its link last changed, or null if we have seen no change
 */
record CableView(
    int port,
    @Nullable Guid portGuid,
    @Nullable Instant since,
    List<GaugeRow> gauges,
    List<End> ends,
    @Nullable String noSignal,
    @Nullable String downReason,
    long flaps,
    @Nullable Long traps,
    @Nullable Instant readAt,
    List<Row> counters,
    List<CheckView.Item> findings) {
  /** One end's signal and identity, with the limits that its module sets, and on XDR its planes. */
  record End(Shown.PortRow facts, ModuleSensors.@Nullable Alarms limits, List<PlaneState> planes) {
    static End of(Situation situation, PortId id) {
      Timed<ModuleSensors> module = situation.snapshot().physical().port(id).module();
      return new End(
          Shown.port(situation, id),
          module == null ? null : module.value().alarms(),
          new FabricPort(situation, id).link().map(PlaneState::of).orElse(List.of()));
    }
  }

  /** One plane of an XDR link, as one end sees it. */
  record PlaneState(Status status, String text) {
    static List<PlaneState> of(LinkStatus link) {
      return link.planesThat(any -> true).stream()
          .map(plane -> new PlaneState(statusOf(plane, link), plane.describe()))
          .toList();
    }

    private static Status statusOf(Plane plane, LinkStatus link) {
      return switch (plane.condition()) {
        case ACTIVE -> link.poorPlanes().contains(plane) ? Status.WARNING : Status.OK;
        case ASTRAY -> Status.WARNING;
        case UNREAD -> Status.UNKNOWN;
        default -> Status.CRITICAL;
      };
    }
  }

  /** A counter. An end that has not given it is null. */
  record Row(
      String name,
      String description,
      Counter.Kind kind,
      @Nullable Reading near,
      @Nullable Reading far) {}

  /** {@code lastHour} is null for traffic, of which no history is kept. */
  record Reading(Long total, @Nullable Long lastHour, boolean saturated) {}

  static CableView of(FabricMonitor fabric, Situation situation, PortId id, Verdict ofNode) {
    Snapshot snapshot = situation.snapshot();
    Port port = snapshot.topology().port(id);
    PortId farEnd = snapshot.inventory().farEnd(id);
    PortCounters near = snapshot.counters().get(id);
    PortCounters far = farEnd == null ? null : snapshot.counters().get(farEnd);
    LinkDetail detail = port == null ? null : port.link().detail();
    Instant now = situation.now();
    Instant since = snapshot.since(id);
    return new CableView(
        id.number(),
        port == null ? null : port.address().portGuid(),
        since.isAfter(snapshot.sweeps().watchedSince()) ? fabric.clock().label(since) : null,
        GaugeRow.of(PortGauges.ALL, new FabricPort(situation, id)),
        Stream.concat(Stream.of(id), Stream.ofNullable(farEnd))
            .map(end -> End.of(situation, end))
            .toList(),
        noSignal(fabric.verdicts(), situation.cableOf(id)),
        detail == null ? null : detail.downReason(),
        snapshot.history().dropCount(id),
        fabric.traps().statistics(id).map(TrapStatistics::count).orElse(null),
        near == null
            ? null
            : fabric.clock().label(Instant.ofEpochMilli(near.raw().takenAtMillis())),
        Counter.ALL.stream()
            .map(
                counter ->
                    new Row(
                        counter.label(),
                        counter.description(),
                        counter.kind(),
                        reading(near, counter, now),
                        reading(far, counter, now)))
            .filter(row -> row.near() != null || row.far() != null)
            .toList(),
        Stream.concat(ofNode.groups().stream(), ofNode.silenced().stream())
            .filter(
                group ->
                    group.members().stream()
                        .flatMap(Finding::ports)
                        .anyMatch(situation.cableOf(id)::contains))
            .map(group -> CheckView.item(group, snapshot))
            .toList());
  }

  private static @Nullable String noSignal(Verdicts verdicts, List<PortId> ends) {
    Situation situation = verdicts.situation();
    if (ends.stream()
        .anyMatch(end -> SignalGauges.RAW_BER.read(new FabricPort(situation, end)) != null)) {
      return null;
    }
    return verdicts.of(FabricCheck.SIGNAL).coverage().read() == 0
        ? NoFigures.ofSignal(verdicts)
        : "The signal is not known: neither end has reported a bit error rate lately.";
  }

  private static @Nullable Reading reading(
      @Nullable PortCounters counters, Counter counter, Instant now) {
    Long total = counters == null ? null : counters.total(counter);
    if (counters == null || total == null) {
      return null;
    }
    boolean traffic = counter.kind() == Counter.Kind.DATA || counter.kind() == Counter.Kind.PACKETS;
    return new Reading(
        total,
        traffic ? null : counters.window().sum(counter, now),
        counters.saturated().contains(counter));
  }
}
