package io.fabricbeans.snapshot;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Spelling;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a fabric consists of at one moment, as far as two moments are compared. A switch's SHARP
 * engine is no part of it.
 *
 * @param ends both ends of each link that is up
 */
public record Outline(Map<Guid, Device> devices, Map<PortId, End> ends) {
  /**
   * A node.
   *
   * @param shown its name as a target, with the GUID where the name alone would not do
   */
  public record Device(
      NodeKind kind, String name, String shown, @Nullable String host, @Nullable String firmware) {}

  /**
   * One end of a link.
   *
   * @param serialNumber of the cable or module in this port
   */
  public record End(PortId peer, @Nullable String rate, @Nullable String serialNumber) {}

  public static Outline of(Snapshot snapshot) {
    return of(snapshot.inventory(), snapshot.physical(), snapshot.topology().nodes().keySet());
  }

  /** Of those of the nodes that are present, with their own ends of their links. */
  public static Outline of(Inventory inventory, PhysicalTable physical, Set<Guid> nodes) {
    Topology topology = inventory.topology();
    Names names = inventory.names();
    Outline outline = new Outline(new HashMap<>(), new HashMap<>());
    for (Guid guid : nodes) {
      Node node = topology.node(guid);
      if (node == null || node.isAggregationNode()) {
        continue;
      }
      outline.devices.put(
          guid,
          new Device(
              node.kind(),
              Text.oneLine(names.name(guid)),
              names.show(guid),
              names.host(guid),
              physical.node(guid).device().firmwareVersion()));
      for (Port port : node.ports()) {
        PortId peer = port.peer();
        if (peer != null && !requireNonNull(topology.node(peer.node())).isAggregationNode()) {
          outline.ends.put(
              port.id(),
              new End(peer, rateOf(port.link()), physical.port(port.id()).serialNumber()));
        }
      }
    }
    return outline;
  }

  /** With the planes that are amiss, since one that leads elsewhere leaves the rate as it was. */
  private static @Nullable String rateOf(LinkStatus link) {
    LinkRate rate = link.rate();
    if (rate == null || !rate.known()) {
      return null;
    }
    String amiss =
        link
            .planesThat(
                plane ->
                    plane.condition() == Plane.Condition.ASTRAY
                        || link.poorPlanes().contains(plane))
            .stream()
            .map(Plane::describe)
            .collect(Collectors.joining(", "));
    return (amiss.isEmpty() ? rate.toString() : rate + " (" + amiss + ")").intern();
  }

  public Device device(Guid guid) {
    return requireNonNull(devices.get(guid));
  }

  /** Each link once, in order. */
  public Stream<Link> links() {
    return ends.entrySet().stream()
        .filter(end -> end.getKey().compareTo(end.getValue().peer()) < 0)
        .map(end -> new Link(end.getKey(), end.getValue().peer()))
        .sorted();
  }

  public @Nullable Link linkAt(PortId port) {
    End end = ends.get(port);
    return end == null ? null : new Link(port, end.peer());
  }

  public boolean isSwitch(PortId port) {
    return device(port.node()).kind() == NodeKind.SWITCH;
  }

  public String show(Link link) {
    return new Spelling(guid -> isSwitch(PortId.ofNode(guid)), guid -> device(guid).shown())
        .show(link);
  }
}
