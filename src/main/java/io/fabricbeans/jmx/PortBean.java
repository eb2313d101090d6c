package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkDetail;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortSettings;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import io.fabricbeans.state.history.Measure;
import io.fabricbeans.traps.TrapStatistics;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A port of a fabric. */
record PortBean(FabricMonitor fabric, FabricPort reading, Optional<TrapStatistics> traps)
    implements PortMXBean, LinkFigures, TrapFigures {
  @Override
  public String getNodeName() {
    return snapshot().names().name(id().node());
  }

  @Override
  public boolean isReachable() {
    return port().isPresent();
  }

  @Override
  public @Nullable String getExpectedWidth() {
    return LinkFigures.width(Optional.ofNullable(inventory().expectedRate(id())));
  }

  @Override
  public @Nullable String getExpectedSpeed() {
    return LinkFigures.speed(Optional.ofNullable(inventory().expectedRate(id())));
  }

  @Override
  public @Nullable Boolean getDegraded() {
    return port().map(inventory()::degraded).orElse(null);
  }

  @Override
  public @Nullable String getBestSupportedWidth() {
    return LinkFigures.width(Optional.ofNullable(inventory().bestSupportedRate(id())));
  }

  @Override
  public @Nullable String getBestSupportedSpeed() {
    return LinkFigures.speed(Optional.ofNullable(inventory().bestSupportedRate(id())));
  }

  @Override
  public @Nullable String getXmitWidth() {
    return link().map(LinkStatus::detail).map(detail -> detail.xmitWidth().label()).orElse(null);
  }

  @Override
  public @Nullable String getRcvWidth() {
    return link().map(LinkStatus::detail).map(detail -> detail.rcvWidth().label()).orElse(null);
  }

  @Override
  public @Nullable Integer getLinkQuality() {
    return PortGauges.LINK_QUALITY.read(reading);
  }

  @Override
  public @Nullable String getLinkDownReason() {
    return reading.linkDownReason();
  }

  @Override
  public @Nullable String getPeerLinkDownReason() {
    return link().map(LinkStatus::detail).map(LinkDetail::peerDownReason).orElse(null);
  }

  @Override
  public @Nullable Integer getMtu() {
    return reading.settings().map(PortSettings::mtu).orElse(null);
  }

  @Override
  public @Nullable Integer getVirtualLanes() {
    return reading.settings().map(PortSettings::virtualLanes).orElse(null);
  }

  @Override
  public @Nullable List<String> getPKeys() {
    return reading.pKeys();
  }

  @Override
  public @Nullable String getFecMode() {
    return reading.fecMode();
  }

  @Override
  public @Nullable String getCableVendor() {
    return reading.cable().map(CableIdentity::vendor).orElse(null);
  }

  @Override
  public @Nullable String getCablePartNumber() {
    return reading.cable().map(CableIdentity::partNumber).orElse(null);
  }

  @Override
  public @Nullable String getCableSerialNumber() {
    return reading.cable().map(CableIdentity::serialNumber).orElse(null);
  }

  @Override
  public @Nullable String getCableType() {
    return reading.cable().map(CableIdentity::type).orElse(null);
  }

  @Override
  public @Nullable String getDiagnosis() {
    return reading.diagnosis();
  }

  @Override
  public @Nullable Map<String, Integer> getErrorDetails() {
    return reading.currentDiagnostics().map(PortDiagnostics::errorDetails).orElse(null);
  }

  @Override
  public @Nullable String getPeerGuid() {
    return peer().map(peer -> peer.node().toString()).orElse(null);
  }

  @Override
  public @Nullable Integer getPeerPort() {
    return peer().map(PortId::number).orElse(null);
  }

  @Override
  public @Nullable String getPeerName() {
    return peer().map(peer -> inventory().names().name(peer.node())).orElse(null);
  }

  @Override
  public long getFlapCount() {
    return snapshot().history().dropCount(id());
  }

  @Override
  public boolean isFlapping() {
    return snapshot().history().dropsOf(snapshot().inventory().linkAt(id()), now()).flapping();
  }

  @Override
  public String resetCounters() {
    return fabric.resets().reset(Selection.ofPorts(List.of(id())), false, Caller.current());
  }

  @Override
  public List<HistoryPoint> history(String counter, String from, String to) {
    TimeSpan span = fabric.span(from, to);
    return Measure.parse(counter)
        .map(measure -> fabric.history().series(id(), measure, span))
        .or(
            () ->
                Counter.parse(counter)
                    .filter(
                        each ->
                            each.kind() == Counter.Kind.ERROR
                                && snapshot().counters().total(id(), each) != null)
                    .map(error -> fabric.history().series(id(), error::equals, span)))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "history is kept of "
                        + Stream.of(Measure.values())
                            .map(Measure::label)
                            .collect(Collectors.joining(", "))
                        + " and the port's error counters"))
        .stream()
        .map(
            point ->
                new HistoryPoint(
                    point.span().from().toString(), point.span().to().toString(), point.value()))
        .toList();
  }

  @Override
  public String resetErrorCounters() {
    return fabric.resets().reset(Selection.ofPorts(List.of(id())), true, Caller.current());
  }

  @Override
  public String disable() {
    return fabric.portSwitch().disable(id(), Caller.current());
  }

  @Override
  public String enable() {
    return fabric.portSwitch().enable(id(), Caller.current());
  }

  @Override
  public Optional<Address> address() {
    return port().map(Port::address);
  }

  @Override
  public Optional<LinkStatus> link() {
    return reading.link();
  }

  @Override
  public Optional<PortCounters> counters() {
    return Optional.ofNullable(snapshot().counters().get(id()));
  }

  @Override
  public @Nullable Long total(Counter counter) {
    return snapshot().counters().total(id(), counter);
  }

  @Override
  public @Nullable Double xmitBytesPerSecond() {
    return reading.xmitBytesPerSecond();
  }

  @Override
  public @Nullable Double rcvBytesPerSecond() {
    return reading.rcvBytesPerSecond();
  }

  @Override
  public Instant now() {
    return reading.situation().now();
  }

  private PortId id() {
    return reading.id();
  }

  private Snapshot snapshot() {
    return reading.situation().snapshot();
  }

  private Inventory inventory() {
    return snapshot().inventory();
  }

  private Optional<Port> port() {
    return Optional.ofNullable(inventory().topology().port(id()));
  }

  private Optional<PortId> peer() {
    return port().map(Port::peer);
  }
}
