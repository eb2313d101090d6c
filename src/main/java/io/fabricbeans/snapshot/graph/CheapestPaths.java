package io.fabricbeans.snapshot.graph;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.model.Topology;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Switch costs worked out from a topology, a row at a time. Only Active links carry a path. */
public final class CheapestPaths implements SwitchCosts {
  /** Over a link's data rate in Gb/s, this gives whole numbers: 96 for 4X EDR, 12 for 4X XDR. */
  private static final double COST_OF_ONE_GBPS = 9600;

  private record Step(Guid node, int cost) {}

  private final Topology topology;

  public CheapestPaths(Topology topology) {
    this.topology = topology;
  }

  @Override
  public Map<Guid, Integer> from(Guid source) {
    Map<Guid, Integer> best = new HashMap<>();
    Queue<Step> frontier = new PriorityQueue<>(Comparator.comparingInt(Step::cost));
    if (topology.node(source) != null) {
      best.put(source, 0);
      frontier.add(new Step(source, 0));
    }
    for (Step step = frontier.poll(); step != null; step = frontier.poll()) {
      if (step.cost() > best.getOrDefault(step.node(), 0)) {
        continue;
      }
      for (Port port : requireNonNull(topology.node(step.node())).ports()) {
        Node next = port.peer() == null ? null : topology.node(port.peer().node());
        LinkRate rate = port.link().rate();
        if (next == null || !next.isSwitch() || rate == null || !port.link().active()) {
          continue;
        }
        int cost = step.cost() + cost(rate);
        if (cost < best.getOrDefault(next.guid(), Integer.MAX_VALUE)) {
          best.put(next.guid(), cost);
          frontier.add(new Step(next.guid(), cost));
        }
      }
    }
    return best;
  }

  /** A rate that we do not know is newer than any that we do, so it costs the least. */
  private static int cost(LinkRate rate) {
    return rate.known() ? (int) Math.round(COST_OF_ONE_GBPS / rate.dataGbps()) : 1;
  }
}
