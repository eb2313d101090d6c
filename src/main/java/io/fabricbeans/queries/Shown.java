package io.fabricbeans.queries;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortSettings;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.queries.gauges.SwitchGauges;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownPart;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.Targets;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.physical.KnownDevice;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a host, a switch or a cable, for a ticket.
 *
 * @param problem why it may be out of date; null if it is not
 * @param events the latest, oldest first
 */
public record Shown(
    @Nullable String problem,
    List<NodeRow> nodes,
    List<PortRow> ports,
    List<StatusLine> findings,
    List<StatusLine> events) {
  private static final int MOST_NODES = 64;
  private static final int EVENTS = 8;

  /** A node that the target names. */
  public record NodeRow(
      String name,
      String type,
      String guid,
      boolean reachable,
      @Nullable Integer lid,
      @Nullable String location,
      @Nullable String partNumber,
      @Nullable String serialNumber,
      @Nullable String firmwareVersion,
      @Nullable Double temperatureCelsius) {}

  /**
   * One end of a cable.
   *
   * @param waitSeconds how long the ticks of {@code xmitWait} last; null where the tick is not
   *     known
   * @param waitPercent of the time between the last two readings
   * @param errors the totals that are not 0
   */
  public record PortRow(
      String port,
      int number,
      @Nullable String peer,
      String state,
      @Nullable String rate,
      @Nullable String expectedRate,
      @Nullable Integer mtu,
      @Nullable Integer virtualLanes,
      @Nullable List<String> pkeys,
      @Nullable String location,
      @Nullable Double loadPercent,
      @Nullable Long xmitBytes,
      @Nullable Long rcvBytes,
      @Nullable Long xmitWait,
      @Nullable Double waitSeconds,
      @Nullable Double waitPercent,
      @Nullable Double waitGbps,
      @Nullable Map<String, Long> errors,
      @Nullable Double rawBer,
      @Nullable Double effectiveBer,
      @Nullable Double symbolBer,
      @Nullable List<Double> rxPowerDbm,
      @Nullable List<Double> txPowerDbm,
      @Nullable Double temperatureCelsius,
      @Nullable String vendor,
      @Nullable String partNumber,
      @Nullable String serialNumber) {}

  /**
   * A switch comes with its cabled ports, and anything else with both ends of its cables.
   *
   * @param recent the fabric's events, oldest first
   */
  public static Shown of(Verdicts checks, List<FabricEvent> recent, String target) {
    Verdicts verdicts = checks.ignoringSilences();
    Situation situation = verdicts.situation();
    Inventory inventory = situation.inventory();
    Selection selection = select(situation.snapshot(), target);
    if (selection.all() || selection.nodes().size() + selection.ports().size() > MOST_NODES) {
      throw new IllegalArgumentException(
          "show takes up to " + MOST_NODES + " nodes or ports; 'links' and 'inventory' list more");
    }
    List<Guid> nodes = Text.sorted(selection.nodes().stream(), inventory.names()::name);
    List<PortId> ports =
        Stream.concat(
                nodes.stream()
                    .flatMap(node -> inventory.portsOf(node).stream())
                    .filter(port -> inventory.linkAt(port) != null),
                selection.ports().stream().sorted())
            .flatMap(
                port ->
                    Stream.concat(
                        Stream.of(port),
                        Stream.ofNullable(
                            nodes.contains(port.node()) && inventory.isSwitch(port.node())
                                ? null
                                : inventory.farEnd(port))))
            .distinct()
            .toList();

    List<FabricEvent> events =
        recent.stream().filter(EventFilter.of(situation.snapshot(), target, "", null)).toList();
    return new Shown(
        situation.doubt(),
        nodes.stream().map(node -> node(situation, node)).toList(),
        ports.stream().map(port -> port(situation, port)).toList(),
        StatusQuery.concerning(verdicts, verdicts.node(target, selection, Limits.NONE), selection)
            .map(
                group ->
                    group.members().stream().allMatch(each -> each.silencedIn(checks.situation()))
                        ? group.prefixed("silenced: ")
                        : group)
            .map(group -> StatusLine.of(group, inventory.names()))
            .toList(),
        events.stream()
            .skip(Math.max(0, events.size() - EVENTS))
            .map(
                event ->
                    StatusLine.plain(
                        "event",
                        event.type().substring(event.type().indexOf('.') + 1),
                        "",
                        event.message(),
                        Gaps.iso(event.time())))
            .toList());
  }

  /** What a target names. */
  public static Selection select(Snapshot snapshot, String target) {
    return targets(snapshot).resolve(target);
  }

  /** What {@link #select} would take of a target, and the rest. */
  public static KnownPart knownPart(Snapshot snapshot, String target) {
    return KnownPart.of(targets(snapshot), target);
  }

  private static Targets targets(Snapshot snapshot) {
    if (snapshot.sweeps().discoveredAt() == null
        && snapshot.inventory().baseline().nodes().isEmpty()) {
      throw new IllegalStateException("the first discovery has not finished");
    }
    return snapshot.targets();
  }

  /** The situation, unless a list made from it would pass old data for new. */
  static Situation trusted(Situation situation) {
    if (situation.doubt() != null) {
      throw new IllegalStateException("nothing can be listed: " + situation.doubt());
    }
    return situation;
  }

  public static NodeRow node(Situation situation, Guid guid) {
    Snapshot snapshot = situation.snapshot();
    Node node = snapshot.topology().node(guid);
    KnownDevice device = snapshot.physical().node(guid).device();
    return new NodeRow(
        snapshot.names().show(guid),
        snapshot.inventory().baseline().node(guid).hardware().kind().label(),
        guid.toString(),
        node != null,
        Optional.ofNullable(node).map(each -> each.address().lid()).map(Lid::value).orElse(null),
        Objects.toString(snapshot.names().location(guid), null),
        device.partNumber(),
        device.serialNumber(),
        device.firmwareVersion(),
        SwitchGauges.TEMPERATURE.read(new FabricNode(situation, guid)));
  }

  public static PortRow port(Situation situation, PortId id) {
    Inventory inventory = situation.inventory();
    CounterTable table = situation.snapshot().counters();
    FabricPort port = new FabricPort(situation, id);
    Map<String, Long> errors = new TreeMap<>();
    Counter.ALL.stream()
        .filter(counter -> counter.kind() == Counter.Kind.ERROR)
        .forEach(
            counter ->
                errors.put(counter.label(), requireNonNullElse(table.total(id, counter), 0L)));
    errors.values().removeIf(total -> total == 0);
    PortId far = inventory.farEnd(id);
    return new PortRow(
        inventory.names().show(id),
        id.number(),
        far == null ? null : inventory.names().show(far),
        port.link()
            .map(
                link ->
                    link.up()
                        ? link.state().toString()
                        : link.state() + " (" + link.physicalState() + ")")
            .orElse("Unreachable"),
        port.link().map(LinkStatus::rate).map(LinkRate::toString).orElse(null),
        Objects.toString(inventory.expectedRate(id), null),
        port.settings().map(PortSettings::mtu).orElse(null),
        port.settings().map(PortSettings::virtualLanes).orElse(null),
        port.pKeys(),
        Objects.toString(inventory.names().location(id.node()), null),
        PortGauges.XMIT_UTILIZATION.read(port),
        table.total(id, Counter.XMIT_DATA),
        table.total(id, Counter.RCV_DATA),
        table.total(id, Counter.XMIT_WAIT),
        situation.snapshot().waits().seconds(id, table.total(id, Counter.XMIT_WAIT)),
        PortGauges.WAIT_PERCENT.read(port),
        PortGauges.WAIT_GBPS.read(port),
        table.takenAtMillis(id) == null ? null : errors,
        SignalGauges.RAW_BER.read(port),
        SignalGauges.EFFECTIVE_BER.read(port),
        SignalGauges.SYMBOL_BER.read(port),
        SignalGauges.RX_POWER.values(port),
        SignalGauges.TX_POWER.values(port),
        SignalGauges.TEMPERATURE.read(port),
        port.cable().map(CableIdentity::vendor).orElse(null),
        port.cable().map(CableIdentity::partNumber).orElse(null),
        port.cable().map(CableIdentity::serialNumber).orElse(null));
  }
}
