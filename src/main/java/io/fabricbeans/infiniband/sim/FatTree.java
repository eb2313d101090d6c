package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A generated fabric. Within a pod every leaf has one cable to every spine; with several pods, core
 * switches join the spines. Things of each kind are numbered from 1 across the whole tree, and
 * named like {@code node0001 mlx5_0}, {@code leaf01}, {@code spine01} and {@code core01}. A leaf's
 * hosts are on its first ports, its spines on the next, and each switch has at least two ports
 * free.
 */
public record FatTree(
    int pods, int spinesPerPod, int leavesPerPod, int hostsPerLeaf, LinkRate rate) {

  private static final int SWITCH_DEVICE = 0xD2F0;
  private static final int ADAPTER_DEVICE = 0x101B;
  private static final int FREE_PORTS = 2;
  private static final String SHARP_NAME = "Mellanox Technologies Aggregation Node";
  private static final LinkRate HDR = new LinkRate(Width.X4, Speed.HDR);

  public FatTree {
    if (pods < 1 || spinesPerPod < 1 || leavesPerPod < 1 || hostsPerLeaf < 1) {
      throw new IllegalArgumentException("a fat tree needs at least one of everything");
    }
  }

  /** One pod at 4X HDR. */
  public static FatTree of(int spines, int leaves, int hostsPerLeaf) {
    return new FatTree(1, spines, leaves, hostsPerLeaf, HDR);
  }

  /** From 2 to 40 pods at 4X HDR, with 1,200 nodes for each: 40 nearly fill a subnet. */
  public static FatTree ofPods(int pods) {
    return new FatTree(pods, 32, 32, 35, HDR);
  }

  public FatTree at(LinkRate other) {
    return new FatTree(pods, spinesPerPod, leavesPerPod, hostsPerLeaf, other);
  }

  public int hosts() {
    return leaves() * hostsPerLeaf;
  }

  public int leaves() {
    return pods * leavesPerPod;
  }

  public int spines() {
    return pods * spinesPerPod;
  }

  /** A spine has as many cables up as down, and a core twice that many. */
  public int cores() {
    return pods == 1 ? 0 : Math.min((spines() + 1) / 2, spinesPerPod * leavesPerPod);
  }

  public Guid host(int number) {
    return guid(1, number);
  }

  public Guid leaf(int number) {
    return guid(2, number);
  }

  public Guid spine(int number) {
    return guid(3, number);
  }

  public Guid core(int number) {
    return guid(4, number);
  }

  /** A host's only port. */
  public PortId hostPort(int host) {
    return new PortId(host(host), 1);
  }

  /** The leaf's end of a host's cable. */
  public PortId downlink(int host) {
    return new PortId(leaf((host - 1) / hostsPerLeaf + 1), (host - 1) % hostsPerLeaf + 1);
  }

  /** The leaf's end of its cable to one of the spines of its pod. */
  public PortId uplink(int leaf, int spineInPod) {
    return new PortId(leaf(leaf), hostsPerLeaf + spineInPod);
  }

  /** The tree with every cable Active and LIDs assigned, seen from the first host. */
  public Topology topology() {
    int corePorts = cores() == 0 ? 0 : spines() * leavesPerPod / cores() + 1;
    int ports =
        FREE_PORTS + Math.max(hostsPerLeaf + spinesPerPod, Math.max(2 * leavesPerPod, corePorts));
    if (ports > 254 || (long) hosts() + leaves() + spines() + cores() > Lid.LAST_UNICAST) {
      throw new IllegalArgumentException("a switch has at most 254 ports and a subnet 49,151 LIDs");
    }
    Builder builder = new Builder(cables(), rate);
    for (int n = 1; n <= hosts(); n++) {
      builder.add(host(n), name("node%04d mlx5_0", n), NodeKind.HCA, 1);
    }
    for (int n = 1; n <= leaves(); n++) {
      builder.add(leaf(n), name("leaf%02d", n), NodeKind.SWITCH, ports);
    }
    for (int n = 1; n <= spines(); n++) {
      builder.add(spine(n), name("spine%02d", n), NodeKind.SWITCH, ports);
    }
    for (int n = 1; n <= cores(); n++) {
      builder.add(core(n), name("core%02d", n), NodeKind.SWITCH, ports);
    }
    return Topology.of(builder.nodes, hostPort(1));
  }

  /**
   * The same tree of Quantum-2 switches, each with its SHARP node, and ConnectX-7 adapters. They
   * behave as real ones were seen to.
   */
  public Topology ofRealDevices() {
    if (Math.max(hostsPerLeaf + spinesPerPod, 2 * leavesPerPod)
        >= DeviceModel.QUANTUM_2.portCount) {
      throw new IllegalArgumentException("a Quantum-2 has 64 ports for cables");
    }
    List<Node> plain =
        topology().nodes().values().stream().sorted(Comparator.comparing(Node::guid)).toList();
    List<Guid> switches = plain.stream().filter(Node::isSwitch).map(Node::guid).toList();
    Map<PortId, PortId> peers = cables();
    for (Guid each : switches) {
      PortId inner = new PortId(each, DeviceModel.QUANTUM_2.portCount);
      peers.put(inner, new PortId(sharpNode(each), 1));
      peers.put(new PortId(sharpNode(each), 1), inner);
    }
    Builder builder = new Builder(peers, rate);
    for (Node node : plain) {
      DeviceModel model = node.isSwitch() ? DeviceModel.QUANTUM_2 : DeviceModel.CONNECTX_7;
      builder.add(node.guid(), node.description(), model.hardware(node.guid()));
    }
    for (Guid each : switches) {
      builder.add(sharpNode(each), SHARP_NAME, DeviceModel.SHARP_NODE.hardware(each));
    }
    return Topology.of(builder.nodes, hostPort(1));
  }

  /** The SHARP node inside one of the switches {@link #ofRealDevices}. */
  public static Guid sharpNode(Guid ofSwitch) {
    return new Guid(ofSwitch.value() + 8);
  }

  private Map<PortId, PortId> cables() {
    Map<PortId, PortId> peers = new HashMap<>();
    BiConsumer<PortId, PortId> cable =
        (one, other) -> {
          peers.put(one, other);
          peers.put(other, one);
        };
    for (int host = 1; host <= hosts(); host++) {
      cable.accept(hostPort(host), downlink(host));
    }
    for (int leaf = 0; leaf < leaves(); leaf++) {
      for (int spine = 1; spine <= spinesPerPod; spine++) {
        Guid far = spine(leaf / leavesPerPod * spinesPerPod + spine);
        cable.accept(uplink(leaf + 1, spine), new PortId(far, leaf % leavesPerPod + 1));
      }
    }
    for (int up = 0; cores() > 0 && up < spines() * leavesPerPod; up++) {
      cable.accept(
          new PortId(spine(up / leavesPerPod + 1), leavesPerPod + up % leavesPerPod + 1),
          new PortId(core(up % cores() + 1), up / cores() + 1));
    }
    return peers;
  }

  /** Locally administered, so that no real device has it, and with room for the ports' GUIDs. */
  private static Guid guid(int tier, int number) {
    return new Guid(0x02FB_0000_0000_0000L | (long) tier << 32 | (long) number << 4);
  }

  private static String name(String format, int number) {
    return String.format(Locale.ROOT, format, number);
  }

  private static final class Builder {
    private static final LinkStatus FREE = LinkStatus.down(PhysicalState.POLLING);

    private final List<Node> nodes = new ArrayList<>();
    private final Map<PortId, PortId> peers;
    private final LinkStatus active;

    Builder(Map<PortId, PortId> peers, LinkRate rate) {
      LinkModes modes = new LinkModes(Set.of(rate.width()), Set.of(rate.speed()));
      this.peers = peers;
      this.active = new LinkStatus(PortState.ACTIVE, PhysicalState.LINK_UP, rate, modes, modes);
    }

    void add(Guid guid, String description, NodeKind kind, int portCount) {
      int device = kind == NodeKind.SWITCH ? SWITCH_DEVICE : ADAPTER_DEVICE;
      add(guid, description, new Hardware(kind, guid, Hardware.MELLANOX, device, portCount));
    }

    void add(Guid guid, String description, Hardware hardware) {
      boolean isSwitch = hardware.kind() == NodeKind.SWITCH;
      Guid portGuid = isSwitch ? guid : new Guid(guid.value() + 1);
      Address address = new Address(portGuid, new Lid(nodes.size() + 1), 0, false);
      List<Port> ports = new ArrayList<>();
      for (int number = 1; number <= hardware.portCount(); number++) {
        PortId id = new PortId(guid, number);
        ports.add(new Port(id, address, peers.containsKey(id) ? active : FREE, peers.get(id)));
      }
      nodes.add(new Node(guid, description, hardware, ports));
    }
  }
}
