package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All simulated nodes, and what follows from a change to one: links fall, the master manager sweeps
 * and traps are raised. Its monitor is the simulator's only lock.
 */
final class Subnet {

  static final long PREFIX = 0xFE80_0000_0000_0000L;

  final List<Manager> managers = new ArrayList<>();
  final Conditions conditions = new Conditions();
  final Administrator administrator = new Administrator(this);
  final Routing routing = new Routing(this);
  final TableAgent tables = new TableAgent(this);
  final boolean hasPlanes;

  private final Map<Guid, Device> devices = new LinkedHashMap<>();
  private final List<DevicePort> endpoints = new ArrayList<>();
  private final @Nullable DevicePort[] byLid = new DevicePort[Lid.LAST_UNICAST + 1];
  private final Set<DevicePort> changedSwitches = new LinkedHashSet<>();
  private final Map<Long, DevicePort> byPortGuid = new HashMap<>();
  private int highestLid;

  Subnet(Topology topology) {
    topology.nodes().values().forEach(node -> devices.put(node.guid(), new Device(node)));
    topology.ports().forEach(this::load);
    for (Device device : devices.values()) {
      endpoints.addAll(
          device.externalJacks().stream().map(DevicePort::endpoint).distinct().toList());
    }
    hasPlanes = devices.values().stream().anyMatch(device -> device.hardware.hasPlanes());
  }

  private void load(Port port) {
    DevicePort jack = jack(port.id());
    Address address = port.address();
    jack.endpoint().portGuid = address.portGuid().value();
    jack.endpoint().lid = address.lid() == null ? 0 : address.lid().value();
    jack.endpoint().lmc = address.lmc();
    jack.peer = port.peer() == null ? null : jack(port.peer());
    jack.disabled = port.link().physicalState().equals(PhysicalState.DISABLED);
    jack.stuckInInit = port.link().up() && !port.link().active();
    jack.activated = jack.peer != null && port.link().active();
    jack.rate = Objects.requireNonNullElse(port.link().rate(), jack.rate);
    jack.enabled = port.link().enabled();
    jack.supported = port.link().supported();
  }

  Device device(Guid guid) {
    Device device = devices.get(guid);
    if (device == null) {
      throw new IllegalArgumentException("the simulator has no node " + guid);
    }
    return device;
  }

  DevicePort jack(PortId id) {
    DevicePort jack = device(id.node()).jack(id.number());
    if (jack == null) {
      throw new IllegalArgumentException("the simulator has no port " + id);
    }
    return jack;
  }

  Collection<Device> devices() {
    return devices.values();
  }

  List<DevicePort> endpoints() {
    return endpoints;
  }

  int highestLid() {
    return highestLid;
  }

  @Nullable DevicePort owner(int lid) {
    return lid >= 1 && lid <= Lid.LAST_UNICAST ? byLid[lid] : null;
  }

  /** The endpoint that a packet from {@code source} to this LID reaches, if any. */
  @Nullable DevicePort route(DevicePort source, int lid) {
    DevicePort target = owner(lid);
    return target != null
            && target.island == source.island
            && source.best().state().equals(PortState.ACTIVE)
        ? target
        : null;
  }

  /** Makes a change under the lock, and lets its consequences run their course. */
  synchronized void change(Runnable change) {
    change.run();
    settle();
  }

  /** Within a {@link #change}: alters something that may take this port's link up or down. */
  void alterLink(DevicePort jack, Runnable alteration) {
    boolean wasUp = jack.up();
    jack.countBitsSoFar();
    if (jack.peer != null) {
      jack.peer.countBitsSoFar();
    }
    alteration.run();
    if (jack.up() == wasUp) {
      return;
    }
    for (DevicePort end : List.of(jack, requireNonNull(jack.peer))) {
      end.currentCounters();
      end.activated = false;
      if (wasUp) {
        // An adapter counts for all its planes, and is down only with the last.
        DevicePort counting = end.device.hasPlanes ? end.endpoint() : end;
        counting.counters().add(Counter.LINK_DOWNED, end.best().up() ? 0 : 1);
        end.downReason = jack.disabled ? PortRegisters.BY_COMMAND : PortRegisters.CABLE_PULLED;
      }
      if (end.device.isSwitch()) {
        changedSwitches.add(end.endpoint());
      }
    }
  }

