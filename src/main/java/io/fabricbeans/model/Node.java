package io.fabricbeans.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A switch, adapter or router.
 *
 * @param description untrusted text, as the node gave it, outer spaces included
 * @param ports in rising order: every external port of a switch, and the reached ports of any other
 *     node. Never empty.
 */
public record Node(Guid guid, String description, Hardware hardware, List<Port> ports) {
  public Node {
    ports = List.copyOf(ports);
    if (ports.isEmpty()) {
      throw new IllegalArgumentException("node " + guid + " has no ports");
    }
  }

  public NodeKind kind() {
    return hardware.kind();
  }

  public boolean isSwitch() {
    return kind() == NodeKind.SWITCH;
  }

  /** Whether this is the SHARP engine inside a switch, which shows as an adapter. */
  public boolean isAggregationNode() {
    return hardware.isAggregationNode(description);
  }

  /** A switch's own address; for another node, that of its first reached port. */
  public Address address() {
    return ports.get(0).address();
  }

  public @Nullable Port port(int number) {
    if (number >= 1 && number <= ports.size() && ports.get(number - 1).id().number() == number) {
      return ports.get(number - 1);
    }
    for (Port port : ports) {
      if (port.id().number() == number) {
        return port;
      }
    }
    return null;
  }
}
