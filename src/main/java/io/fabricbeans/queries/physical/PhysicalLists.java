package io.fabricbeans.queries.physical;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.queries.gauges.SwitchGauges;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.physical.Fault;
import io.fabricbeans.snapshot.physical.HardwareFaults;
import io.fabricbeans.snapshot.physical.KnownDevice;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import io.fabricbeans.snapshot.physical.SignalFaults;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a target's switches, adapters, cables and signals, each list worst first. */
public final class PhysicalLists {
  private static final MathContext SHOWN = new MathContext(2);
  private static final CableIdentity UNTOLD = new CableIdentity(null, null, null, null, null);

  private final Situation situation;
  private final Inventory inventory;
  private final Selection selection;

  public PhysicalLists(Situation situation, String target) {
    if (situation.snapshot().sweeps().discoveredAt() == null) {
      throw new IllegalStateException("nothing can be listed: " + situation.doubt());
    }
    this.situation = situation;
    this.inventory = situation.snapshot().inventory();
    this.selection = Shown.select(situation.snapshot(), target);
  }

  public List<SwitchInfo> switches() {
    return nodes()
        .filter(KnownNode::isSwitch)
        .map(known -> switchInfo(known.guid()))
        .sorted(
            Comparator.comparing(SwitchInfo::reachable)
                .thenComparing(each -> each.faults().isEmpty()))
        .toList();
  }

  public List<AdapterInfo> adapters() {
    return nodes()
        .filter(known -> known.hardware().kind() == NodeKind.HCA)
        .map(this::adapterInfo)
        .sorted(Comparator.comparing(AdapterInfo::reachable))
        .toList();
  }

  /** A cable is one row, unless its ends are modules with serial numbers of their own. */
  public List<CableInfo> cables() {
    Set<PortId> listed = new HashSet<>();
    return ports()
        .flatMap(port -> Stream.concat(Stream.of(port), Stream.ofNullable(inventory.farEnd(port))))
        .filter(listed::add)
        .filter(this::standsForItsCable)
        .map(this::cableInfo)
        .sorted(Comparator.comparing(CableInfo::linkUp))
        .toList();
  }

  /** A port comes with its cable's other end if the target names it, or if that end has a fault. */
  public List<SignalInfo> signals() {
    return ports()
        .flatMap(
            port ->
                Stream.concat(
                    Stream.of(port),
                    Stream.ofNullable(inventory.farEnd(port))
                        .filter(far -> selection.ports().contains(port) || !faults(far).isEmpty())))
        .distinct()
        .map(this::signalInfo)
        .sorted(
            Comparator.comparing((SignalInfo each) -> each.faults().isEmpty())
                .thenComparing(SignalInfo::linkUp)
                .thenComparingDouble(each -> -asShown(each.rawBer())))
        .toList();
  }

  /** So that ports whose rates look alike stay in their order. */
  private static double asShown(@Nullable Double rate) {
    return rate == null ? 0 : BigDecimal.valueOf(rate).round(SHOWN).doubleValue();
  }

  /** Switches first, then by name. A switch's SHARP node is no part that could be replaced. */
  private Stream<KnownNode> nodes() {
    Set<Guid> chosen = new HashSet<>(selection.nodes());
    selection.ports().forEach(port -> chosen.add(port.node()));
    return inventory.baseline().nodes().values().stream()
        .filter(
            node -> !node.aggregationNode() && (selection.all() || chosen.contains(node.guid())))
        .sorted(
            Comparator.comparing((KnownNode node) -> !node.isSwitch())
                .thenComparing(node -> inventory.names().name(node.guid()))
                .thenComparing(KnownNode::guid));
  }

  /** Those that have, had or should have a cable. */
  private Stream<PortId> ports() {
    return nodes()
        .flatMap(node -> inventory.portsOf(node.guid()).stream())
        .filter(selection::covers)
        .filter(this::cabled);
  }

