package io.fabricbeans.model;

import java.util.stream.Stream;

/** A cable. The lower port comes first, so both ends name the same link. */
public record Link(PortId first, PortId second) implements Comparable<Link> {
  public Link {
    if (first.compareTo(second) > 0) {
      PortId lower = second;
      second = first;
      first = lower;
    }
  }

  public Stream<PortId> ends() {
    return Stream.of(first, second);
  }

  public PortId otherEnd(PortId end) {
    return first.equals(end) ? second : first;
  }

  /** Whether one of its ends is a port of this node. */
  public boolean touches(Guid node) {
    return first.node().equals(node) || second.node().equals(node);
  }

  @Override
  public int compareTo(Link other) {
    int byFirst = first.compareTo(other.first);
    return byFirst != 0 ? byFirst : second.compareTo(other.second);
  }
}
