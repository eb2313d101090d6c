package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.Turn;
import io.fabricbeans.runtime.DisjointSets;
import io.fabricbeans.snapshot.routing.SwitchGraph.End;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds cycles among the ports that routes use in succession, and holds them against the service
 * levels and lanes that are known. Those are dear to read, so it first asks for just enough to
 * prove one cycle. Only if that fails does it ask for all that could make one. The first adapter of
 * a switch stands for the others as a source.
 */
final class CreditLoops {
  /** The most service levels that are asked for, to clear one tangle. */
  private static final int MOST_PATHS = 50_000;

  private static final int LANES = 16;

  /** What is yet to be read. */
  private record Wanted(Set<LidPair> paths, Set<Turn> turns) {
    Wanted() {
      this(new HashSet<>(), new HashSet<>());
    }

    boolean isEmpty() {
      return paths.isEmpty() && turns.isEmpty();
    }
  }

  /** Cycles that share switches, as the two directions of a ring do. They have one cause. */
  private static final class Tangle {
    private final List<Integer> cycle;
    private final Set<Long> unwitnessed = new HashSet<>();
    private final Set<TableQuery.Entry> entries = new HashSet<>();
    private final Wanted toProve = new Wanted();
    private final Wanted toClear = new Wanted();
    private @Nullable CreditLoop proven;

    Tangle(List<Integer> cycle) {
      this.cycle = cycle;
      for (int i = 0; i < cycle.size(); i++) {
        unwitnessed.add(edge(cycle.get(i), cycle.get((i + 1) % cycle.size())));
      }
    }

    boolean isOpen() {
      return proven == null && !toClear.isEmpty();
    }

    Wanted wanted() {
      return !toProve.isEmpty() || toClear.paths.size() > MOST_PATHS ? toProve : toClear;
    }
  }

  private final SwitchGraph graph;
  private final RoutingTables tables;
  private final Cycles ofPorts;
  private final DisjointSets tangled;
  private final Map<Integer, Tangle> tangles = new TreeMap<>();

  /** The successors of each port's lane. */
  private final Map<Integer, Set<Integer>> ofLanes = new HashMap<>();

  CreditLoops(SwitchGraph graph, RouteCensus census, RoutingTables tables) {
    this.graph = graph;
    this.tables = tables;
    ofPorts = new Cycles(graph.ports(), census::successors);
    tangled = new DisjointSets(graph.size());
    ofPorts.vertices().forEach(port -> tangled.join(graph.owner(port), graph.behind(port)));
    ofPorts
        .vertices()
        .forEach(
            port ->
                tangles.computeIfAbsent(
                    tangled.of(graph.owner(port)), unused -> new Tangle(ofPorts.through(port))));
    if (!tangles.isEmpty()) {
      DestinationTree tree = new DestinationTree(graph);
      tree.forEachLid((end, lid) -> traceAll(tree, end, lid));
      prove();
    }
  }

  private void traceAll(DestinationTree tree, End destination, int lid) {
    for (int index = 0; index < tree.visited(); index++) {
      int at = tree.visited(index);
      if (tree.arrives(at) && tree.sources(at) > 0 && at != graph.owner(destination.exit())) {
        trace(tree, graph.ends(at).get(0), lid);
      }
    }
  }

  private void trace(DestinationTree tree, End source, int lid) {
    int in = source.exit();
    int out = tree.exit(graph.owner(in));
    while (graph.behind(out) >= 0) {
      int onward = tree.exit(graph.behind(out));
      if (ofPorts.joins(out, onward)) {
        depend(new LidPair(source.lid(), lid), in, out, onward);
      }
      in = graph.far(out);
      out = onward;
    }
  }

  /** Takes a path that enters a switch, leaves it, and leaves the next switch by {@code onward}. */
  private void depend(LidPair path, int in, int out, int onward) {
    Tangle tangle = tangleOf(out);
    boolean witness = tangle.unwitnessed.remove(edge(out, onward));
    if (witness) {
      IntStream.of(out, onward)
          .mapToObj(port -> new TableQuery.Entry(graph.id(port).node(), path.destination()))
          .forEach(tangle.entries::add);
    }
    Integer level = tables.serviceLevels().get(path);
    if (level != null && level < 0) {
      return;
    }
    Turn first = turn(in, out);
    Turn second = turn(graph.far(out), onward);
    LaneMap here = tables.lanes().get(first);
    LaneMap there = tables.lanes().get(second);
    if (level == null || here == null || there == null) {
      if (witness) {
        want(tangle.toProve, path, first, second);
      }
      if (tangle.toClear.paths.size() <= MOST_PATHS) {
        want(tangle.toClear, path, first, second);
      }
    } else if (here.lane(level) != LaneMap.DROP && there.lane(level) != LaneMap.DROP) {
      ofLanes
          .computeIfAbsent(out * LANES + here.lane(level), unused -> new TreeSet<>())
          .add(onward * LANES + there.lane(level));
    }
  }

  private void want(Wanted wanted, LidPair path, Turn... turns) {
    if (!tables.serviceLevels().containsKey(path)) {
      wanted.paths.add(path);
    }
    for (Turn turn : turns) {
      if (!tables.lanes().containsKey(turn)) {
        wanted.turns.add(turn);
      }
    }
  }

  private void prove() {
    Cycles cycles =
        new Cycles(
            graph.ports() * LANES,
            lane -> ofLanes.getOrDefault(lane, Set.of()).stream().mapToInt(next -> next).toArray());
    for (int lane : cycles.vertices().toArray()) {
      Tangle tangle = tangleOf(lane / LANES);
      if (tangle.proven == null) {
        tangle.proven =
            new CreditLoop(
                cycles.through(lane).stream().map(each -> graph.id(each / LANES)).toList(),
                lane % LANES);
      }
    }
  }

  private Tangle tangleOf(int port) {
    return requireNonNull(tangles.get(tangled.of(graph.owner(port))));
  }

  private Turn turn(int in, int out) {
    return new Turn(graph.guid(graph.owner(in)), graph.number(in), graph.number(out));
  }

  private static long edge(int from, int to) {
    return (long) from << Integer.SIZE | to;
  }

  /** Those that are proven, and those that could not be cleared. */
  List<CreditLoop> loops() {
    return tangles.values().stream()
        .flatMap(
            tangle ->
                tangle.isOpen()
                    ? Stream.of(new CreditLoop(tangle.cycle.stream().map(graph::id).toList(), null))
                    : Stream.ofNullable(tangle.proven))
        .toList();
  }

  /** The entries that make one cycle of each tangle that was not cleared. */
  Stream<TableQuery.Entry> suspects() {
    return tangles.values().stream()
        .filter(tangle -> tangle.isOpen() || tangle.proven != null)
        .flatMap(tangle -> tangle.entries.stream());
  }

  TableQuery questions() {
    Wanted all = new Wanted();
    for (Tangle tangle : tangles.values()) {
      if (tangle.isOpen()) {
        all.paths.addAll(tangle.wanted().paths);
        all.turns.addAll(tangle.wanted().turns);
      }
    }
    return new TableQuery(Set.of(), Set.of(), Set.of(), Set.of(), all.turns, all.paths);
  }
}
