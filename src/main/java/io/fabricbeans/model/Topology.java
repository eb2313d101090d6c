package io.fabricbeans.model;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that can be reached, and how they are cabled. A port's peer is always in the topology
 * and points back at it.
 *
 * @param origin the port that we look through, or null when we look from outside the fabric
 * @param unresponsive ports that show link, behind which nothing usable answered
 * @param keyless those of them behind which nothing was asked, for want of a key
 * @param duplicates places where a GUID that belongs to another node answered
 */
public record Topology(
    Map<Guid, Node> nodes,
    @Nullable PortId origin,
    Set<PortId> unresponsive,
    Set<PortId> keyless,
    List<DuplicateGuid> duplicates) {

  public static final Topology EMPTY = of(List.of(), null);

  /** A second node that claims {@code guid}, met behind the port {@code behind}. */
  public record DuplicateGuid(Guid guid, PortId behind) {}

  /** Keeps the order of {@code nodes}, and takes the map over: the caller must not change it. */
  public Topology {
    nodes = Collections.unmodifiableMap(nodes);
    unresponsive = Set.copyOf(unresponsive);
    keyless = Set.copyOf(keyless);
    duplicates = List.copyOf(duplicates);
  }

  /** A topology in which everything answered. */
  public static Topology of(Collection<Node> nodes, @Nullable PortId origin) {
    Map<Guid, Node> byGuid = new LinkedHashMap<>();
    nodes.forEach(node -> byGuid.put(node.guid(), node));
    return new Topology(byGuid, origin, Set.of(), Set.of(), List.of());
  }

  public @Nullable Node node(Guid guid) {
    return nodes.get(guid);
  }

  public @Nullable Port port(PortId id) {
    Node node = nodes.get(id.node());
    return node == null ? null : node.port(id.number());
  }

  public @Nullable Port peerOf(Port port) {
    return port.peer() == null ? null : port(port.peer());
  }

  /** The other end of the port's link; null if it has none, or cannot be reached. */
  public @Nullable PortId peerAt(PortId id) {
    Port port = port(id);
    return port == null ? null : port.peer();
  }

  /** Whether the port can be reached and has physical link, even to a node that does not answer. */
  public boolean isUp(PortId id) {
    Port port = port(id);
    return port != null && port.link().up();
  }

  public Stream<Port> ports() {
    return nodes.values().stream().flatMap(node -> node.ports().stream());
  }

  /** Both ends of each link to a switch's SHARP engine, which is inside the chip and no cable. */
  public Set<PortId> sharpPorts() {
    return nodes.values().stream()
        .filter(Node::isAggregationNode)
        .flatMap(node -> node.ports().stream())
        .flatMap(port -> Stream.concat(Stream.of(port.id()), Stream.ofNullable(port.peer())))
        .collect(Collectors.toSet());
  }

  /** Each cable once. */
  public Stream<Link> links() {
    return ports()
        .mapMulti(
            (port, links) -> {
              if (port.peer() != null && port.id().compareTo(port.peer()) < 0) {
                links.accept(new Link(port.id(), port.peer()));
              }
            });
  }

  public int count(NodeKind kind) {
    return (int) nodes.values().stream().filter(node -> node.kind() == kind).count();
  }
}
