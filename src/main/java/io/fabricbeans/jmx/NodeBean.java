package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.queries.physical.PowerSupply;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.traps.TrapStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node of any kind. The interface that it is registered under picks its attributes. */
record NodeBean(
    FabricMonitor fabric, FabricNode reading, KnownNode firstKnown, Optional<TrapStatistics> traps)
    implements SwitchMXBean, HcaMXBean, RouterMXBean, TrapFigures {
  @Override
  public String getName() {
    return snapshot().names().name(guid());
  }

  @Override
  public String getDescription() {
    return known().description();
  }

  @Override
  public String getGuid() {
    return guid().toString();
  }

  @Override
  public String getSystemImageGuid() {
    return known().hardware().systemImageGuid().toString();
  }

  @Override
  public @Nullable String getLocation() {
    return Objects.toString(snapshot().names().location(guid()), null);
  }

  @Override
  public int getVendorId() {
    return known().hardware().vendorId();
  }

  @Override
  public int getDeviceId() {
    return known().hardware().deviceId();
  }

  @Override
  public int getPortCount() {
    return known().hardware().portCount();
  }

  @Override
  public @Nullable Integer getActivePortCount() {
    return node()
        .map(node -> (int) node.ports().stream().filter(port -> port.link().active()).count())
        .orElse(null);
  }

  @Override
  public boolean isReachable() {
    return node().isPresent();
  }

  @Override
  public @Nullable Integer getLid() {
    return node().map(node -> node.address().lid()).map(Lid::value).orElse(null);
  }

  @Override
  public @Nullable String getHost() {
    return snapshot().names().host(guid());
  }

  @Override
  public boolean isAggregationNode() {
    return known().aggregationNode();
  }

  @Override
  public @Nullable String getFirmwareVersion() {
    return reading.diagnostics().device().firmwareVersion();
  }

  @Override
  public @Nullable String getPsid() {
    return reading.diagnostics().device().psid();
  }

  @Override
  public @Nullable String getSerialNumber() {
    return reading.diagnostics().device().serialNumber();
  }

  @Override
  public @Nullable String getPartNumber() {
    return reading.diagnostics().device().partNumber();
  }

  @Override
  public @Nullable List<PowerSupply> getPowerSupplies() {
    return PowerSupply.of(reading);
  }

  @Override
  public String resetCounters() {
    return fabric.resets().reset(Selection.ofNodes(List.of(guid())), false, Caller.current());
  }

  private Snapshot snapshot() {
    return reading.situation().snapshot();
  }

  private Guid guid() {
    return firstKnown.guid();
  }

  /** A read may overlap the moment in which the node is accepted out of the baseline. */
  private KnownNode known() {
    return snapshot().inventory().baseline().nodes().getOrDefault(guid(), firstKnown);
  }

  private Optional<Node> node() {
    return Optional.ofNullable(snapshot().topology().node(guid()));
  }
}