  private boolean cabled(PortId port) {
    PortId far = inventory.farEnd(port);
    KnownNode peer = far == null ? null : inventory.baseline().nodes().get(far.node());
    return peer == null
        ? cable(port) != null || selection.ports().contains(port)
        : !peer.aggregationNode();
  }

  private boolean standsForItsCable(PortId port) {
    PortId far = inventory.farEnd(port);
    CableIdentity here = cable(port);
    if (far == null) {
      return here != null;
    }
    CableIdentity there = cable(far);
    if ((here == null) == (there == null) && Objects.equals(serial(port), serial(far))) {
      boolean onSwitch = inventory.isSwitch(port.node());
      return onSwitch == inventory.isSwitch(far.node()) ? port.compareTo(far) < 0 : onSwitch;
    }
    return here != null;
  }

  private @Nullable CableIdentity cable(PortId port) {
    return situation.snapshot().physical().port(port).cable();
  }

  private @Nullable String serial(PortId port) {
    return situation.snapshot().physical().port(port).serialNumber();
  }

  private SwitchInfo switchInfo(Guid guid) {
    FabricNode node = new FabricNode(situation, guid);
    KnownDevice device = node.diagnostics().device();
    Long measuredAt = node.diagnostics().measuredAtMillis();
    return new SwitchInfo(
        inventory.names().show(guid),
        guid.toString(),
        reachable(guid),
        device.partNumber(),
        device.serialNumber(),
        device.firmwareVersion(),
        device.psid(),
        SwitchGauges.UPTIME.read(node),
        SwitchGauges.TEMPERATURE.read(node),
        SwitchGauges.FANS.values(node),
        PowerSupply.of(node),
        measuredAt == null ? null : Math.max(0, situation.now().toEpochMilli() - measuredAt) / 1000,
        texts(
            HardwareFaults.of(
                node.diagnostics(), situation.thresholds().physical(), situation.now())));
  }

  private AdapterInfo adapterInfo(KnownNode known) {
    Guid guid = known.guid();
    KnownDevice device = situation.snapshot().physical().node(guid).device();
    return new AdapterInfo(
        inventory.names().show(guid),
        guid.toString(),
        reachable(guid),
        inventory.names().host(guid),
        known.hardware().deviceId(),
        device.firmwareVersion(),
        device.psid());
  }

  private CableInfo cableInfo(PortId id) {
    CableIdentity cable = Objects.requireNonNullElse(cable(id), UNTOLD);
    return new CableInfo(
        inventory.names().show(id),
        peer(id),
        linkUp(id),
        cable.vendor(),
        cable.partNumber(),
        cable.serialNumber(),
        cable.type(),
        cable.lengthMeters());
  }

  private SignalInfo signalInfo(PortId id) {
    FabricPort port = new FabricPort(situation, id);
    PortDiagnostics known = port.diagnostics();
    return new SignalInfo(
        inventory.names().show(id),
        peer(id),
        linkUp(id),
        known.serialNumber(),
        port.fecMode(),
        SignalGauges.RAW_BER.read(port),
        SignalGauges.EFFECTIVE_BER.read(port),
        SignalGauges.SYMBOL_BER.read(port),
        SignalGauges.TEMPERATURE.read(port),
        SignalGauges.RX_POWER.values(port),
        SignalGauges.TX_POWER.values(port),
        port.diagnosis(),
        port.linkDownReason(),
        SignalGauges.AGE.read(port),
        texts(faults(id)));
  }

  private List<Fault> faults(PortId id) {
    return SignalFaults.of(
        situation.snapshot().physical().port(id), situation.thresholdsAt(id).physical());
  }

  private @Nullable String peer(PortId id) {
    PortId far = inventory.farEnd(id);
    return far == null ? null : inventory.names().show(far);
  }

  private boolean linkUp(PortId id) {
    return new FabricPort(situation, id).linkUp();
  }

  private boolean reachable(Guid guid) {
    return inventory.topology().node(guid) != null;
  }

  private static List<String> texts(List<Fault> faults) {
    return faults.stream().map(Fault::text).toList();
  }
}
