package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the two ends of each cable of a topology file, and refuses ends that disagree. */
final class CableJoiner {
  private static final LinkRate DEFAULT_RATE = new LinkRate(Width.X4, Speed.SDR);
  private static final LinkStatus NO_CABLE = LinkStatus.down(PhysicalState.POLLING);

  private final Map<String, NodeEntry> entries;
  private final Map<LinkRate, LinkStatus> statuses = new HashMap<>();

  CableJoiner(Map<String, NodeEntry> entries) {
    this.entries = entries;
  }

  Topology toTopology(@Nullable Guid originPort) throws FormatException {
    for (NodeEntry entry : entries.values()) {
      for (CableEntry cable : List.copyOf(entry.cables().values())) {
        join(entry, cable);
      }
    }
    List<Node> nodes = entries.values().stream().map(this::node).toList();
    PortId origin =
        nodes.stream()
            .filter(node -> !node.isSwitch())
            .flatMap(node -> node.ports().stream())
            .filter(port -> port.address().portGuid().equals(originPort))
            .map(Port::id)
            .findFirst()
            .orElse(null);
    return Topology.of(nodes, origin);
  }

  /** A plan may list a cable at one end only; if it lists both, they must name each other. */
  private void join(NodeEntry entry, CableEntry cable) throws FormatException {
    Line line = cable.line();
    NodeEntry peer = entries.get(cable.peerId());
    if (peer == null) {
      throw line.error("the cable leads to \"" + cable.peerId() + "\", which the file lacks");
    }
    int near = cable.near().port();
    int far = cable.far().port();
    if (far > peer.hardware().portCount()) {
      throw line.error("\"" + peer.id() + "\" has no port " + far);
    }
    if (peer.id().equals(entry.id()) && far == near) {
      throw line.error(entry.nameOf(near) + " is cabled to itself");
    }
    CableEntry back = peer.cables().computeIfAbsent(far, port -> cable.reversed(entry.id()));
    if (!back.peerId().equals(entry.id()) || back.far().port() != near) {
      throw line.error(
          "%s leads to %s, but line %s joins that port to \"%s\"[%s]"
              .formatted(
                  entry.nameOf(near),
                  peer.nameOf(far),
                  back.line().number(),
                  back.peerId(),
                  back.far().port()));
    }
  }

  private Node node(NodeEntry entry) {
    Stream<Integer> numbers =
        entry.isSwitch()
            ? IntStream.rangeClosed(1, entry.hardware().portCount()).boxed()
            : entry.cables().isEmpty() ? Stream.of(1) : entry.cables().keySet().stream();
    List<Port> ports = numbers.map(number -> port(entry, number)).toList();
    return new Node(entry.guid(), entry.description(), entry.hardware(), ports);
  }

  private Port port(NodeEntry entry, int number) {
    PortId id = new PortId(entry.guid(), number);
    CableEntry cable = entry.cables().get(number);
    if (cable == null) {
      return new Port(
          id, address(entry, new CableEntry.End(number, null, null, 0)), NO_CABLE, null);
    }
    NodeEntry peer = requireNonNull(entries.get(cable.peerId()));
    LinkRate rate = cable.rate();
    if (rate == null) {
      rate = requireNonNull(peer.cables().get(cable.far().port())).rate();
    }
    return new Port(
        id,
        address(entry, cable.near()),
        statuses.computeIfAbsent(rate == null ? DEFAULT_RATE : rate, CableJoiner::activeAt),
        new PortId(peer.guid(), cable.far().port()));
  }

  private static Address address(NodeEntry entry, CableEntry.End end) {
    if (entry.isSwitch()) {
      return entry.address();
    }
    Guid portGuid =
        end.portGuid() != null ? end.portGuid() : new Guid(entry.guid().value() + end.port());
    return new Address(portGuid, end.lid(), end.lmc(), false);
  }

  private static LinkStatus activeAt(LinkRate rate) {
    LinkModes modes = new LinkModes(Set.of(rate.width()), Set.of(rate.speed()));
    return new LinkStatus(PortState.ACTIVE, PhysicalState.LINK_UP, rate, modes, modes);
  }
}
