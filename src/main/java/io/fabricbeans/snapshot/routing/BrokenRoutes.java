package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.snapshot.routing.RouteFault.Cause;
import io.fabricbeans.snapshot.routing.SwitchGraph.End;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the routes that do not arrive under the switches at fault. */
final class BrokenRoutes {
  /** What is known so far of one fault. Adapters are known by the switch ports that face them. */
  private static final class Gathered {
    private final BitSet destinations = new BitSet();
    private final BitSet sourceSwitches = new BitSet();
    private RouteFault.@Nullable Entry example;
    private long routes;
  }

  private final SwitchGraph graph;
  private final DestinationTree tree;

  /** For each switch its dead ends, and then its loops. */
  private final @Nullable Gathered[] gathered;

  /**
   * For each switch, the blocks of its table that a broken route uses. Any of them may have been
   * read before a reroute.
   */
  private final @Nullable BitSet[] involved;

  BrokenRoutes(SwitchGraph graph, DestinationTree tree) {
    this.graph = graph;
    this.tree = tree;
    gathered = new Gathered[2 * graph.size()];
    involved = new BitSet[graph.size()];
  }

  /** Takes a switch from which the tree's route is broken. */
  void add(int at, End end, int lid) {
    involve(at, lid);
    if (tree.sources(at) == 0) {
      return;
    }
    int culprit = tree.culprit(at);
    int index = 2 * culprit + (tree.circles(culprit) ? 1 : 0);
    Gathered fault = gathered[index];
    if (fault == null) {
      fault = new Gathered();
      gathered[index] = fault;
    }
    fault.routes += tree.sources(at);
    fault.destinations.set(end.exit());
    if (graph.owner(end.exit()) != culprit) {
      fault.sourceSwitches.set(at);
    }
    if (fault.example == null || lid < fault.example.lid()) {
      fault.example = entry(culprit, end, lid);
    }
  }

  private void involve(int at, int lid) {
    BitSet blocks = involved[at];
    if (blocks == null) {
      blocks = new BitSet();
      involved[at] = blocks;
    }
    blocks.set(lid / LinearTable.BLOCK_SIZE);
  }

  private RouteFault.Entry entry(int culprit, End end, int lid) {
    int number = requireNonNull(graph.tables(culprit)).linear().port(lid);
    List<PortId> exits = new ArrayList<>(List.of(new PortId(graph.guid(culprit), number)));
    Cause cause;
    if (tree.circles(culprit)) {
      cause = Cause.LOOP;
      for (int at = tree.next(culprit); at != culprit; at = tree.next(at)) {
        exits.add(graph.id(tree.exit(at)));
      }
    } else if (number == FabricSource.NO_PORT) {
      cause = Cause.NO_ENTRY;
    } else {
      boolean wrongEnd = number == 0 || tree.next(culprit) == SwitchGraph.ADAPTER;
      cause = wrongEnd ? Cause.WRONG_END : Cause.DEAD_PORT;
    }
    return new RouteFault.Entry(end.id(), lid, cause, List.copyOf(exits));
  }

  List<RouteFault> faults() {
    List<RouteFault> faults = new ArrayList<>();
    for (int index = 0; index < gathered.length; index++) {
      Gathered fault = gathered[index];
      if (fault != null) {
        faults.add(
            new RouteFault(
                graph.guid(index / 2),
                fault.routes,
                fault.destinations.cardinality(),
                sufferers(index / 2, fault),
                requireNonNull(fault.example)));
      }
    }
    return List.copyOf(faults);
  }

  /**
   * The adapters that suffer from a fault. A broken route has two ends, and blaming both would
   * drain a whole cluster for one lost entry. So the sufferers are the switch's own adapters that
   * it fails to deliver to and, of its other broken routes, the side with fewer adapters.
   */
  private List<PortId> sufferers(int culprit, Gathered fault) {
    Map<Boolean, List<End>> destinations =
        IntStream.range(0, graph.size())
            .mapToObj(graph::ends)
            .flatMap(List::stream)
            .filter(end -> fault.destinations.get(end.exit()))
            .collect(Collectors.partitioningBy(end -> graph.owner(end.exit()) == culprit));
    List<End> remote = destinations.getOrDefault(false, List.of());
    List<End> sources =
        fault.sourceSwitches.stream().mapToObj(graph::ends).flatMap(List::stream).toList();
    return Stream.of(
            destinations.getOrDefault(true, List.of()),
            sources.size() < remote.size() ? sources : remote)
        .flatMap(List::stream)
        .map(End::id)
        .distinct()
        .toList();
  }

  /** An entry of each block that a broken route uses. */
  Stream<TableQuery.Entry> suspects() {
    return IntStream.range(0, involved.length)
        .filter(at -> involved[at] != null)
        .boxed()
        .flatMap(
            at ->
                requireNonNull(involved[at]).stream()
                    .mapToObj(
                        block ->
                            new TableQuery.Entry(graph.guid(at), block * LinearTable.BLOCK_SIZE)));
  }
}
