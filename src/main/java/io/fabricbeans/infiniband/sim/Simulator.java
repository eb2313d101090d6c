package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A host on a made-up subnet. Any thread may inject faults at any time, and each has taken full
 * effect, traps included, when its call returns. The simulator has no thread and needs no closing.
 *
 * <p>The host starts with one local port: the topology's origin, or else its first cabled adapter.
 * Unless the topology marks its subnet managers, a master runs on the switch next to that port.
 */
public final class Simulator implements HostPorts {
  private static final String FIRMWARE = "simulated";

  private final Subnet subnet;
  private final Set<DevicePort> localPorts = new LinkedHashSet<>();
  private final Set<DevicePort> withoutSmps = new HashSet<>();
  private final List<Device> adapters = new ArrayList<>();
  private final List<SimulatedTransport> channels = new ArrayList<>();

  /** Simulates a topology that has at least one node. */
  public Simulator(Topology topology) {
    subnet = new Subnet(topology);
    PortId origin = topology.origin() != null ? topology.origin() : defaultOrigin(topology);
    addLocalPort(origin);
    List<PortId> marked =
        topology
            .ports()
            .filter(port -> port.address().subnetManager())
            .map(port -> idOf(subnet.jack(port.id()).endpoint()))
            .distinct()
            .toList();
    DevicePort neighbour = subnet.jack(origin).peer;
    PortId nearby = neighbour == null ? origin : idOf(neighbour);
    managers().start(marked.isEmpty() ? nearby : marked.get(0), 1, SubnetManager.State.MASTER);
    marked.stream().skip(1).forEach(port -> managers().start(port, 0, SubnetManager.State.STANDBY));
  }

  /** On a switch, this stands for port 0. */
  private static PortId defaultOrigin(Topology topology) {
    return topology.nodes().values().stream()
        .filter(
            node ->
                node.kind() == NodeKind.HCA
                    && !node.hardware().isAggregationNode(node.description()))
        .flatMap(node -> node.ports().stream())
        .filter(port -> port.peer() != null)
        .findFirst()
        .or(() -> topology.ports().findFirst())
        .orElseThrow(() -> new IllegalArgumentException("the topology has no nodes"))
        .id();
  }

  static PortId idOf(DevicePort jack) {
    return new PortId(jack.device.guid, jack.number);
  }

  /** A node, by the GUID that the topology gave it. */
  public SimulatedNode node(Guid guid) {
    return new SimulatedNode(subnet, subnet.device(guid));
  }

  public SimulatedPort port(PortId id) {
    return new SimulatedPort(subnet, subnet.jack(id));
  }

  public SimulatedManagers managers() {
    return new SimulatedManagers(subnet);
  }

  public SimulatedTables tables() {
    return new SimulatedTables(subnet);
  }

  public SimulatedNetwork network() {
    return new SimulatedNetwork(subnet);
  }

  /** A new set of streams, which is empty. */
  public SimulatedTraffic traffic() {
    return new SimulatedTraffic(subnet);
  }

  /** Applies something to every node. */
  public void everyNode(Consumer<SimulatedNode> action) {
    subnet.devices().forEach(device -> action.accept(new SimulatedNode(subnet, device)));
  }

  /** Makes a port one of this host's. Its adapters are named mlx5_0, mlx5_1... as they appear. */
  public void addLocalPort(PortId id) {
    synchronized (subnet) {
      DevicePort port = subnet.jack(id).endpoint();
      localPorts.add(port);
      if (!adapters.contains(port.device)) {
        adapters.add(port.device);
      }
    }
  }

  /** The same for a port that cannot send SMPs, such as a virtual function. */
  public void addLocalPortWithoutSmps(PortId id) {
    synchronized (subnet) {
      addLocalPort(id);
      withoutSmps.add(subnet.jack(id).endpoint());
    }
  }

  /** Takes a port from this host, as when its driver is unloaded. Its link stays up. */
  public void removeLocalPort(PortId id) {
    synchronized (subnet) {
      DevicePort port = subnet.jack(id).endpoint();
      localPorts.remove(port);
      channels.stream()
          .filter(channel -> channel.isOn(port))
          .toList()
          .forEach(SimulatedTransport::close);
    }
  }

  /** How many transports are open, to show a leak. */
  public int openTransports() {
    synchronized (subnet) {
      return channels.size();
    }
  }

  @Override
  public List<HostPort> list() {
    synchronized (subnet) {
      return localPorts.stream().map(this::describe).toList();
    }
  }

  @Override
  public MadTransport open(HostPort port) throws FabricException {
    synchronized (subnet) {
      DevicePort local =
          localPorts.stream()
              .filter(each -> describe(each).label().equals(port.label()))
              .findFirst()
              .orElseThrow(
                  () -> new FabricException("the simulated host has no port " + port.label()));
      SimulatedTransport channel = new SimulatedTransport(subnet, this, local);
      channels.add(channel);
      return channel;
    }
  }

  @Override
  public boolean lacksOnlySmps(HostPort port) {
    return port.unusable() != null;
  }

  @Override
  public boolean simulated() {
    return true;
  }

  void forget(SimulatedTransport channel) {
    channels.remove(channel);
  }

  HostPort describe(DevicePort port) {
    return new HostPort(
        "mlx5_" + adapters.indexOf(port.device),
        port.number,
        Technology.INFINIBAND,
        FIRMWARE,
        port.device.claimedGuid,
        new Address(
            new Guid(port.portGuid),
            port.lid == 0 ? null : new Lid(port.lid),
            port.lmc,
            port.manager != null),
        port.best().state(),
        port.best().physicalState(),
        new HostPort.Subnet(Subnet.PREFIX, port.smLid, subnet.conditions.smServiceLevel),
        subnet.conditions.localPKeys,
        withoutSmps.contains(port) ? "it cannot send subnet management packets" : null);
  }
}
