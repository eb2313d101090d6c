package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.Turn;
import io.fabricbeans.runtime.DisjointSets;
import io.fabricbeans.snapshot.routing.SwitchGraph.End;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds cycles among the ports that routes use in succession, and checks them against the known
 * service levels and virtual lanes. Those are costly to read, so at first only enough are asked for
 * to prove one cycle. Only if that fails are all asked for that could make a cycle. The first
 * adapter of a switch stands for the others as a source.
 */
final class CreditLoops {
  /** The most service levels that are asked for, to clear one tangle. */
  private static final int MOST_PATHS = 50_000;

  private static final int LANES = 16;

  /** A path enters a switch, leaves it, and leaves the next switch by {@code onward}. */
  private record Wait(LidPair path, int in, int out, int onward) {}

  /** What is yet to be read. */
  private record Wanted(Set<LidPair> paths, Set<Turn> turns) {
    Wanted() {
      this(new HashSet<>(), new HashSet<>());
    }

    boolean isEmpty() {
      return paths.isEmpty() && turns.isEmpty();
    }
  }

  private final SwitchGraph graph;
  private final RoutingTables tables;
  private final Cycles ofPorts;

  /** Cycles that share switches, as the two directions of a ring do, have one cause. */
  private final DisjointSets tangles;

  private final Map<Integer, End> sources = new TreeMap<>();
  private final Map<Integer, End> destinations = new TreeMap<>();
  private final List<CreditLoop> loops = new ArrayList<>();
  private final Set<TableQuery.Entry> suspects = new HashSet<>();
  private final Wanted questions = new Wanted();

  CreditLoops(SwitchGraph graph, Cycles ofPorts, RoutingTables tables) {
    this.graph = graph;
    this.tables = tables;
    this.ofPorts = ofPorts;
    tangles = new DisjointSets(graph.size());
    ofPorts.vertices().forEach(port -> tangles.join(graph.owner(port), graph.behind(port)));
    Map<Integer, Integer> firstPorts = new TreeMap<>();
    ofPorts.vertices().forEach(port -> firstPorts.putIfAbsent(tangleOf(port), port));
    if (!firstPorts.isEmpty()) {
      findEnds();
      Map<Integer, CreditLoop> proven = prove();
      firstPorts.forEach((tangle, port) -> judge(ofPorts.through(port), proven.get(tangle)));
    }
  }

  /** The same cycles, held against the lanes and service levels of these tables. */
  CreditLoops against(RoutingTables withLanes) {
    return new CreditLoops(graph, ofPorts, withLanes);
  }

  private int tangleOf(int port) {
    return tangles.of(graph.owner(port));
  }

  private void findEnds() {
    for (int at = 0; at < graph.size(); at++) {
      graph.ends(at).stream().limit(1).forEach(end -> sources.put(end.lid(), end));
      for (End end : graph.ends(at)) {
        IntStream.range(0, end.lids()).forEach(more -> destinations.put(end.lid() + more, end));
      }
    }
  }

  /** A cycle of lanes for each tangle in which the paths that are known make one. */
  private Map<Integer, CreditLoop> prove() {
    Map<Integer, Set<Integer>> successors = new HashMap<>();
    tables
        .serviceLevels()
        .forEach(
            (path, level) -> {
              for (Wait wait : level < 0 ? List.<Wait>of() : waitsOf(path)) {
                int here = lane(wait.in, wait.out, level);
                int there = lane(graph.far(wait.out), wait.onward, level);
                if (here != LaneMap.DROP && there != LaneMap.DROP) {
                  successors
                      .computeIfAbsent(wait.out * LANES + here, unused -> new TreeSet<>())
                      .add(wait.onward * LANES + there);
                }
              }
            });
    // Only the lanes that wait for another are numbered, since only they can lie on a cycle.
    int[] lanes = successors.keySet().stream().mapToInt(lane -> lane).sorted().toArray();
    Cycles cycles =
        new Cycles(
            lanes.length,
            index ->
                requireNonNull(successors.get(lanes[index])).stream()
                    .mapToInt(next -> Arrays.binarySearch(lanes, next))
                    .filter(next -> next >= 0)
                    .toArray());
    Map<Integer, CreditLoop> proven = new HashMap<>();
    for (int index : cycles.vertices().toArray()) {
      proven.computeIfAbsent(
          tangleOf(lanes[index] / LANES),
          unused ->
              new CreditLoop(
                  cycles.through(index).stream()
                      .map(each -> graph.id(lanes[each] / LANES))
                      .toList(),
                  lanes[index] % LANES));
    }
    return proven;
  }

