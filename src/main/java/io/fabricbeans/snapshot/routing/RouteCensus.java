package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.routing.SwitchGraph.End;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts all routes in one walk. A route leads from an adapter's port to another one's LID. */
public final class RouteCensus {
  /**
   * What a port between switches carries.
   *
   * @param destinations the LIDs to which some route leaves by it
   * @param entries the adapters' LIDs for which the table names it, whether or not a route comes by
   * @param fairShare what {@code entries} would be, were each LID spread evenly over the ports that
   *     begin a shortest way to it
   */
  public record Load(PortId port, long routes, int destinations, int entries, double fairShare) {}

  private final SwitchGraph graph;
  private final DestinationTree tree;
  private final BrokenRoutes broken;
  private final long[] byHops;
  private final long[] routes;
  private final int[] destinations;
  private final int[] entries;
  private final double[] fairShare;
  private final int[] arriving;

  /** For each port, a bit for each port of the next switch by which a route goes on. */
  private final BitSet[] turns;

  private long detours;
  private long lost;
  private long unjudged;

  RouteCensus(SwitchGraph graph) {
    this.graph = graph;
    tree = new DestinationTree(graph);
    broken = new BrokenRoutes(graph, tree);
    byHops = new long[graph.size() + 2];
    routes = new long[graph.ports()];
    destinations = new int[graph.ports()];
    entries = new int[graph.ports()];
    fairShare = new double[graph.ports()];
    arriving = new int[graph.size()];
    turns = Stream.generate(BitSet::new).limit(graph.ports()).toArray(BitSet[]::new);
    tree.forEachLid(
        new DestinationTree.Visitor() {
          @Override
          public void atSwitch(int home, int[] distance) {
            int lids = graph.ends(home).stream().mapToInt(End::lids).sum();
            for (int at = 0; at < distance.length; at++) {
              share(at, lids, distance);
            }
          }

          @Override
          public void atLid(End end, int lid) {
            count(end, lid);
          }
        });
  }

  private void share(int at, int lids, int[] distance) {
    int last = graph.firstPort(at + 1);
    int ways = 0;
    for (int port = graph.firstPort(at); port < last; port++) {
      ways += leadsCloser(port, distance[at], distance) ? 1 : 0;
    }
    double each = (double) lids / ways;
    for (int port = graph.firstPort(at); port < last; port++) {
      if (leadsCloser(port, distance[at], distance)) {
        fairShare[port] += each;
      }
    }
  }

  private boolean leadsCloser(int port, int from, int[] distance) {
    return graph.behind(port) >= 0 && distance[graph.behind(port)] < from;
  }

  private void count(End end, int lid) {
    for (int at = 0; at < arriving.length; at++) {
      arriving[at] = 0;
      if (tree.exit(at) >= 0) {
        entries[tree.exit(at)]++;
      }
    }
    for (int index = 0; index < tree.visited(); index++) {
      int at = tree.visited(index);
      if (tree.arrives(at)) {
        carry(at);
      } else if (tree.isBroken(at)) {
        lost += tree.sources(at);
        broken.add(at, end, lid);
      } else {
        unjudged += tree.sources(at);
      }
    }
  }

  private void carry(int at) {
    int sources = tree.sources(at);
    byHops[tree.hops(at)] += sources;
    detours += tree.isDetour(at) ? sources : 0;
    int next = tree.next(at);
    int flow = arriving[at] + sources;
    if (next >= 0 && flow > 0) {
      int exit = tree.exit(at);
      routes[exit] += flow;
      destinations[exit]++;
      arriving[next] += flow;
      turns[exit].set(tree.exit(next) - graph.firstPort(next));
    }
  }

  /** The routes that arrive, by the number of cables that they cross. */
  public SortedMap<Integer, Long> byHops() {
    SortedMap<Integer, Long> lengths = new TreeMap<>();
    for (int hops = 0; hops < byHops.length; hops++) {
      if (byHops[hops] > 0) {
        lengths.put(hops, byHops[hops]);
      }
    }
    return lengths;
  }

  public long all() {
    return arrived() + lost + unjudged;
  }

  public long arrived() {
    return Arrays.stream(byHops).sum();
  }

  /** The routes that arrive by a longer way than the cables allow. */
  public long detours() {
    return detours;
  }

  /** The routes that end nowhere, or circle. */
  public long lost() {
    return lost;
  }

  /** The routes that meet a table that was not read, or a node that did not answer. */
  public long unjudged() {
    return unjudged;
  }

  /** Of each Active port between switches whose table was read. */
  public Stream<Load> loads() {
    return IntStream.range(0, graph.size()).boxed().flatMap(this::loads);
  }

  Stream<Load> loads(int at) {
    return IntStream.range(graph.firstPort(at), graph.firstPort(at + 1))
        .filter(port -> graph.behind(port) >= 0 && graph.tables(at) != null)
        .mapToObj(
            port ->
                new Load(
                    graph.id(port),
                    routes[port],
                    destinations[port],
                    entries[port],
                    fairShare[port]));
  }

  BrokenRoutes broken() {
    return broken;
  }

  /** The ports between switches by which some route leaves right after this one. */
  int[] successors(int port) {
    BitSet numbers = turns[port];
    int[] ports = new int[numbers.cardinality()];
    int count = 0;
    for (int number = numbers.nextSetBit(0); number >= 0; number = numbers.nextSetBit(number + 1)) {
      int next = graph.firstPort(graph.behind(port)) + number;
      if (graph.behind(next) >= 0) {
        ports[count++] = next;
      }
    }
    return Arrays.copyOf(ports, count);
  }
}
