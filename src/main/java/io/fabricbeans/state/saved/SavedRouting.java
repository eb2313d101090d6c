package io.fabricbeans.state.saved;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Turn;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import io.fabricbeans.state.saved.SnapshotLines.LineKind;
import io.fabricbeans.state.saved.SnapshotLines.NodeLine;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of a snapshot file that hold the routing tables, and how they are put together. */
final class SavedRouting {
  private static final int LAST_UNICAST_LID = MulticastTable.FIRST_MLID - 1;
  private static final int LAST_MLID = 0xFFFF;

  /**
   * How the reading stands. {@code origin} and {@code readAt} are there if the tables are.
   *
   * @param lacking nodes that are there now, and were not in the topology of the tables
   */
  record RoutingLine(
      @Nullable String notOffered,
      @Nullable Duration interval,
      @Nullable Instant outdatedSince,
      RoutingTables.@Nullable Origin origin,
      @Nullable Instant readAt,
      Set<Guid> lacking) {}

  /** A switch's tables: a byte for each LID, and the ports of each multicast LID. */
  @SuppressWarnings("ArrayRecordComponent") // it is only written and read
  record ForwardingLine(
      Guid guid,
      byte[] linear,
      @Nullable Map<Integer, List<Integer>> multicast,
      boolean adaptive,
      @Nullable Map<Integer, byte[]> planes) {
    static ForwardingLine of(Guid guid, SwitchTables tables) {
      MulticastTable groups = tables.multicast();
      return new ForwardingLine(
          guid,
          tables.linear().toBytes(),
          groups == null
              ? null
              : groups
                  .groups()
                  .boxed()
                  .collect(
                      Collectors.toMap(
                          mlid -> mlid, mlid -> groups.ports(mlid).stream().boxed().toList())),
          tables.adaptive(),
          tables.planes().isEmpty()
              ? null
              : tables.planes().entrySet().stream()
                  .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().toBytes())));
    }

    SwitchTables tables() {
      Map<Integer, LinearTable> ofPlanes = new TreeMap<>();
      if (planes != null) {
        planes.forEach((plane, ports) -> ofPlanes.put(within(plane, 1, Plane.COUNT), table(ports)));
      }
      return new SwitchTables(
          table(linear), multicast == null ? null : groups(multicast), adaptive, ofPlanes);
    }

    private static LinearTable table(byte[] ports) {
      within(ports.length - 1, -1, LAST_UNICAST_LID);
      return new LinearTable(ports);
    }

    private static MulticastTable groups(Map<Integer, List<Integer>> lists) {
      Map<Integer, BitSet> groups = new HashMap<>();
      lists.forEach(
          (mlid, list) -> {
            BitSet ports = new BitSet();
            list.forEach(port -> ports.set(within(port, 0, SnapshotLines.MOST_PORTS_OF_A_NODE)));
            groups.put(within(mlid, MulticastTable.FIRST_MLID, LAST_MLID), ports);
          });
      return new MulticastTable(groups);
    }
  }

  record KeysLine(PortId port, PKeyTable table) {}

  /** The virtual lane of each of the 16 service levels. */
  record LanesLine(Turn turn, List<Integer> lanes) {}

  record LevelLine(LidPair path, int serviceLevel) {}

  private final Map<Guid, Node> formerNodes = new HashMap<>();
  private final Map<Guid, SwitchTables> switches = new HashMap<>();
  private final Map<PortId, PKeyTable> keys = new HashMap<>();
  private final Map<Turn, LaneMap> lanes = new HashMap<>();
  private final Map<LidPair, Integer> levels = new HashMap<>();

  /** The lines of each kind. The tables' topology is written as far as it is not {@code now}. */
  static Map<LineKind, Stream<?>> lines(RoutingState state, Topology now) {
    RoutingTables tables = state.tables();
    Topology then = tables == null ? now : tables.topology();
    Map<LineKind, Stream<?>> lines = new EnumMap<>(LineKind.class);
    lines.put(
        LineKind.ROUTING,
        Stream.of(
            new RoutingLine(
                state.notOffered(),
                state.interval(),
                state.outdatedSince(),
                tables == null ? null : tables.origin(),
                tables == null ? null : tables.readAt(),
                now.nodes().keySet().stream()
                    .filter(guid -> then.node(guid) == null)
                    .collect(Collectors.toSet()))));
    if (tables != null) {
      lines.put(
          LineKind.ROUTED,
          then.nodes().values().stream()
              .filter(node -> !node.equals(now.node(node.guid())))
              .map(NodeLine::of));
      lines.put(LineKind.FORWARDING, each(tables.switches(), ForwardingLine::of));
      lines.put(LineKind.KEYS, each(tables.keys(), KeysLine::new));
      lines.put(
          LineKind.LANES,
          each(
              tables.lanes(),
              (turn, map) ->
                  new LanesLine(turn, IntStream.range(0, 16).map(map::lane).boxed().toList())));
      lines.put(LineKind.LEVEL, each(tables.serviceLevels(), LevelLine::new));
    }
    return lines;
  }

  private static <K, V> Stream<?> each(Map<K, V> map, BiFunction<K, V, Record> line) {
    return map.entrySet().stream().map(entry -> line.apply(entry.getKey(), entry.getValue()));
  }

  /** Takes any of these lines but the {@link RoutingLine}. */
  void take(Object line) {
    if (line instanceof NodeLine node) {
      within(node.hardware().portCount(), 0, SnapshotLines.MOST_PORTS_OF_A_NODE);
      formerNodes.put(node.guid(), node.node());
    } else if (line instanceof ForwardingLine forwarding) {
      switches.put(forwarding.guid, forwarding.tables());
    } else if (line instanceof KeysLine port) {
      keys.put(port.port, port.table);
    } else if (line instanceof LanesLine table) {
      within(table.lanes.size(), 16, 16);
      lanes.put(
          table.turn,
          new LaneMap(
              table.lanes.stream()
                  .mapToLong(lane -> within(lane, 0, 15))
                  .reduce(0, (all, lane) -> all << 4 | lane)));
    } else if (line instanceof LevelLine level) {
      levels.put(level.path, within(level.serviceLevel, TableReadings.NO_PATH, 15));
    }
  }

  RoutingState state(@Nullable RoutingLine line, Topology now) {
    if (line == null) {
      return RoutingState.NOT_IN_FILE;
    }
    RoutingTables.Origin origin = line.origin;
    Instant readAt = line.readAt;
    RouteAnalysis analysis =
        origin == null || readAt == null
            ? null
            : new RouteAnalysis(
                new RoutingTables(
                    former(now, line.lacking), origin, readAt, switches, keys, lanes, levels));
    return new RoutingState(analysis, line.notOffered, line.interval, line.outdatedSince, null);
  }

  private Topology former(Topology now, Set<Guid> lacking) {
    if (formerNodes.isEmpty() && lacking.isEmpty()) {
      return now;
    }
    Map<Guid, Node> nodes = new LinkedHashMap<>(now.nodes());
    nodes.keySet().removeAll(lacking);
    nodes.putAll(formerNodes);
    return SnapshotLines.requireWhole(
        new Topology(nodes, now.origin(), Set.of(), Set.of(), List.of()));
  }

  private static int within(int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(value + " is out of range in a routing table");
    }
    return value;
  }
}