  private void settle() {
    indexLids();
    for (Manager manager : managers) {
      if (manager.serving()) {
        sweep(manager);
      }
    }
    findIslands();
    routing.reroute();
    tables.reroute();
    changedSwitches.forEach(
        each -> administrator.raise(each, Notices.of(Notices.LINK_CHANGE, each)));
    changedSwitches.clear();
    for (DevicePort endpoint : endpoints) {
      announceService(endpoint);
    }
  }

  private void indexLids() {
    Arrays.fill(byLid, 0, highestLid + 1, null);
    endpoints.stream().filter(endpoint -> endpoint.lid != 0).forEach(this::index);
  }

  /** 0 if no port has this GUID. */
  int lidOf(long portGuid) {
    DevicePort endpoint = byPortGuid.get(portGuid);
    if (endpoint != null && endpoint.portGuid == portGuid) {
      return endpoint.lid;
    }
    // A node may have taken another GUID since it was given its LID.
    return byPortGuid.values().stream()
        .filter(each -> each.portGuid == portGuid)
        .mapToInt(each -> each.lid)
        .findAny()
        .orElse(0);
  }

  private void index(DevicePort endpoint) {
    byPortGuid.put(endpoint.portGuid, endpoint);
    for (int lid = endpoint.lid;
        lid < endpoint.lid + (1 << endpoint.lmc) && lid <= Lid.LAST_UNICAST;
        lid++) {
      if (byLid[lid] == null) {
        byLid[lid] = endpoint;
        highestLid = Math.max(highestLid, lid);
      }
    }
  }

  /** Gives LIDs to what the manager reaches by directed route, and activates its links. */
  private void sweep(Manager manager) {
    clearIslands();
    int nextLid = 1;
    for (DevicePort endpoint : flood(manager.port, 1, false)) {
      if (endpoint.lid == 0) {
        nextLid = assignLid(endpoint, nextLid);
      }
      endpoint.smLid = manager.port.lid;
      for (DevicePort exit : endpoint.exits()) {
        DevicePort far = exit.linkedPeer();
        if (far != null
            && !exit.activated
            && !exit.stuckInInit
            && !far.stuckInInit
            && !far.device.silent) {
          exit.currentCounters();
          exit.activated = true;
        }
      }
    }
  }

  /** Takes the first free aligned block from {@code from} on, and says where to look next. */
  private int assignLid(DevicePort endpoint, int from) {
    int size = 1 << endpoint.lmc;
    for (int lid = (from + size - 1) & -size; lid + size - 1 <= Lid.LAST_UNICAST; lid += size) {
      if (Arrays.stream(byLid, lid, lid + size).allMatch(Objects::isNull)) {
        endpoint.lid = lid;
        index(endpoint);
        return lid + size;
      }
    }
    return Lid.LAST_UNICAST + 1;
  }

  private void clearIslands() {
    endpoints.forEach(endpoint -> endpoint.island = 0);
  }

  private void findIslands() {
    clearIslands();
    int islands = 0;
    for (DevicePort endpoint : endpoints) {
      if (endpoint.island == 0) {
        flood(endpoint, ++islands, true);
      }
    }
  }

  /** Marks and lists the endpoints around one. A silent node passes nothing on. */
  private static List<DevicePort> flood(DevicePort start, int island, boolean activeOnly) {
    List<DevicePort> reached = new ArrayList<>(List.of(start));
    start.island = island;
    for (int next = 0; next < reached.size() && !start.device.silent; next++) {
      for (DevicePort exit : reached.get(next).exits()) {
        DevicePort far = exit.linkedPeer();
        if (far != null
            && far.endpoint().island == 0
            && !far.device.silent
            && (exit.activated || !activeOnly)) {
          far.endpoint().island = island;
          reached.add(far.endpoint());
        }
      }
    }
    return reached;
  }

  private void announceService(DevicePort endpoint) {
    boolean inService = administrator.masterFor(endpoint) != null;
    if (inService == endpoint.inService) {
      return;
    }
    endpoint.inService = inService;
    int number = inService ? Notices.IN_SERVICE : Notices.OUT_OF_SERVICE;
    for (Manager manager : managers) {
      if (manager.serving() && !manager.subscriptions.isEmpty()) {
        administrator.forward(manager, Notices.fromManager(number, manager.port, endpoint));
      }
    }
  }
}
