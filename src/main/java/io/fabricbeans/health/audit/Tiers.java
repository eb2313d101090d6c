package io.fabricbeans.health.audit;

import io.fabricbeans.runtime.DisjointSets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out from the cabling which switches are leaves, spines and cores, and their pods. */
final class Tiers {
  private static final int UNPLACED = -1;

  private final int[] hosts;
  private final int[] tier;
  private final BitSet spineBlades = new BitSet();
  private final List<Tally<Integer>> cables;

  /** Switches are known by their numbers, from 0. */
  Tiers(int switches) {
    hosts = new int[switches];
    tier = new int[switches];
    cables = Stream.generate(Tally<Integer>::new).limit(switches).toList();
  }

  void setHosts(int number, int count) {
    hosts[number] = count;
  }

  /** By its cables alone, a director's spine blade can look like a leaf that has no hosts yet. */
  void setSpineBlade(int number) {
    spineBlades.set(number);
  }

  /** Once for each cable. */
  void connect(int first, int second) {
    if (first != second) {
      cables.get(first).add(second, 1);
      cables.get(second).add(first, 1);
    }
  }

  List<Shape.Position> positions() {
    findLeaves();
    DisjointSets below = new DisjointSets(tier.length);
    for (int lower = 0; climb(lower, below); lower++) {
      join(below, lower + 1);
    }
    // A switch from which no host can be reached counts as a leaf.
    Arrays.setAll(tier, number -> Math.max(0, tier[number]));
    Map<Integer, DisjointSets> layers = new HashMap<>();
    IntFunction<DisjointSets> layer =
        upper ->
            layers.computeIfAbsent(upper, unused -> join(new DisjointSets(tier.length), upper));
    return all()
        .map(
            number ->
                new Shape.Position(
                    tier[number],
                    layer.apply(Math.max(1, tier[number])).of(number),
                    layer.apply(tier[number] + 1).of(number)))
        .toList();
  }

  /** A switch with hosts is a leaf, but management hosts often hang off a spine or a core. */
  private void findLeaves() {
    int[] counts = IntStream.of(hosts).filter(count -> count > 0).sorted().toArray();
    int usual = counts.length == 0 ? 0 : counts[counts.length / 2];
    List<Integer> withHosts =
        all().filter(number -> hosts[number] > 0 && !spineWithHosts(number)).toList();
    Arrays.fill(tier, UNPLACED);
    List<Integer> full = withHosts.stream().filter(number -> 2 * hosts[number] >= usual).toList();
    full.forEach(number -> tier[number] = 0);
    neighbours(0).forEach(number -> tier[number] = 1);
    DisjointSets pods = join(new DisjointSets(tier.length), 1);
    List<Integer> leaves =
        withHosts.stream().filter(number -> tier[number] == 0 || !spans(number, 1, pods)).toList();
    Arrays.fill(tier, UNPLACED);
    leaves.forEach(number -> tier[number] = 0);
  }

  private boolean spineWithHosts(int number) {
    return peers(number).filter(other -> hosts[other] > 2 * hosts[number]).count() > 1;
  }

  /** Places the switches of the tier above {@code lower}, and returns whether there are any. */
  private boolean climb(int lower, DisjointSets below) {
    Set<Integer> reached = neighbours(lower);
    // One stray cable from a leaf does not make a core a spine.
    List<Integer> next =
        reached.stream()
            .filter(
                number ->
                    count(number, other -> tier[other] == lower)
                        >= count(number, reached::contains))
            .toList();
    List<Integer> hanging =
        next.stream()
            .filter(
                number ->
                    lower > 0
                        && !spineBlades.get(number)
                        && !spans(number, lower, below)
                        && (lower > 1
                            || count(
                                    number,
                                    other -> tier[other] == UNPLACED && !reached.contains(other))
                                == 0))
            .toList();
    (next.isEmpty() ? reached : next).forEach(number -> tier[number] = lower + 1);
    descend(hanging, lower - 1);
    return !reached.isEmpty();
  }

  /**
   * A switch that joins no two groups belongs to a lower tier and not a higher one: it is a leaf,
   * or part of a pod, that has no hosts yet.
   */
  private void descend(List<Integer> hanging, int level) {
    hanging.forEach(number -> tier[number] = level);
    List<Integer> behind =
        hanging.stream()
            .flatMap(this::peers)
            .filter(other -> tier[other] == UNPLACED)
            .distinct()
            .toList();
    if (!behind.isEmpty() && level > 0) {
      descend(behind, level - 1);
    }
  }

  /** Whether its cables to a tier are spread over several groups, a stray one aside. */
  private boolean spans(int number, int level, DisjointSets groups) {
    Tally<Integer> reached = new Tally<>();
    peers(number)
        .filter(other -> tier[other] == level)
        .forEach(other -> reached.add(groups.of(other), cables.get(number).count(other)));
    return reached.values().size() > 1
        && 4 * reached.count(reached.commonest()) <= 3 * reached.total();
  }

  /**
   * Joins into groups the switches that the cables between a tier and the one below hold together.
   * A cable counts only if its lower switch shares two upper switches with another lower one, so
   * that one cable into the wrong pod merges nothing.
   */
  private DisjointSets join(DisjointSets groups, int upper) {
    boolean[] joined = new boolean[tier.length];
    int[][] across =
        all()
            .map(
                number ->
                    peersIn(number, tier[number] == upper ? upper - 1 : upper).stream()
                        .mapToInt(Integer::intValue)
                        .toArray())
            .toArray(int[][]::new);
    int[] shared = new int[tier.length];
    for (int lower : all().filter(number -> tier[number] == upper - 1).toList()) {
      tally(across, lower, shared, 1);
      for (int each : across[lower]) {
        if (IntStream.of(across[each]).anyMatch(other -> other != lower && shared[other] > 1)) {
          groups.join(lower, each);
          joined[lower] = true;
          joined[each] = true;
        }
      }
      tally(across, lower, shared, -1);
    }
    all()
        .filter(number -> !joined[number] && (tier[number] == upper || tier[number] == upper - 1))
        .forEach(
            number ->
                peers(number)
                    .filter(
                        other ->
                            tier[other] == 2 * upper - 1 - tier[number]
                                || (tier[number] == 0
                                    && tier[other] == 0
                                    && peersIn(number, 1).isEmpty()))
                    .max(Comparator.comparingInt(cables.get(number)::count))
                    .ifPresent(other -> groups.join(number, other)));
    return groups;
  }

  /** Counts, for each switch beside this one, the switches above that both have. */
  private static void tally(int[][] across, int lower, int[] shared, int step) {
    for (int each : across[lower]) {
      for (int other : across[each]) {
        shared[other] += step;
      }
    }
  }

  /** The switches next to a tier that have no place yet. */
  private Set<Integer> neighbours(int level) {
    return all()
        .filter(number -> tier[number] == level)
        .flatMap(this::peers)
        .filter(other -> tier[other] == UNPLACED)
        .collect(Collectors.toSet());
  }

  private int count(int number, Predicate<Integer> far) {
    return peers(number).filter(far).mapToInt(cables.get(number)::count).sum();
  }

  private List<Integer> peersIn(int number, int level) {
    return peers(number).filter(other -> tier[other] == level).toList();
  }

  private Stream<Integer> peers(int number) {
    return cables.get(number).values().stream();
  }

  private Stream<Integer> all() {
    return IntStream.range(0, tier.length).boxed();
  }
}