  /** An unknown lane is treated like one that drops its packets: neither can prove a cycle. */
  private int lane(int in, int out, int level) {
    LaneMap map = tables.lanes().get(turn(in, out));
    return map == null ? LaneMap.DROP : map.lane(level);
  }

  private void judge(List<Integer> cycle, @Nullable CreditLoop proven) {
    List<Wait> witnesses =
        IntStream.range(0, cycle.size())
            .mapToObj(step -> witness(cycle.get(step), cycle.get((step + 1) % cycle.size())))
            .flatMap(Optional::stream)
            .toList();
    if (proven == null && isCleared(witnesses, tangleOf(cycle.get(0)))) {
      return;
    }
    loops.add(
        proven != null ? proven : new CreditLoop(cycle.stream().map(graph::id).toList(), null));
    for (Wait wait : witnesses) {
      for (int port : List.of(wait.out, wait.onward)) {
        suspects.add(new TableQuery.Entry(graph.id(port).node(), wait.path.destination()));
      }
    }
  }

  /** The first path that uses these two ports in succession. */
  private Optional<Wait> witness(int out, int onward) {
    for (int lid : destinations.keySet()) {
      if (graph.exit(graph.owner(out), lid) == out
          && graph.exit(graph.owner(onward), lid) == onward) {
        for (int source : sources.keySet()) {
          for (Wait wait : waitsOf(new LidPair(source, lid))) {
            if (wait.out == out) {
              return Optional.of(wait);
            }
          }
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether all is known that could make a cycle in a tangle. If not, it asks for the next part.
   */
  private boolean isCleared(List<Wait> witnesses, int tangle) {
    Wanted wanted = new Wanted();
    witnesses.forEach(wait -> want(wait, wanted));
    if (wanted.isEmpty()) {
      for (int lid : destinations.keySet()) {
        for (int source : sources.keySet()) {
          waitsOf(new LidPair(source, lid)).stream()
              .filter(wait -> tangleOf(wait.out) == tangle)
              .forEach(wait -> want(wait, wanted));
        }
        if (wanted.paths.size() > MOST_PATHS) {
          return false;
        }
      }
    }
    questions.paths.addAll(wanted.paths);
    questions.turns.addAll(wanted.turns);
    return wanted.isEmpty();
  }

  private void want(Wait wait, Wanted wanted) {
    Integer level = tables.serviceLevels().get(wait.path);
    if (level == null) {
      wanted.paths.add(wait.path);
    }
    for (Turn turn : List.of(turn(wait.in, wait.out), turn(graph.far(wait.out), wait.onward))) {
      if ((level == null || level >= 0) && !tables.lanes().containsKey(turn)) {
        wanted.turns.add(turn);
      }
    }
  }

  /** The steps of a path that lie on a cycle of ports; none unless the path arrives. */
  private List<Wait> waitsOf(LidPair path) {
    End source = sources.get(path.source());
    End destination = destinations.get(path.destination());
    if (source == null || destination == null) {
      return List.of();
    }
    List<Wait> waits = new ArrayList<>();
    int in = source.exit();
    int out = graph.exit(graph.owner(in), path.destination());
    for (int hops = 0; graph.behind(out) >= 0 && hops < graph.size(); hops++) {
      int onward = graph.exit(graph.behind(out), path.destination());
      if (ofPorts.joins(out, onward)) {
        waits.add(new Wait(path, in, out, onward));
      }
      in = graph.far(out);
      out = onward;
    }
    return out == destination.exit() ? waits : List.of();
  }

  private Turn turn(int in, int out) {
    return new Turn(graph.guid(graph.owner(in)), graph.number(in), graph.number(out));
  }

  /** Those that are proven, and those that could not be cleared. */
  List<CreditLoop> loops() {
    return Collections.unmodifiableList(loops);
  }

  /** The entries that make one cycle of each of them. */
  Stream<TableQuery.Entry> suspects() {
    return suspects.stream();
  }

  TableQuery questions() {
    return new TableQuery(Set.of(), Set.of(), Set.of(), Set.of(), questions.turns, questions.paths);
  }
}
