package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways with the fewest hops between switches, over all cables that are there or should be. */
final class ShortestPaths {
  private final Map<Guid, Integer> numbers = new HashMap<>();
  private final List<List<PortId>> exits = new ArrayList<>();

  /** For each switch and each of its exits, the switch at the far end. */
  private final int[][] neighbours;

  ShortestPaths(Inventory inventory) {
    for (Guid guid : inventory.baseline().nodes().keySet()) {
      if (inventory.isSwitch(guid)) {
        numbers.put(guid, exits.size());
        exits.add(
            inventory.portsOf(guid).stream()
                .filter(
                    port ->
                        inventory.farEnd(port) != null && inventory.isSwitch(far(inventory, port)))
                .toList());
      }
    }
    neighbours =
        exits.stream()
            .map(
                ports ->
                    ports.stream()
                        .mapToInt(port -> requireNonNull(numbers.get(far(inventory, port))))
                        .toArray())
            .toArray(int[][]::new);
  }

  private static Guid far(Inventory inventory, PortId port) {
    return requireNonNull(inventory.farEnd(port)).node();
  }

  /** The ports that lie on any such way from one of these switches to another. */
  List<PortId> between(Set<Guid> switches) {
    int[] ends =
        switches.stream()
            .flatMap(guid -> Stream.ofNullable(numbers.get(guid)))
            .mapToInt(n -> n)
            .toArray();
    boolean[][] used =
        Stream.of(neighbours).map(each -> new boolean[each.length]).toArray(boolean[][]::new);
    for (int start : ends) {
      mark(start, ends, used);
    }
    return IntStream.range(0, used.length)
        .boxed()
        .flatMap(
            at ->
                IntStream.range(0, used[at].length)
                    .filter(exit -> used[at][exit])
                    .mapToObj(exits.get(at)::get))
        .toList();
  }

  /** Goes outwards from the start, and then from the ends back along each step that gets nearer. */
  private void mark(int start, int[] ends, boolean[][] used) {
    int[] rank = new int[neighbours.length];
    int[] order = new int[neighbours.length];
    int reached = 1;
    rank[start] = 1;
    order[0] = start;
    for (int n = 0; n < reached; n++) {
      for (int far : neighbours[order[n]]) {
        if (rank[far] == 0) {
          rank[far] = rank[order[n]] + 1;
          order[reached++] = far;
        }
      }
    }
    boolean[] onTheWay = new boolean[neighbours.length];
    IntStream.of(ends).forEach(end -> onTheWay[end] = true);
    for (int n = reached - 1; n > 0; n--) {
      int at = order[n];
      for (int exit = 0; onTheWay[at] && exit < neighbours[at].length; exit++) {
        if (rank[neighbours[at][exit]] == rank[at] - 1) {
          used[at][exit] = true;
          onTheWay[neighbours[at][exit]] = true;
        }
      }
    }
  }
}
