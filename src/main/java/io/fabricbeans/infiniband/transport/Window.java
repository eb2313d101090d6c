package io.fabricbeans.infiniband.transport;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A bound on requests in flight, shared in turn among the nodes that have room for one more. */
final class Window {
  private final PriorityQueue<NodeQueue> ready = new PriorityQueue<>();
  private final int size;
  private final int perNode;
  private int inFlight;
  private long tickets;

  Window(int size, int perNode) {
    this.size = size;
    this.perNode = perNode;
  }

  /** Puts a lane in line if it has work and its node has room. */
  void offer(NodeQueue lane) {
    if (!lane.inLine && !lane.isEmpty() && lane.target.inFlight < perNode) {
      lane.lineUp(tickets++);
      ready.add(lane);
    }
  }

  /** The next request that may go out, now counted as in flight; or null if none may. */
  @Nullable Request take() {
    while (inFlight < size && !ready.isEmpty()) {
      NodeQueue lane = ready.remove();
      lane.inLine = false;
      // The other window may have filled the node since the lane lined up.
      if (lane.target.inFlight < perNode) {
        Request request = lane.remove();
        inFlight++;
        lane.target.inFlight++;
        offer(lane);
        return request;
      }
    }
    return null;
  }

  boolean hasRoom() {
    return inFlight < size;
  }

  void release(Target target) {
    inFlight--;
    target.inFlight--;
  }
}
