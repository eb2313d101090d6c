package io.fabricbeans.infiniband.transport;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The requests of one window that wait for one node, oldest first. */
final class NodeQueue implements Comparable<NodeQueue> {
  final Target target;
  boolean inLine;

  // Linked through the requests, since a full subnet has 100,000 lanes that are mostly empty.
  private @Nullable Request first;
  private @Nullable Request last;
  private int rank;
  private long ticket;

  NodeQueue(Target target) {
    this.target = target;
  }

  void add(Request request) {
    if (last == null) {
      first = request;
    } else {
      last.next = request;
    }
    last = request;
  }

  boolean isEmpty() {
    return first == null;
  }

  Request remove() {
    Request request = requireNonNull(first);
    first = request.next;
    request.next = null;
    if (first == null) {
      last = null;
    }
    return request;
  }

  /** Fixes the lane's place among those that are ready: by rank, then by arrival. */
  void lineUp(long newTicket) {
    rank = requireNonNull(first).rank;
    ticket = newTicket;
    inLine = true;
  }

  @Override
  public int compareTo(NodeQueue other) {
    return rank != other.rank
        ? Integer.compare(rank, other.rank)
        : Long.compare(ticket, other.ticket);
  }
}
