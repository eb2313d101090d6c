package io.fabricbeans.sources.omnipath;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Topology;
import io.fabricbeans.sources.omnipath.records.LinkRecord;
import io.fabricbeans.sources.omnipath.records.OpaNodeRecord;
import io.fabricbeans.sources.omnipath.records.PortRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The node, port and link tables, joined by the LIDs through which they refer to each other. */
final class FabricTables {
  private final Map<Integer, Struct> nodeByLid = new HashMap<>();
  private final Map<Guid, List<Struct>> nodeRecords = new LinkedHashMap<>();
  private final Map<PortId, Struct> ports = new HashMap<>();
  private final Map<PortId, PortId> peers = new HashMap<>();
  private boolean consistent = true;

  FabricTables(List<Struct> nodeTable, List<Struct> portTable, List<Struct> linkTable) {
    for (Struct node : nodeTable) {
      if (node.get(OpaNodeRecord.PORT_COUNT) > 0
          && nodeByLid.putIfAbsent(node.get(OpaNodeRecord.LID), node) == null) {
        nodeRecords
            .computeIfAbsent(node.guid(OpaNodeRecord.NODE_GUID), unused -> new ArrayList<>())
            .add(node);
      }
    }
    for (Struct port : portTable) {
      PortId id = portAt(port.get(PortRecord.END_PORT_LID), port.get(PortRecord.NUMBER));
      if (id == null) {
        consistent = false;
      } else {
        ports.put(id, port);
      }
    }
    linkTable.forEach(this::join);
    consistent &= nodeByLid.values().stream().allMatch(node -> ports.containsKey(endPort(node)));
    // The manager activates only ports whose other end it knows.
    consistent &=
        ports.entrySet().stream()
            .noneMatch(
                port ->
                    port.getKey().number() > 0
                        && port.getValue().get(PortRecord.STATE) == PortState.ACTIVE.code()
                        && !peers.containsKey(port.getKey()));
  }

  /** False if the tables contradict each other, as when the manager ended a sweep between two. */
  boolean consistent() {
    return consistent;
  }

  /** Whom each LID belongs to: a port of an adapter, or port 0 of a switch. */
  Map<Integer, PortId> owners() {
    return nodeByLid.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, each -> endPort(each.getValue())));
  }

  /** The LID under which the manager files each port that has link. */
  Map<PortId, Integer> linkedPorts() {
    Map<PortId, Integer> lids = new TreeMap<>();
    ports.forEach(
        (id, port) -> {
          if (linked(id)) {
            lids.put(id, port.get(PortRecord.END_PORT_LID));
          }
        });
    return lids;
  }

  /** The fabric, made of the objects in {@code before} as far as nothing has changed. */
  Topology topology(Topology before, Map<PortId, Integer> qualities, @Nullable Guid localPort) {
    Map<LinkStatus, LinkStatus> shared = new HashMap<>();
    Function<PortId, LinkStatus> status =
        id ->
            shared.computeIfAbsent(
                PortDecoder.status(ports.get(id), qualities.get(id)), first -> first);
    Map<Guid, Node> nodes = new LinkedHashMap<>();
    nodeRecords.forEach(
        (guid, records) -> {
          Node node = node(records, status);
          Node old = before.node(guid);
          nodes.put(guid, old != null && old.equals(node) ? old : node);
        });
    PortId origin =
        nodeByLid.values().stream()
            .filter(node -> node.guid(OpaNodeRecord.PORT_GUID).equals(localPort))
            .map(FabricTables::endPort)
            .findFirst()
            .orElse(null);
    Set<PortId> unresponsive =
        ports.keySet().stream()
            .filter(id -> linked(id) && !peers.containsKey(id))
            .collect(Collectors.toSet());
    Topology topology = new Topology(nodes, origin, unresponsive, Set.of(), List.of());
    return topology.equals(before) ? before : topology;
  }

  private Node node(List<Struct> records, Function<PortId, LinkStatus> status) {
    Struct first = records.get(0);
    Guid guid = first.guid(OpaNodeRecord.NODE_GUID);
    int portCount = first.get(OpaNodeRecord.PORT_COUNT);
    Map<PortId, Address> addresses = new TreeMap<>();
    if (isSwitch(first)) {
      Address address = address(first);
      IntStream.rangeClosed(1, portCount)
          .forEach(number -> addresses.put(new PortId(guid, number), address));
    } else {
      records.forEach(each -> addresses.put(endPort(each), address(each)));
    }
    List<Port> all = new ArrayList<>();
    addresses.forEach(
        (id, address) -> all.add(new Port(id, address, status.apply(id), peers.get(id))));
    Hardware hardware =
        new Hardware(
            isSwitch(first) ? NodeKind.SWITCH : NodeKind.HCA,
            first.guid(OpaNodeRecord.SYSTEM_IMAGE_GUID),
            first.get(OpaNodeRecord.VENDOR_ID),
            first.get(OpaNodeRecord.DEVICE_ID),
            portCount);
    return new Node(guid, OpaNodeRecord.description(first), hardware, all);
  }

  private Address address(Struct node) {
    Struct port = ports.get(endPort(node));
    int lid = node.get(OpaNodeRecord.LID);
    return new Address(
        node.guid(OpaNodeRecord.PORT_GUID),
        lid == 0 ? null : new Lid(lid),
        port == null ? 0 : port.get(PortRecord.LMC),
        port != null && port.get(PortRecord.IS_MANAGER) == 1);
  }

  private void join(Struct link) {
    PortId from = portAt(link.get(LinkRecord.FROM_LID), link.get(LinkRecord.FROM_PORT));
    PortId to = portAt(link.get(LinkRecord.TO_LID), link.get(LinkRecord.TO_PORT));
    if (from != null && to != null && !from.equals(to) && mayFace(from, to) && mayFace(to, from)) {
      peers.put(from, to);
      peers.put(to, from);
    } else {
      consistent = false;
    }
  }

  /** A port also names its neighbour by GUID, which exposes LIDs that moved between two tables. */
  private boolean mayFace(PortId port, PortId peer) {
    if (!linked(port)) {
      return false;
    }
    Guid neighbour = requireNonNull(ports.get(port)).guid(PortRecord.NEIGHBOUR_GUID);
    return peers.getOrDefault(port, peer).equals(peer)
        && (neighbour.value() == 0 || neighbour.equals(peer.node()));
  }

  private boolean linked(PortId id) {
    Struct port = ports.get(id);
    return id.number() > 0 && port != null && port.get(PortRecord.STATE) > PortState.DOWN.code();
  }

  private @Nullable PortId portAt(int lid, int number) {
    Struct node = nodeByLid.get(lid);
    if (node == null || !isSwitch(node)) {
      return node == null || isSwitch(firstOf(node)) ? null : endPort(node);
    }
    return isSwitch(firstOf(node)) && number <= firstOf(node).get(OpaNodeRecord.PORT_COUNT)
        ? new PortId(node.guid(OpaNodeRecord.NODE_GUID), number)
        : null;
  }

  /** The record that decides what a node is, should two with its GUID disagree. */
  private Struct firstOf(Struct node) {
    return requireNonNull(nodeRecords.get(node.guid(OpaNodeRecord.NODE_GUID))).get(0);
  }

  private static PortId endPort(Struct node) {
    return new PortId(
        node.guid(OpaNodeRecord.NODE_GUID),
        isSwitch(node) ? 0 : node.get(OpaNodeRecord.LOCAL_PORT));
  }

  private static boolean isSwitch(Struct node) {
    return node.get(OpaNodeRecord.TYPE) == OpaNodeRecord.SWITCH;
  }
}
