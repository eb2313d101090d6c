package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a fabric that a target names: everything, whole nodes, or single ports. */
public record Selection(boolean all, Set<Guid> nodes, Set<PortId> ports) {
  public static final Selection ALL = new Selection(true, Set.of(), Set.of());

  public Selection {
    nodes = Set.copyOf(nodes);
    ports = Set.copyOf(ports);
  }

  public static Selection ofNodes(Collection<Guid> nodes) {
    return new Selection(false, Set.copyOf(nodes), Set.of());
  }

  public static Selection ofPorts(Collection<PortId> ports) {
    return new Selection(false, Set.of(), Set.copyOf(ports));
  }

  public boolean covers(PortId port) {
    return all || nodes.contains(port.node()) || ports.contains(port);
  }

  /** The same places, with each node that is a key of {@code heirs} exchanged for its value. */
  public Selection handedOverTo(Map<Guid, Guid> heirs) {
    return new Selection(
        all,
        nodes.stream().map(node -> heirs.getOrDefault(node, node)).collect(Collectors.toSet()),
        ports.stream()
            .map(port -> new PortId(heirs.getOrDefault(port.node(), port.node()), port.number()))
            .collect(Collectors.toSet()));
  }

  /** Its ports, and its nodes as port 0. Empty if it is everything. */
  public Set<PortId> places() {
    return Stream.concat(nodes.stream().map(PortId::ofNode), ports.stream())
        .collect(Collectors.toSet());
  }

  /** Whether all that {@code other} selects is selected here too. */
  public boolean includes(Selection other) {
    return all
        || (!other.all
            && nodes.containsAll(other.nodes)
            && other.ports.stream().allMatch(this::covers));
  }
}
