package io.fabricbeans.snapshot.routing;

import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Turn;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.saved.SavedFabric;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A fabric with even, shortest routes, whose tables a test damages as it likes. */
public final class Routed {
  private static final Instant DATE = Instant.parse("2030-06-01T12:00:00Z");

  public final Map<Turn, LaneMap> lanes = new HashMap<>();
  public final Map<LidPair, Integer> levels = new HashMap<>();
  private final Map<Guid, byte[]> linear = new HashMap<>();
  private final Map<Guid, Map<Integer, BitSet>> multicast = new HashMap<>();
  private Topology topology;
  private boolean adaptive;

  public Routed(Topology topology) {
    this.topology = topology;
    List<Node> switches = topology.nodes().values().stream().filter(Node::isSwitch).toList();
    int top =
        topology
            .ports()
            .mapToInt(port -> port.address().lid().value() + (1 << port.address().lmc()))
            .max()
            .orElseThrow();
    for (Node node : switches) {
      linear.put(node.guid(), new byte[top]);
      Arrays.fill(linear.get(node.guid()), (byte) FabricSource.NO_PORT);
    }
    SwitchGraph graph = new SwitchGraph(tables());
    int[] load = new int[graph.ports()];
    for (int home = 0; home < graph.size(); home++) {
      int[] distance = graph.ends(home).isEmpty() ? new int[0] : graph.distancesTo(home);
      for (int at = 0; at < distance.length; at++) {
        int from = at;
        int[] ways =
            IntStream.range(graph.firstPort(at), graph.firstPort(at + 1))
                .filter(
                    port ->
                        graph.behind(port) >= 0 && distance[graph.behind(port)] < distance[from])
                .toArray();
        byte[] table = linear.get(graph.guid(at));
        for (SwitchGraph.End end :
            distance[at] < 0 ? List.<SwitchGraph.End>of() : graph.ends(home)) {
          for (int lid = end.lid(); lid < end.lid() + end.lids(); lid++) {
            int best = at == home ? end.exit() : ways[0];
            for (int port : ways) {
              best = load[port] < load[best] ? port : best;
            }
            load[best]++;
            table[lid] = (byte) graph.number(best);
          }
        }
      }
    }
  }

  /** Switches {@code sw0} and on in a ring. Each has a host on port 1. */
  public static Blueprint ring(int switches) {
    Blueprint ring = new Blueprint();
    IntStream.range(0, switches)
        .forEach(n -> ring.cable("node%04d mlx5_0".formatted(n + 1), "sw" + n));
    IntStream.range(0, switches).forEach(n -> ring.cable("sw" + n, "sw" + (n + 1) % switches));
    return ring;
  }

  public int lid(Guid node) {
    return topology.node(node).address().lid().value();
  }

  public int port(Guid from, Guid to) {
    return linear.get(from)[lid(to)] & 0xFF;
  }

  public Routed send(Guid from, Guid to, int port) {
    return send(from, lid(to), port);
  }

  public Routed send(Guid from, int lid, int port) {
    linear.get(from)[lid] = (byte) port;
    return this;
  }

  public Routed unread(Guid node) {
    linear.remove(node);
    return this;
  }

  /** Sets the ports by which a switch sends a multicast group. */
  public Routed group(int mlid, Guid node, int... ports) {
    BitSet mask = new BitSet();
    IntStream.of(ports).forEach(mask::set);
    multicast.computeIfAbsent(node, unused -> new HashMap<>()).put(mlid, mask);
    return this;
  }

  public Routed adaptive() {
    adaptive = true;
    return this;
  }

  /** The same tables on other cables. */
  public Routed on(Topology other) {
    topology = other;
    return this;
  }

  public RoutingTables tables() {
    Map<Guid, SwitchTables> switches = new HashMap<>();
    linear.forEach(
        (guid, ports) ->
            switches.put(
                guid,
                new SwitchTables(
                    new LinearTable(ports),
                    new MulticastTable(multicast.getOrDefault(guid, Map.of())),
                    adaptive)));
    return new RoutingTables(
        topology, RoutingTables.Origin.SWITCHES, DATE, switches, Map.of(), lanes, levels);
  }

  public RouteAnalysis analysis() {
    return new RouteAnalysis(tables());
  }

  public Verdicts verdicts() {
    return verdicts(tables());
  }

  public static Verdicts verdicts(RoutingTables tables) {
    return SavedFabric.read(
            new FileOrigin("test", DATE, EnumSet.allOf(FileOrigin.Part.class), List.of()),
            Technology.INFINIBAND,
            new Survey(tables.topology(), Map.of(), Management.NONE, 0, null, Set.of(), List.of()),
            PhysicalTable.EMPTY,
            RoutingState.of(tables))
        .verdicts();
  }
}
