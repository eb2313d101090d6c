package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Builds an ordinary topology again of XDR devices. Each switch becomes four chips in a ring, each
 * adapter gets a port for each plane, and each cable four links. Folded, it has the same GUIDs and
 * port numbers as before.
 */
public final class XdrFabric {
  public static final LinkRate LANE = new LinkRate(Width.X1, Speed.XDR);

  private static final LinkModes MODES =
      new LinkModes(Set.of(Width.X1), Set.of(Speed.NDR, Speed.XDR));
  private static final LinkStatus ACTIVE =
      new LinkStatus(PortState.ACTIVE, PhysicalState.LINK_UP, LANE, MODES, MODES);

  private final Topology plain;

  public XdrFabric(Topology plain) {
    this.plain = plain;
  }

  public static Guid chip(Guid ofSwitch, int plane) {
    return new Guid(ofSwitch.value() + plane);
  }

  /** One plane of a port. */
  public PortId plane(PortId port, int plane) {
    return requireNonNull(plain.node(port.node())).isSwitch()
        ? new PortId(chip(port.node(), plane), port.number())
        : new PortId(port.node(), plane);
  }

  public List<PortId> planes(PortId port) {
    return IntStream.rangeClosed(1, Plane.COUNT).mapToObj(plane -> plane(port, plane)).toList();
  }

  /** A switch's chips, or an adapter itself. */
  public List<Guid> nodes(Guid whole) {
    return planes(new PortId(whole, 1)).stream().map(PortId::node).distinct().toList();
  }

  public Topology topology() {
    return topology(true);
  }

  /** With a ring, each chip has two more ports than its switch had. */
  public Topology topology(boolean ring) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : plain.nodes().values()) {
      if (node.isSwitch()) {
        IntStream.rangeClosed(1, Plane.COUNT).forEach(plane -> nodes.add(chip(node, plane, ring)));
      } else {
        Port port = node.ports().get(0);
        Address address = new Address(port.address().portGuid(), null, 0, false);
        nodes.add(
            new Node(
                node.guid(),
                node.description(),
                new Hardware(
                    NodeKind.HCA, node.guid(), Hardware.MELLANOX, Device.CONNECTX_8, Plane.COUNT),
                IntStream.rangeClosed(1, Plane.COUNT)
                    .mapToObj(plane -> port(port, plane, address))
                    .toList()));
      }
    }
    return Topology.of(nodes, plain.origin());
  }

  private Node chip(Node node, int plane, boolean ring) {
    Guid guid = chip(node.guid(), plane);
    Address address = new Address(guid, null, 0, false);
    List<Port> ports =
        new ArrayList<>(node.ports().stream().map(port -> port(port, plane, address)).toList());
    int last = ports.size();
    if (ring) {
      ports.add(
          new Port(
              new PortId(guid, last + 1),
              address,
              ACTIVE,
              new PortId(chip(node.guid(), plane % 4 + 1), last + 2)));
      ports.add(
          new Port(
              new PortId(guid, last + 2),
              address,
              ACTIVE,
              new PortId(chip(node.guid(), (plane + 2) % 4 + 1), last + 1)));
    }
    return new Node(
        guid,
        "MF0;" + node.description() + ":Q3400_RA/U" + plane,
        new Hardware(
            NodeKind.SWITCH, node.guid(), Hardware.MELLANOX, Hardware.QUANTUM_3, ports.size()),
        ports);
  }

  private Port port(Port whole, int plane, Address address) {
    PortId peer = whole.peer();
    return peer == null
        ? new Port(
            plane(whole.id(), plane),
            address,
            new LinkStatus(PortState.DOWN, PhysicalState.POLLING, null, MODES, MODES),
            null)
        : new Port(plane(whole.id(), plane), address, ACTIVE, plane(peer, plane));
  }
}
