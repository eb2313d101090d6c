package io.fabricbeans.sources.omnipath.sim;

import io.fabricbeans.model.Node;
import io.fabricbeans.sources.omnipath.records.CostRecord;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out the cheapest paths between switches, as the manager does, and writes them as records.
 */
final class CostTable {
  private static final int COST_OF_ONE_LANE = 48;

  /** A switch, by its place in {@link #lids}, and the cost of getting there. */
  private record Step(int to, int cost) {}

  private final List<Integer> lids;
  private final List<List<Step>> links = new ArrayList<>();

  /** The caller holds the fabric's lock. */
  CostTable(SimulatedFabric fabric) {
    SortedMap<Integer, Node> switches = new TreeMap<>();
    fabric.nodes().stream()
        .filter(Node::isSwitch)
        .forEach(node -> switches.put(fabric.lid(node.ports().get(0)), node));
    lids = List.copyOf(switches.keySet());
    for (Node node : switches.values()) {
      links.add(
          fabric.linked(node).stream()
              .map(
                  port ->
                      new Step(
                          Collections.binarySearch(lids, fabric.lid(fabric.peerOf(port))),
                          COST_OF_ONE_LANE / fabric.condition(port.id()).trained.lanes()))
              .filter(step -> step.to() >= 0)
              .distinct()
              .toList());
    }
  }

  /** Unless whole rows are wanted, one has only the switches of lower LID, and may be empty. */
  Stream<Struct> records(boolean wholeRows) {
    return IntStream.range(0, lids.size())
        .boxed()
        .flatMap(from -> row(from, wholeRows ? lids.size() : from));
  }

  private Stream<Struct> row(int from, int length) {
    int[] costs = costsFrom(from);
    List<Struct> records = new ArrayList<>();
    for (int first = 0; first == 0 || first < length; first += CostRecord.ENTRIES) {
      Struct written = ManagerTable.COSTS.blank().set(CostRecord.FROM_LID, lids.get(from));
      List<Struct> entries = CostRecord.entries(written);
      for (int to = first; to < Math.min(length, first + CostRecord.ENTRIES); to++) {
        entries
            .get(to - first)
            .set(CostRecord.TO_LID, lids.get(to))
            .set(CostRecord.COST, costs[to]);
      }
      records.add(written);
    }
    return records.stream();
  }

  private int[] costsFrom(int from) {
    int[] costs = new int[lids.size()];
    Arrays.fill(costs, CostRecord.UNREACHABLE);
    costs[from] = 0;
    Queue<Integer> improved = new ArrayDeque<>(List.of(from));
    for (Integer at = improved.poll(); at != null; at = improved.poll()) {
      for (Step link : links.get(at)) {
        if (costs[at] + link.cost() < costs[link.to()]) {
          costs[link.to()] = costs[at] + link.cost();
          improved.add(link.to());
        }
      }
    }
    return costs;
  }
}
