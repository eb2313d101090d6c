package io.fabricbeans.sequences;

import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.infiniband.sim.XdrFabric;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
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
import io.fabricbeans.sequences.Plant.Cable;
import io.fabricbeans.sequences.Plant.Device;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps a simulator like a {@link Plant}. Spare devices are in it from the start, with no cables,
 * and loose cables end in a switch that nothing else leads to.
 */
final class SimulatedPlant {

  private static final LinkRate FULL = new LinkRate(Width.X4, Speed.HDR);
  private static final LinkRate SLOW = new LinkRate(Width.X1, Speed.HDR);
  private static final LinkRate SLOW_PLANE = new LinkRate(Width.X1, Speed.NDR);
  private static final LinkModes MODES =
      new LinkModes(Set.of(Width.X1, Width.X4), Set.of(Speed.HDR));
  private static final long FIRST_GUID = 0x02FB_0000_0000_0000L;
  private static final Guid SHELF = new Guid(FIRST_GUID);

  private record Wiring(
      PortId lower, PortId upper, boolean linked, boolean slow, boolean stuck, int drops) {}

  private final Plant plant;
  private final Map<Device, List<Guid>> guids = new HashMap<>();
  private final Map<Cable, Wiring> wired = new HashMap<>();
  private final Map<Cable, Integer> errorBursts = new HashMap<>();
  private final Map<Device, List<Object>> conditions = new HashMap<>();
  private final Map<Device, Integer> boots = new HashMap<>();
  private final List<Cable> cables;
  private final Topology plain;

  /** Null without planes. */
  private final XdrFabric xdr;

  /** {@code descending} turns the order of all GUIDs round. */
  SimulatedPlant(Plant plant, boolean descending, boolean planes) {
    this.plant = plant;
    this.cables = List.copyOf(plant.cables());
    int count = 0;
    for (Device device : plant.devices()) {
      for (int generation = 0; generation < Layout.GENERATIONS; generation++) {
        count++;
        guids
            .computeIfAbsent(device, unused -> new ArrayList<>())
            .add(new Guid(FIRST_GUID + 16L * (descending ? 4096 - count : count)));
      }
    }
    cables.forEach(cable -> wired.put(cable, wiring(cable)));
    plain = withoutPlanes();
    xdr = planes ? new XdrFabric(plain) : null;
  }

  private List<PortId> planes(PortId port) {
    return xdr == null ? List.of(port) : xdr.planes(port);
  }

  private List<SimulatedPort> ports(Simulator sim, PortId port) {
    return planes(port).stream().map(sim::port).toList();
  }

  /** Of all the devices that can be in this place. */
  List<Guid> guids(Device device) {
    return guids.get(device);
  }

  private Guid guid(Device device) {
    return guids(device).get(device.generation);
  }

  private Wiring wiring(Cable cable) {
    return new Wiring(
        new PortId(guid(cable.lower), cable.lowerPort),
        cable.upperPort == 0 ? shelf(cable) : new PortId(guid(cable.upper), cable.upperPort),
        cable.linked(),
        cable.slow,
        cable.stuck,
        cable.drops);
  }

  private PortId shelf(Cable cable) {
    return new PortId(SHELF, cables.indexOf(cable) + 1);
  }

  Topology topology() {
    return xdr == null ? plain : xdr.topology();
  }

  private Topology withoutPlanes() {
    Map<PortId, PortId> peers = new HashMap<>();
    for (Wiring each : wired.values()) {
      peers.put(each.lower(), each.upper());
      peers.put(each.upper(), each.lower());
    }
    List<Node> nodes = new ArrayList<>(List.of(node(SHELF, "shelf", cables.size(), peers)));
    for (Device device : plant.devices()) {
      int ports = device.isSwitch() ? Layout.SWITCH_PORTS : 1;
      guids(device).forEach(guid -> nodes.add(node(guid, device.name, ports, peers)));
    }
    return Topology.of(nodes, new PortId(guid(plant.named(Plant.OUR_HOST).get(0)), 1));
  }

  private static Node node(Guid guid, String name, int portCount, Map<PortId, PortId> peers) {
    boolean isSwitch = portCount > 1;
    Address address = new Address(isSwitch ? guid : new Guid(guid.value() + 1), null, 0, false);
    LinkStatus active = new LinkStatus(PortState.ACTIVE, PhysicalState.LINK_UP, FULL, MODES, MODES);
    LinkStatus free = new LinkStatus(PortState.DOWN, PhysicalState.POLLING, null, MODES, MODES);
    return new Node(
        guid,
        name,
        new Hardware(
            isSwitch ? NodeKind.SWITCH : NodeKind.HCA,
            guid,
            0x2C9,
            isSwitch ? 0xD2F0 : 0x101B,
            portCount),
        IntStream.rangeClosed(1, portCount)
            .mapToObj(number -> new PortId(guid, number))
            .map(id -> new Port(id, address, peers.containsKey(id) ? active : free, peers.get(id)))
            .toList());
  }

