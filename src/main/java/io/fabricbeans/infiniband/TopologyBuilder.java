package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes immutable topologies of a map, reusing every object that has not changed. */
final class TopologyBuilder {
  private final FabricMap map;
  private Topology last = Topology.EMPTY;

  TopologyBuilder(FabricMap map) {
    this.map = map;
  }

  /** The map as it stands, which must be settled. */
  Topology build() {
    List<Node> nodes = new ArrayList<>(map.nodes().size());
    boolean same = true;
    boolean rerouted = false;
    for (MappedNode known : map.nodes()) {
      if (!known.reached()) {
        continue;
      }
      Node before = last.node(known.guid);
      if (before != null && matches(before, known)) {
        nodes.add(before);
      } else {
        nodes.add(nodeOf(known, before));
        same = false;
        rerouted |= before != null && trunksDiffer(before, known);
      }
    }
    if (rerouted) {
      map.noteTrunksChanged();
    }
    Set<PortId> unresponsive = new HashSet<>();
    List<Topology.DuplicateGuid> duplicates = new ArrayList<>();
    map.ports(port -> port.unresponsive || port.duplicate != null)
        .forEach(port -> noteTrouble(port, unresponsive, duplicates));
    Set<PortId> keyless =
        unresponsive.stream()
            .filter(id -> requireNonNull(map.port(id)).keyless)
            .collect(Collectors.toSet());
    if (!same
        || !keyless.equals(last.keyless())
        || nodes.size() != last.nodes().size()
        || !unresponsive.equals(last.unresponsive())
        || !duplicates.equals(last.duplicates())) {
      Map<Guid, Node> byGuid = new LinkedHashMap<>();
      nodes.forEach(node -> byGuid.put(node.guid(), node));
      last = new Topology(byGuid, map.originPort(), unresponsive, keyless, duplicates);
    }
    return last;
  }

  private static void noteTrouble(
      MappedPort port, Set<PortId> unresponsive, List<Topology.DuplicateGuid> duplicates) {
    if (port.unresponsive) {
      unresponsive.add(port.id);
    }
    if (port.duplicate != null) {
      duplicates.add(new Topology.DuplicateGuid(port.duplicate, port.id));
    }
  }

  private static boolean matches(Node node, MappedNode known) {
    int count = 0;
    for (Endpoint endpoint : known.endpoints) {
      for (MappedPort port : endpoint.reached ? endpoint.ports : List.<MappedPort>of()) {
        if (!matches(node.port(port.id.number()), port)) {
          return false;
        }
        count++;
      }
    }
    return count == node.ports().size()
        && node.description().equals(known.description)
        && node.hardware().equals(known.hardware);
  }

  private static boolean matches(@Nullable Port port, MappedPort known) {
    return port != null
        && Objects.equals(port.link(), known.link)
        && Objects.equals(port.address(), known.endpoint.address)
        && Objects.equals(port.peer(), peerOf(known));
  }

  private static Node nodeOf(MappedNode known, @Nullable Node before) {
    List<Port> ports = new ArrayList<>();
    for (Endpoint endpoint : known.endpoints) {
      for (MappedPort port : endpoint.reached ? endpoint.ports : List.<MappedPort>of()) {
        Port old = before == null ? null : before.port(port.id.number());
        ports.add(
            old != null && matches(old, port)
                ? old
                : new Port(port.id, endpoint.address, port.link, peerOf(port)));
      }
    }
    return new Node(known.guid, known.description, known.hardware, ports);
  }

  /** Whether a switch has gained or lost a cable to another switch. */
  private boolean trunksDiffer(Node before, MappedNode now) {
    if (!before.isSwitch() || !now.isSwitch()) {
      return false;
    }
    for (MappedPort port : now.endpoints.get(0).ports) {
      Port old = before.port(port.id.number());
      PortId oldPeer = old == null ? null : old.peer();
      Node oldFar = oldPeer == null ? null : last.node(oldPeer.node());
      boolean trunk = port.joinsSwitches() || (oldFar != null && oldFar.isSwitch());
      if (trunk && !Objects.equals(oldPeer, peerOf(port))) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable PortId peerOf(MappedPort port) {
    return port.peer == null ? null : port.peer.id;
  }
}
