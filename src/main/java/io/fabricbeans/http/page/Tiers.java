package io.fabricbeans.http.page;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out from the cabling alone which switches are leaves, spines and cores, and their pods. */
final class Tiers {
  private static final int UNPLACED = -1;

  /**
   * Where a switch belongs.
   *
   * @param tier 0 for a leaf, else the number of hops to the nearest leaf
   * @param group shared by the switches that the cables between this tier and the one below hold
   *     together: a pod's leaves and spines, or a plane of cores. It is its first member's number.
   */
  record Position(int tier, int group) {}

  private final int[] hosts;
  private final int[] tier;
  private final List<Set<Integer>> neighbours;

  /** Switches are known by their numbers, from 0. */
  Tiers(int switches) {
    hosts = new int[switches];
    tier = new int[switches];
    neighbours = Stream.<Set<Integer>>generate(HashSet::new).limit(switches).toList();
  }

  void setHosts(int number, int count) {
    hosts[number] = count;
  }

  void connect(int first, int second) {
    if (first != second) {
      neighbours.get(first).add(second);
      neighbours.get(second).add(first);
    }
  }

  List<Position> positions() {
    Arrays.setAll(tier, number -> hosts[number] > 0 && !spineWithHosts(number) ? 0 : UNPLACED);
    all().filter(this::emptyLeaf).boxed().toList().forEach(number -> tier[number] = 0);
    climb();
    Map<Integer, int[]> groupsBelow = new HashMap<>();
    return all()
        .mapToObj(
            number -> {
              int upper = Math.max(1, tier[number]);
              return new Position(
                  tier[number], groupsBelow.computeIfAbsent(upper, this::groups)[number]);
            })
        .toList();
  }

  /** Storage and management hosts often hang off a spine. */
  private boolean spineWithHosts(int number) {
    return neighbours.get(number).stream().filter(other -> hosts[other] > 2 * hosts[number]).count()
        > 1;
  }

  /**
   * A leaf that awaits its hosts is a dead end or has the spines of another leaf. No core is so.
   */
  private boolean emptyLeaf(int number) {
    Set<Integer> own = neighbours.get(number);
    return tier[number] == UNPLACED
        && own.stream().noneMatch(other -> tier[other] == 0)
        && (own.size() == 1
            || own.stream()
                .limit(1)
                .flatMap(spine -> neighbours.get(spine).stream())
                .anyMatch(other -> tier[other] == 0 && neighbours.get(other).containsAll(own)));
  }

  private void climb() {
    Deque<Integer> queue =
        new ArrayDeque<>(all().filter(number -> tier[number] == 0).boxed().toList());
    while (!queue.isEmpty()) {
      int lower = queue.remove();
      for (int other : neighbours.get(lower)) {
        if (tier[other] == UNPLACED) {
          tier[other] = tier[lower] + 1;
          queue.add(other);
        }
      }
    }
    // Switches from which no host can be reached have nothing to stand above.
    Arrays.setAll(tier, number -> Math.max(0, tier[number]));
  }

  /** The groups of the tier {@code upper} and the one below it. */
  private int[] groups(int upper) {
    int[] group = new int[tier.length];
    Arrays.fill(group, UNPLACED);
    IntPredicate free =
        number -> group[number] == UNPLACED && (tier[number] == upper || tier[number] == upper - 1);
    for (int first = 0; first < group.length; first++) {
      Deque<Integer> queue = new ArrayDeque<>(List.of(first));
      while (!queue.isEmpty()) {
        int member = queue.remove();
        if (free.test(member)) {
          group[member] = first;
          queue.addAll(neighbours.get(member));
        }
      }
    }
    return group;
  }

  private IntStream all() {
    return IntStream.range(0, tier.length);
  }
}
