package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.Line;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the tables NODES, PORTS, LINKS and SM_INFO. Their columns of keys are never read. */
final class TopologyTables {
  private static final int MOST_PORTS = 1_000_000;
  private static final int IS_SM = 2;
  private static final int MOST_LID = 0xFFFF;
  private static final LinkStatus UNLISTED = LinkStatus.down(PhysicalState.UNTOLD);
  private static final List<NodeKind> KINDS =
      List.of(NodeKind.HCA, NodeKind.SWITCH, NodeKind.ROUTER);

  private record ListedNode(String description, Hardware hardware) {}

  private record ListedPort(Address address, LinkStatus link) {}

  private record ListedManager(
      PortId port,
      Guid portGuid,
      SubnetManager.State state,
      int priority,
      @Nullable Long activity) {}

  private final Map<Guid, ListedNode> nodes = new LinkedHashMap<>();
  private final Map<PortId, ListedPort> ports = new HashMap<>();
  private final Map<PortId, PortId> peers = new HashMap<>();
  private final List<ListedManager> managers = new ArrayList<>();
  private final Map<LinkStatus, LinkStatus> shared = new HashMap<>();
  private long portCount;

  void node(Cells row) throws FormatException {
    long type = row.required("nodetype");
    if (type < 1 || type > KINDS.size()) {
      throw row.line().error("the column 'nodetype' must be 1, 2 or 3");
    }
    row.required("numports");
    Hardware hardware =
        new Hardware(
            KINDS.get((int) type - 1),
            new Guid(requireNonNullElse(row.number("systemimageguid"), 0L)),
            row.upTo(0xFFFFFF, "vendorid"),
            row.upTo(0xFFFF, "deviceid"),
            row.upTo(255, "numports"));
    ListedNode node = new ListedNode(row.raw("nodedesc"), hardware);
    if (!node.equals(requireNonNullElse(nodes.put(row.node(), node), node))) {
      throw row.line().error("two different nodes have the GUID " + row.node());
    }
    portCount += Math.max(1, hardware.portCount());
    limit(row.line(), portCount);
  }

  void port(Cells row) throws FormatException {
    Long prefix = row.number("gidprfx");
    Address address =
        new Address(
            new Guid(row.required("portguid")),
            lid(row, "lid"),
            row.upTo(7, "lmc"),
            (requireNonNullElse(row.number("capmsk"), 0L) & IS_SM) != 0,
            prefix == null || row.number("msmlid") == null
                ? null
                : new Address.Subnet(new Guid(prefix), lid(row, "msmlid")));
    ports.put(
        row.port(),
        new ListedPort(address, shared.computeIfAbsent(LinkCodes.status(row), first -> first)));
    limit(row.line(), ports.size());
  }

  private static @Nullable Lid lid(Cells row, String column) throws FormatException {
    int lid = row.upTo(MOST_LID, column);
    return lid == 0 || lid == MOST_LID ? null : new Lid(lid);
  }

  void link(Cells row) throws FormatException {
    PortId first = row.port("nodeguid1", "portnum1");
    PortId second = row.port("nodeguid2", "portnum2");
    if (first.equals(second)) {
      // A loopback plug, which is no cable.
      return;
    }
    if (!second.equals(requireNonNullElse(peers.put(first, second), second))
        || !first.equals(requireNonNullElse(peers.put(second, first), first))) {
      throw row.line()
          .error("a port of this link has another link too, as when two nodes share a GUID");
    }
    limit(row.line(), peers.size());
  }

  void manager(Cells row) throws FormatException {
    row.required("smstate");
    managers.add(
        new ListedManager(
            row.port(),
            new Guid(row.required("portguid")),
            SubnetManager.State.BY_CODE.get(row.upTo(3, "smstate")),
            row.upTo(15, "priority"),
            row.number("actcount")));
    limit(row.line(), managers.size());
  }

  /** Refuses a table that has more rows than the largest fabric has ports. */
  static void limit(Line line, long count) throws FormatException {
    if (count > MOST_PORTS) {
      throw line.error("more than the limit of " + MOST_PORTS + " ports");
    }
  }

  Topology topology(String source) throws FormatException {
    for (PortId end : peers.keySet()) {
      ListedNode node = nodes.get(end.node());
      if (node == null
          || end.isNode()
          || end.number() > node.hardware().portCount()
          || !ports.containsKey(end)) {
        throw new FormatException(
            source, "LINKS names the port " + end + ", which NODES or PORTS lacks");
      }
    }
    Map<Guid, Node> all = new LinkedHashMap<>();
    Set<PortId> unresponsive = new HashSet<>();
    nodes.forEach(
        (guid, node) -> {
          List<Port> own = portsOf(guid, node.hardware());
          if (!own.isEmpty()) {
            all.put(guid, new Node(guid, node.description(), node.hardware(), own));
          }
          own.stream()
              .filter(port -> port.link().up() && port.peer() == null)
              .map(Port::id)
              .forEach(unresponsive::add);
        });
    if (all.isEmpty()) {
      throw new FormatException(source, "ibdiagnet found no nodes with ports");
    }
    return new Topology(all, null, unresponsive, Set.of(), List.of());
  }

  private List<Port> portsOf(Guid guid, Hardware hardware) {
    ListedPort zero = ports.get(PortId.ofNode(guid));
    Address ofSwitch = zero == null ? new Address(guid, null, 0, false) : zero.address();
    List<Port> own = new ArrayList<>();
    for (int number = 1; number <= hardware.portCount(); number++) {
      PortId id = new PortId(guid, number);
      ListedPort port = ports.get(id);
      PortId peer = peers.get(id);
      // A link may have gone down between the readings of its two ends.
      boolean linked =
          port != null
              && peer != null
              && port.link().up()
              && requireNonNull(ports.get(peer)).link().up();
      if (hardware.kind() == NodeKind.SWITCH) {
        own.add(
            new Port(id, ofSwitch, port == null ? UNLISTED : port.link(), linked ? peer : null));
      } else if (port != null && linked) {
        own.add(new Port(id, port.address(), port.link(), peer));
      }
    }
    return own;
  }

  List<SubnetManager> managers(Topology topology) {
    return managers.stream()
        .filter(each -> topology.node(each.port().node()) != null)
        .map(
            each ->
                new SubnetManager(
                    each.portGuid(),
                    each.port().node(),
                    Optional.ofNullable(ports.get(each.port()))
                        .map(port -> port.address().lid())
                        .orElse(null),
                    each.state(),
                    each.priority(),
                    each.activity()))
        .toList();
  }
}
