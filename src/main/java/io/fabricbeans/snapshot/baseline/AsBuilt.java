package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.audit.CablingAudit;
import io.fabricbeans.health.audit.EarlierErrors;
import io.fabricbeans.health.audit.FirmwareAudit;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.physical.KnownDevice;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fabric as it was built: the cables that are there, and those of the baseline that are only
 * down. So a reboot or an outage, which other checks report, changes neither shape nor audit. Each
 * part is worked out when first asked for.
 */
public final class AsBuilt {
  private static final LinkStatus FREE = LinkStatus.down(PhysicalState.POLLING);

  private final Baseline baseline;
  private final Names names;
  private final List<Cable> moved;
  private final Set<Guid> replaced;
  private @Nullable Shape shape;
  private @Nullable CablingAudit cabling;
  private PhysicalTable firmwareOf = PhysicalTable.EMPTY;
  private List<AuditFinding> firmware = List.of();
  private boolean firmwareKnown;
  private @Nullable List<AuditFinding> all;

  AsBuilt(Baseline baseline, Names names, List<Cable> moved, Set<Guid> replaced) {
    this.replaced = replaced;
    this.baseline = baseline;
    this.names = names;
    this.moved = moved;
  }

  List<Cable> moved() {
    return moved;
  }

  public synchronized Shape shape() {
    if (shape == null) {
      shape = new Shape(topology(baseline, moved, replaced), names);
    }
    return shape;
  }

  /** Every finding of the audit, accepted or not, in the order in which they are shown. */
  public synchronized List<AuditFinding> findings(PhysicalTable physical) {
    readFirmware(physical);
    if (all == null) {
      all =
          AuditFinding.sorted(
              Stream.of(
                      cabling().findings(),
                      EarlierErrors.findings(baseline.remarks().earlierErrors(), shape()),
                      firmware)
                  .flatMap(List::stream));
    }
    return all;
  }

  /** The rules that could not be applied, each with its reason. */
  public synchronized List<String> skipped(PhysicalTable physical) {
    readFirmware(physical);
    List<String> skipped = new ArrayList<>(cabling().skipped());
    if (!firmwareKnown) {
      skipped.add("firmware: no node's version and PSID are known");
    }
    return skipped;
  }

  private synchronized CablingAudit cabling() {
    if (cabling == null) {
      cabling = CablingAudit.of(shape(), this::acceptedAsSlow);
    }
    return cabling;
  }

  private boolean acceptedAsSlow(Link link) {
    return link.ends()
        .map(end -> new Remarks.Tolerated(AuditFinding.Kind.RATE.label(), end))
        .anyMatch(baseline.remarks().tolerated()::contains);
  }

  private synchronized void readFirmware(PhysicalTable physical) {
    if (!physical.knowsTheSameAs(firmwareOf)) {
      List<FirmwareAudit.Firmware> boards = new ArrayList<>();
      for (Guid guid : shape().topology().nodes().keySet()) {
        KnownDevice device = physical.node(guid).device();
        if (device.psid() != null && device.firmwareVersion() != null) {
          boards.add(new FirmwareAudit.Firmware(guid, device.psid(), device.firmwareVersion()));
        }
      }
      firmware = FirmwareAudit.findings(boards, names);
      firmwareKnown = !boards.isEmpty();
      all = null;
    }
    firmwareOf = physical;
  }

  /**
   * Every switch and whatever else has a cable, with the rates that its links have shown they can
   * reach.
   */
  private static Topology topology(Baseline known, List<Cable> moved, Set<Guid> replaced) {
    Map<Link, Cable> asSeen =
        moved.stream().collect(Collectors.toMap(Cable::link, cable -> cable, (one, other) -> one));
    Baseline cabled =
        moved.isEmpty()
            ? known
            : known.recabled(List.of(), moved.stream().map(Cable::link).toList());
    List<Guid> absent =
        known.nodes().keySet().stream()
            .filter(
                guid ->
                    AwaitedAdapters.isOne(guid)
                        || (replaced.contains(guid) && !known.isSwitch(guid)))
            .toList();
    cabled = absent.isEmpty() ? cabled : cabled.without(absent);
    Map<LinkRate, LinkStatus> up = new HashMap<>();
    List<Node> nodes = new ArrayList<>();
    for (KnownNode node : cabled.nodes().values()) {
      Address address = new Address(node.guid(), null, 0, false);
      List<Port> ports = new ArrayList<>();
      for (int number = 1; number <= node.hardware().portCount(); number++) {
        PortId id = new PortId(node.guid(), number);
        Cable cable = cabled.cableAt(id);
        if (cable != null && asSeen.containsKey(cable.link())) {
          cable = cable.seenAt(requireNonNull(asSeen.get(cable.link())).bestSeen());
        }
        LinkStatus link =
            cable == null || cable.bestSeen() == null
                ? FREE
                : up.computeIfAbsent(cable.bestSeen(), Plans::activeAt);
        ports.add(new Port(id, address, link, cable == null ? null : cable.otherEnd(id)));
      }
      if (node.isSwitch() || ports.stream().anyMatch(port -> port.peer() != null)) {
        nodes.add(new Node(node.guid(), node.description(), node.hardware(), ports));
      }
    }
    return Topology.of(nodes, null);
  }
}
