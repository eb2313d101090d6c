package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.PKeyTableAttribute;
import io.fabricbeans.infiniband.mad.PathRecord;
import io.fabricbeans.infiniband.mad.SlToVlTable;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads routing tables through a scheduler that sweeps use too. Like the scheduler, it is used by
 * one thread at a time.
 */
final class TableReader {

  private final MadScheduler scheduler;
  private final LocalEnd local;
  private final FabricMap map;
  private final MulticastReach reach = new MulticastReach();

  TableReader(MadScheduler scheduler, LocalEnd local, FabricMap map) {
    this.scheduler = scheduler;
    this.local = local;
    this.map = map;
  }

  Round begin(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste) {
    return new Round(
        new TableChains(scheduler, local.settings().limits().smpWindow(), inHaste), query, known);
  }

  /** The reading of one query. */
  final class Round {
    final TableChains chains;

    private final Map<Guid, SwitchTables> known;
    private final Map<Guid, SwitchTablesReading> readings = new HashMap<>();
    private final Map<Guid, SwitchTables> switches = new HashMap<>();
    private final Map<PortId, PKeyTable> keys = new HashMap<>();

    /** One object for each distinct table, since most ports have the same keys. */
    private final Map<PKeyTable, PKeyTable> keyTables = new HashMap<>();

    private final Map<Turn, LaneMap> lanes = new HashMap<>();
    private final Map<LidPair, Integer> levels = new HashMap<>();

    private Round(TableChains chains, TableQuery query, Map<Guid, SwitchTables> known) {
      this.chains = chains;
      this.known = known;
      query.switches().forEach(guid -> ofSwitch(guid, SwitchTablesReading::wantAll));
      query.entries().forEach(entry -> ofSwitch(entry.node(), each -> each.want(entry.lid())));
      query.multicast().forEach(guid -> ofSwitch(guid, SwitchTablesReading::wantMulticast));
      if (local.sendsSmps()) {
        addKeys(query.keys());
      }
      query.lanes().forEach(this::addLanes);
      if (!query.serviceLevels().isEmpty()) {
        Map<Integer, Endpoint> owners = new HashMap<>();
        map.endpoints().forEach(each -> each.address.lids().forEach(lid -> owners.put(lid, each)));
        query.serviceLevels().forEach(ends -> addServiceLevel(ends, owners));
      }
    }

    TableReadings readings() {
      return new TableReadings(switches, keys, lanes, levels, reach.takeBehind());
    }

    private void ofSwitch(Guid guid, Consumer<SwitchTablesReading> wish) {
      SwitchTablesReading reading = readings.get(guid);
      if (reading == null) {
        Endpoint endpoint = map.endpointOf(PortId.ofNode(guid));
        if (endpoint == null) {
          return;
        }
        reading =
            new SwitchTablesReading(
                chains,
                requests(endpoint),
                reach,
                known.get(guid),
                tables -> switches.put(guid, tables));
        readings.put(guid, reading);
        chains.add(reading::begin);
      }
      wish.accept(reading);
    }

    /** The manager has not set the table of a port that is not Active. */
    private void addKeys(Set<PortId> adapterPorts) {
      Map<Endpoint, List<MappedPort>> enforcing = new HashMap<>();
      for (PortId id : adapterPorts) {
        MappedPort port = map.port(id);
        if (port != null && port.link.active()) {
          chains.add(() -> readKeys(port, port.node().partitionCap, 0, new ArrayList<>()));
          MappedPort far = port.peer;
          if (far != null && far.node().isSwitch() && far.link.enforcesPartitions()) {
            enforcing.computeIfAbsent(far.endpoint, unused -> new ArrayList<>()).add(far);
          }
        }
      }
      enforcing.forEach((endpoint, ports) -> chains.add(() -> readEnforcedKeys(endpoint, ports)));
    }

    private void readEnforcedKeys(Endpoint endpoint, List<MappedPort> ports) {
      chains.ask(
          requests(endpoint)::switchInfo,
          info -> {
            int room = info == null ? 0 : info.get(SwitchInfoAttribute.ENFORCEMENT_CAP);
            ports.forEach(port -> chains.add(() -> readKeys(port, room, 0, new ArrayList<>())));
          });
    }

    /** A manager leaves holes where keys have gone, so an empty block does not end a table. */
    private void readKeys(MappedPort port, int room, int first, List<Integer> found) {
      if (first < room) {
        chains.ask(
            () -> requests(port.endpoint).keys(port.id.number(), first / PKeyTableAttribute.KEYS),
            block -> {
              for (int n = 0;
                  block != null && n < Math.min(PKeyTableAttribute.KEYS, room - first);
                  n++) {
                int key = block.get(PKeyTableAttribute.key(n));
                if (PKeyTable.partitionOf(key) != 0) {
                  found.add(key);
                }
              }
              readKeys(port, room, first + PKeyTableAttribute.KEYS, found);
            });
      } else if (room > 0) {
        keys.put(port.id, keyTables.computeIfAbsent(new PKeyTable(found), table -> table));
      }
    }

    private void addLanes(Turn turn) {
      Endpoint endpoint = map.endpointOf(new PortId(turn.node(), turn.out()));
      if (endpoint != null) {
        chains.add(
            () ->
                chains.ask(
                    () -> requests(endpoint).lanes(turn.in(), turn.out()),
                    table -> {
                      if (table != null) {
                        lanes.put(turn, new LaneMap(table.getLong(SlToVlTable.LANES)));
                      }
                    }));
      }
    }

    private void addServiceLevel(LidPair ends, Map<Integer, Endpoint> owners) {
      Endpoint from = owners.get(ends.source());
      Endpoint to = owners.get(ends.destination());
      if (from == null || to == null) {
        return;
      }
      chains.add(
          () ->
              chains.ask(
                  () ->
                      new TableRequests.Get(
                          local.administrator().pathBetween(from.portGuid, to.portGuid, ends), 0),
                  path ->
                      levels.put(
                          ends, path == null ? TableReadings.NO_PATH : path.get(PathRecord.SL))));
    }

    private TableRequests requests(Endpoint endpoint) {
      return new TableRequests(local, endpoint);
    }
  }
}
