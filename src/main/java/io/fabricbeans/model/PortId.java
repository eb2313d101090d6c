package io.fabricbeans.model;

/** A port, named by the GUID of its node and its number there. */
public record PortId(Guid node, int number) implements Comparable<PortId> {
  @Override
  public int compareTo(PortId other) {
    int byNode = node.compareTo(other.node);
    return byNode != 0 ? byNode : Integer.compare(number, other.number);
  }

  @Override
  public String toString() {
    return node + "[" + number + "]";
  }
}
