package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/** A port, named by the GUID of its node and its number there. */
public record PortId(Guid node, int number) implements Comparable<PortId> {
  /** The node itself, wherever a port or a whole node may be meant. No cable has port 0. */
  public static PortId ofNode(Guid node) {
    return new PortId(node, 0);
  }

  /** Whether this stands for the node itself. */
  public boolean isNode() {
    return number == 0;
  }

  @Override
  public int compareTo(PortId other) {
    int byNode = node.compareTo(other.node);
    return byNode != 0 ? byNode : Integer.compare(number, other.number);
  }

  /** Written out, as is the hash: a record's own are slow until the optimizing compiler has run. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PortId port && port.number == number && port.node.equals(node);
  }

  @Override
  public int hashCode() {
    return 31 * node.hashCode() + number;
  }

  @Override
  public String toString() {
    return node + "[" + number + "]";
  }
}
