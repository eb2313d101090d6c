package io.fabricbeans.monitor.operations;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.graph.Cuts;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether a link may be switched off. */
public final class DisableGuard {
  private DisableGuard() {}

  /** The port itself on a switch; for an adapter, the switch port that faces it. */
  public static PortId switchPortOf(Inventory inventory, PortId port) throws RefusedException {
    Link link = inventory.linkAt(port);
    return Stream.concat(Stream.of(port), link == null ? Stream.empty() : link.ends())
        .filter(end -> inventory.isSwitch(end.node()))
        .findFirst()
        .filter(end -> inventory.topology().port(end) != null)
        .orElseThrow(() -> new RefusedException("no switch that can be reached has this cable"));
  }

  /**
   * Refuses if the port is protected, or its loss would cut off a switch, one of our own ports or a
   * subnet manager.
   */
  public static void requireHarmless(
      Snapshot snapshot, PortId switchPort, Selection protectedPorts, Set<Guid> ownPortGuids)
      throws RefusedException {
    Topology topology = snapshot.topology();
    Port port = requireNonNull(topology.port(switchPort));
    Port peer = topology.peerOf(port);
    if (protectedPorts.covers(switchPort) || (peer != null && protectedPorts.covers(peer.id()))) {
      throw new RefusedException("the port is protected");
    }
    if (peer == null) {
      if (port.link().up()) {
        throw new RefusedException("what lies behind the port is not known");
      }
    } else if (snapshot.inventory().isSwitch(peer.id().node())) {
      if (Cuts.isBridge(topology, new Link(switchPort, peer.id()))) {
        throw new RefusedException(
            "it would cut off a switch: there is no other way between its two ends");
      }
    } else if (peer.id().equals(topology.origin())
        || ownPortGuids.contains(peer.address().portGuid())) {
      throw new RefusedException("it would cut off our own port");
    } else if (peer.address().subnetManager()
        || snapshot.managers().working().containsKey(peer.address().portGuid())) {
      throw new RefusedException("it would cut off a subnet manager");
    }
  }

  /** Refuses if either switch would keep fewer than half of its baseline's links to switches. */
  public static void requireHalfLeft(Inventory inventory, PortId switchPort)
      throws RefusedException {
    Link link = inventory.linkAt(switchPort);
    if (link == null || !inventory.betweenSwitches(link)) {
      return;
    }
    for (PortId end : link.ends().toList()) {
      long planned =
          inventory.baseline().farEnds(end.node()).stream()
              .filter(far -> inventory.isSwitch(far.node()))
              .count();
      long left =
          Cuts.switchLinks(inventory.topology(), end.node()).stream()
              .filter(port -> !port.id().equals(end))
              .count();
      if (left * 2 < planned) {
        throw new RefusedException(
            inventory.names().show(end.node())
                + " would keep fewer than half of its links to other switches");
      }
    }
  }
}
