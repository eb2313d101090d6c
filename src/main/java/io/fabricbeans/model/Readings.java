package io.fabricbeans.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one reading of the physical layer gave. A node or port that told nothing is absent.
 *
 * @param mads how many requests it took
 * @param reached the nodes that were themselves asked and were there, whatever else they told
 */
public record Readings(
    Map<Guid, NodeReading> nodes, Map<PortId, PortReading> ports, long mads, Set<Guid> reached) {
  public static final Readings NONE = new Readings(Map.of(), Map.of(), 0, Set.of());

  public Readings {
    nodes = Map.copyOf(nodes);
    ports = Map.copyOf(ports);
    reached = Set.copyOf(reached);
  }

  /** Where both have read a node or port, the later reading stands. */
  public Readings plus(Readings later) {
    Map<Guid, NodeReading> allNodes = new HashMap<>(nodes);
    allNodes.putAll(later.nodes);
    Map<PortId, PortReading> allPorts = new HashMap<>(ports);
    allPorts.putAll(later.ports);
    Set<Guid> allReached = new HashSet<>(reached);
    allReached.addAll(later.reached);
    return new Readings(allNodes, allPorts, mads + later.mads, allReached);
  }

  public @Nullable String firmwareOf(Guid node) {
    NodeReading reading = nodes.get(node);
    return reading == null ? null : reading.firmwareVersion();
  }

  public boolean isEmpty() {
    return nodes.isEmpty() && ports.isEmpty();
  }
}
