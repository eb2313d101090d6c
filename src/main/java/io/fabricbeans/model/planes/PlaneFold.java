package io.fabricbeans.model.planes;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A topology as its devices report it, and as people see it: one switch for its chips, and one port
 * and cable for their planes. A topology without chips, such as one that is folded already, stays
 * the same object.
 */
public final class PlaneFold {
  public static final PlaneFold EMPTY = new PlaneFold(Topology.EMPTY, Topology.EMPTY);

  private static final LinkStatus UNUSED = LinkStatus.down(PhysicalState.UNTOLD);

  private final Topology raw;
  private final Chips chips;

  /** The reported ports of each whole one, lowest plane first. */
  private final Map<PortId, List<Port>> parts = new HashMap<>();

  /** A port of whatever has each LID or port GUID. */
  private final Map<Object, PortId> homes = new HashMap<>();

  private final Topology topology;

  private PlaneFold(Topology raw, Topology earlier) {
    this.raw = raw;
    this.chips = new Chips(raw);
    this.topology = chips.isEmpty() ? raw : fold(earlier);
  }

  public static PlaneFold of(Topology raw) {
    return EMPTY.next(raw);
  }

  /** The fold of a later topology, in which what has not changed is the same object as in this. */
  @SuppressWarnings("ReferenceEquality") // sources keep a topology that has not changed
  public PlaneFold next(Topology later) {
    return later == raw ? this : new PlaneFold(later, topology);
  }

  /** As people see it. */
  public Topology topology() {
    return topology;
  }

  /** As the devices report it. */
  public Topology raw() {
    return raw;
  }

  public Chips chips() {
    return chips;
  }

  /** The reported ports that make up one that people see, lowest plane first. */
  public List<Port> parts(PortId whole) {
    return parts.getOrDefault(whole, List.of());
  }

  /** A reported port with this LID. Null if there is none, or nothing is folded. */
  public @Nullable PortId home(Lid lid) {
    return homes.get(lid);
  }

  /** The same by a port's GUID. */
  public @Nullable PortId home(Guid portGuid) {
    return homes.get(portGuid);
  }

  private Topology fold(Topology earlier) {
    for (Node node : raw.nodes().values()) {
      Port first = node.ports().get(0);
      homes.put(first.address().portGuid(), first.id());
      Optional.ofNullable(first.address().lid()).ifPresent(lid -> homes.put(lid, first.id()));
    }
    raw.ports()
        .filter(port -> !chips.isBuiltIn(port.id().node()) && !leadsInside(port))
        .forEach(
            port ->
                parts
                    .computeIfAbsent(chips.whole(port.id()), unused -> new ArrayList<>(Plane.COUNT))
                    .add(port));
    parts
        .values()
        .forEach(each -> each.sort(Comparator.comparingInt(port -> chips.plane(port.id()))));
    PlaneLinks links = new PlaneLinks(this);
    Map<Guid, Node> nodes = new LinkedHashMap<>();
    for (Node node : raw.nodes().values()) {
      if (!chips.isBuiltIn(node.guid())) {
        nodes.computeIfAbsent(
            chips.whole(node.guid()), guid -> same(earlier.node(guid), whole(guid, node, links)));
      }
    }
    Predicate<PortId> leadsNowhere = id -> links.peerOf(id) == null;
    PortId origin = raw.origin();
    return same(
        earlier,
        new Topology(
            nodes,
            origin == null ? null : chips.whole(origin),
            raw.unresponsive().stream()
                .filter(id -> raw.keyless().contains(id) || !mayLeadToALostChip(id))
                .map(chips::whole)
                .filter(leadsNowhere)
                .collect(Collectors.toSet()),
            raw.keyless().stream()
                .map(chips::whole)
                .filter(leadsNowhere)
                .collect(Collectors.toSet()),
            raw.duplicates().stream()
                .map(
                    twin ->
                        new Topology.DuplicateGuid(
                            chips.whole(twin.guid()), chips.whole(twin.behind())))
                .filter(twin -> !links.leadsTo(twin.behind(), twin.guid()))
                .distinct()
                .toList()));
  }

  /**
   * Whether this silent port is up on only one chip of a switch that lacks a chip. It is then
   * likely the inner link to a chip that hangs.
   */
  private boolean mayLeadToALostChip(PortId id) {
    Guid node = id.node();
    return chips.plane(node) != 0
        && chips.of(chips.whole(node)).size() < Plane.COUNT
        && parts(chips.whole(id)).stream().filter(port -> port.link().up()).count() == 1;
  }

  private static <T> T same(@Nullable T earlier, T now) {
    return earlier != null && earlier.equals(now) ? earlier : now;
  }

  /** Whether a chip's port leads to another of its switch's chips, or to something built in. */
  private boolean leadsInside(Port port) {
    PortId peer = port.peer();
    Guid node = port.id().node();
    return peer != null
        && (chips.isBuiltIn(peer.node())
            || (!peer.node().equals(node) && chips.whole(peer.node()).equals(chips.whole(node))));
  }

  private Node whole(Guid guid, Node reported, PlaneLinks links) {
    SortedMap<Integer, Node> own = chips.of(guid);
    Node lead = own.isEmpty() ? reported : requireNonNull(own.get(own.firstKey()));
    Hardware hardware = chips.hardware(lead);
    List<Port> ports = new ArrayList<>();
    for (int number = 1; number <= hardware.portCount(); number++) {
      PortId id = new PortId(guid, number);
      List<Port> planes = parts(id);
      if (!planes.isEmpty()) {
        Address address = (own.isEmpty() ? PlaneLinks.lead(planes) : lead.ports().get(0)).address();
        ports.add(new Port(id, address, links.statusOf(id), links.peerOf(id)));
      } else if (!own.isEmpty()) {
        ports.add(new Port(id, lead.address(), UNUSED, null));
      }
    }
    return new Node(guid, chips.description(lead), hardware, ports);
  }
}