  /** Does to the simulator what has been done to the plant since the last call. */
  void follow(Simulator sim) {
    // Cables that are pulled out of a port make room for those that are plugged in.
    cables.stream().filter(cable -> cable.upperPort == 0).forEach(cable -> rewire(sim, cable));
    cables.forEach(cable -> rewire(sim, cable));
    for (Device device : plant.devices()) {
      Guid guid = guid(device);
      List<Object> condition = List.of(guid, device.hung, device.lossPercent);
      if (!condition.equals(conditions.put(device, condition))) {
        (xdr == null ? List.of(guid) : xdr.nodes(guid))
            .forEach(each -> sim.node(each).loss(device.lossPercent / 100.0).silent(device.hung));
      }
      if (boots.getOrDefault(device, 0) != device.boots) {
        boots.put(device, device.boots);
        for (int port = 1; port <= (device.isSwitch() ? Layout.SWITCH_PORTS : 1); port++) {
          ports(sim, new PortId(guid, port))
              .forEach(each -> each.set(Counter.LINK_DOWNED, 0).set(Counter.SYMBOL_ERRORS, 0));
        }
      }
    }
    for (Cable cable : cables) {
      if (errorBursts.getOrDefault(cable, 0) != cable.errorBursts) {
        errorBursts.put(cable, cable.errorBursts);
        ports(sim, wiring(cable).upper()).forEach(each -> each.add(Counter.SYMBOL_ERRORS, 5000));
      }
    }
  }

  /**
   * No real link is idle, since our own requests cross it. That matters after a restart, because a
   * reading is stored only if it differs from the last.
   */
  void carryTraffic(Simulator sim) {
    wired.values().stream()
        .filter(Wiring::linked)
        .flatMap(each -> Stream.of(each.lower(), each.upper()))
        .flatMap(end -> ports(sim, end).stream())
        .forEach(end -> end.add(Counter.XMIT_PACKETS, 1));
  }

  private void rewire(Simulator sim, Cable cable) {
    Wiring now = wiring(cable);
    Wiring was = wired.put(cable, now);
    if (now.equals(was)) {
      return;
    }
    List<SimulatedPort> lower = ports(sim, now.lower());
    if (was.linked() && now.equals(withStuck(was, false))) {
      lower.forEach(SimulatedPort::unstick);
      return;
    }
    ports(sim, was.lower()).forEach(SimulatedPort::unlink);
    ports(sim, was.lower()).forEach(SimulatedPort::unstick);
    if (!now.lower().equals(was.lower()) || !now.upper().equals(was.upper())) {
      move(sim, was, now);
    }
    train(lower, now, cables.indexOf(cable));
  }

  /**
   * Which plane of a slow cable is poor, and whether it is dead, follows from the cable's place.
   */
  private void train(List<SimulatedPort> lower, Wiring now, int place) {
    for (int plane = 0; plane < lower.size(); plane++) {
      boolean poor = now.slow() && plane == place % lower.size();
      SimulatedPort port = lower.get(plane);
      port.trainAt(xdr == null ? (poor ? SLOW : FULL) : (poor ? SLOW_PLANE : XdrFabric.LANE));
      if (now.stuck()) {
        port.stickInInit();
      }
      if (now.linked() && !(poor && xdr != null && place % 3 != 0)) {
        port.relink();
      }
    }
  }

  /** Leaves the link down. The simulator plugs in what it moves, which must count as no drop. */
  private void move(Simulator sim, Wiring was, Wiring now) {
    List<SimulatedPort> ends =
        Stream.of(now.lower(), now.upper()).flatMap(end -> ports(sim, end).stream()).toList();
    List<Long> drops = ends.stream().map(end -> end.counter(Counter.LINK_DOWNED)).toList();
    boolean upper = now.lower().equals(was.lower());
    List<SimulatedPort> from = ports(sim, upper ? was.upper() : was.lower());
    List<PortId> to = planes(upper ? now.upper() : now.lower());
    IntStream.range(0, from.size()).forEach(n -> from.get(n).moveCableTo(to.get(n)));
    ports(sim, now.lower()).forEach(SimulatedPort::unlink);
    IntStream.range(0, ends.size())
        .forEach(n -> ends.get(n).set(Counter.LINK_DOWNED, drops.get(n)));
  }

  private static Wiring withStuck(Wiring of, boolean stuck) {
    return new Wiring(of.lower(), of.upper(), of.linked(), of.slow(), stuck, of.drops());
  }
}
