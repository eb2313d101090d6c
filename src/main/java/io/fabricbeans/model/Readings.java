package io.fabricbeans.model;

import java.util.Map;

/**
 * What one reading of the physical layer gave. A node or port that told nothing is absent.
 *
 * @param mads how many requests it took
 */
public record Readings(Map<Guid, NodeReading> nodes, Map<PortId, PortReading> ports, long mads) {
  public static final Readings NONE = new Readings(Map.of(), Map.of(), 0);

  public Readings {
    nodes = Map.copyOf(nodes);
    ports = Map.copyOf(ports);
  }

  public boolean isEmpty() {
    return nodes.isEmpty() && ports.isEmpty();
  }
}
