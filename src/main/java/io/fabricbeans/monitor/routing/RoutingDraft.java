package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Turn;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables as they are gathered, batch by batch, before they are published. */
final class RoutingDraft {
  /** What an adapter's P_Keys usually cost, in requests. */
  private static final int KEY_REQUESTS = 5;

  /** Reads one batch. */
  interface Reader {
    TableReadings read(TableQuery batch, Map<Guid, SwitchTables> known)
        throws FabricException, RefusedException;
  }

  private final Reader reader;
  private final int batchRequests;
  private final Map<Guid, SwitchTables> switches = new HashMap<>();
  private final Map<PortId, PKeyTable> keys = new HashMap<>();
  private final Map<Turn, LaneMap> lanes = new HashMap<>();
  private final Map<LidPair, Integer> levels = new HashMap<>();
  private final Set<Guid> multicastBehind = new HashSet<>();

  /** Begins from the {@code earlier} tables, so that what has not changed takes no more room. */
  RoutingDraft(Reader reader, int batchRequests, @Nullable RoutingTables earlier) {
    this.reader = reader;
    this.batchRequests = batchRequests;
    if (earlier != null) {
      switches.putAll(earlier.switches());
      keys.putAll(earlier.keys());
      lanes.putAll(earlier.lanes());
      levels.putAll(earlier.serviceLevels());
    }
  }

  /** Of these switches, those of which nothing is known. */
  List<Guid> unread(Collection<Guid> all) {
    return all.stream().filter(guid -> !switches.containsKey(guid)).toList();
  }

  /** Reads switches whole, each of which takes about so many requests. */
  void readSwitches(Collection<Guid> guids, int requests) throws FabricException, RefusedException {
    inBatches(guids.stream(), requests, TableQuery::ofSwitches);
    readMulticast(Set.of());
  }

  void readEntries(Stream<TableQuery.Entry> entries) throws FabricException, RefusedException {
    inBatches(entries, 2, TableQuery::ofEntries);
  }

  void readMulticast(Set<Guid> guids) throws FabricException, RefusedException {
    multicastBehind.addAll(guids);
    while (!multicastBehind.isEmpty()) {
      List<Guid> behind = List.copyOf(multicastBehind);
      multicastBehind.clear();
      inBatches(behind.stream(), LinearTable.BLOCK_SIZE, TableQuery::ofMulticast);
    }
  }

  /** Reads the P_Keys at both ends of these adapters' cables, and says whether any has changed. */
  boolean readKeys(List<Port> adapters) throws FabricException, RefusedException {
    Map<PortId, PKeyTable> before = new HashMap<>(keys);
    adapters.forEach(port -> keys.remove(port.id()));
    adapters.stream().map(Port::peer).forEach(keys::remove);
    inBatches(adapters.stream().map(Port::id), KEY_REQUESTS, TableQuery::ofKeys);
    return keys.entrySet().stream()
        .anyMatch(now -> !before.getOrDefault(now.getKey(), now.getValue()).equals(now.getValue()));
  }

  void readLanes(TableQuery questions) throws FabricException, RefusedException {
    inBatches(questions.lanes().stream(), 1, TableQuery::ofLanes);
    inBatches(questions.serviceLevels().stream(), 1, TableQuery::ofServiceLevels);
  }

  /** Counts the multicast tables of these switches as unread. */
  void forgetMulticast(Set<Guid> guids) {
    guids.forEach(
        guid ->
            switches.computeIfPresent(
                guid, (unused, read) -> new SwitchTables(read.linear(), null, read.adaptive())));
  }

  /** Lanes and service levels may change with the routes, so a whole pass reads them anew. */
  void forgetLanes() {
    lanes.clear();
    levels.clear();
  }

  RoutingTables tables(Topology topology, RoutingTables.Origin origin, Instant readAt) {
    Map<Guid, SwitchTables> present = new HashMap<>(switches);
    present.keySet().retainAll(topology.nodes().keySet());
    Map<PortId, PKeyTable> linked = new HashMap<>(keys);
    linked.keySet().removeIf(id -> topology.peerAt(id) == null);
    return new RoutingTables(
        topology, origin, readAt, present, linked, new HashMap<>(lanes), new HashMap<>(levels));
  }

  private <T> void inBatches(Stream<T> items, int requestsEach, Function<Set<T>, TableQuery> query)
      throws FabricException, RefusedException {
    Set<T> batch = new HashSet<>();
    for (Iterator<T> each = items.iterator(); each.hasNext(); ) {
      batch.add(each.next());
      if (batch.size() * requestsEach >= batchRequests || !each.hasNext()) {
        read(query.apply(batch));
        batch = new HashSet<>();
      }
    }
  }

  /** A switch that does not answer counts as unread, whatever it said before. */
  private void read(TableQuery batch) throws FabricException, RefusedException {
    TableReadings readings = reader.read(batch, switches);
    batch.forwarders().forEach(switches::remove);
    switches.putAll(readings.switches());
    keys.putAll(readings.keys());
    lanes.putAll(readings.lanes());
    levels.putAll(readings.serviceLevels());
    multicastBehind.addAll(readings.multicastBehind());
  }
}
