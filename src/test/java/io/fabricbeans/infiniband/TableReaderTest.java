package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Turn;
import io.fabricbeans.runtime.SteadyClock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the source reads of the simulator's tables. */
class TableReaderTest {
  private static final FatTree TREE = FatTree.of(2, 3, 30);
  private static final Guid LEAF = TREE.leaf(2);

  private final Simulator sim = new Simulator(TREE.topology());
  private FabricSource source;
  private Topology topology;

  private void open(InfinibandSettings settings) throws FabricException {
    source = new InfinibandFinder(sim, settings, SteadyClock.SYSTEM).scan().usable().get(0).open();
    topology = source.discover(nodes -> {}).topology();
  }

  @AfterEach
  void close() {
    source.close();
  }

  private TableReadings read(TableQuery query) throws Exception {
    return source.tables(query, Map.of(), false);
  }

  private int lid(int host) {
    return topology.port(TREE.hostPort(host)).address().lid().value();
  }

  @ParameterizedTest
  @EnumSource(names = {"SMP", "SA"})
  void switchesAndTheirManagerTellTheSameTables(DiscoveryMethod method) throws Exception {
    sim.tables().misroute(LEAF, TREE.host(90), FabricSource.NO_PORT);
    sim.tables().lanes(LEAF, new LaneMap(0x10F0_0000_0000_0002L));
    sim.node(TREE.host(2)).serviceLevel(3);
    open(InfinibandSettings.DEFAULT.discoveringBy(method));
    long smps = sim.network().requests().smps();
    Turn turn = new Turn(LEAF, 1, 31);
    LidPair path = new LidPair(lid(40), lid(2));
    LidPair nowhere = new LidPair(lid(40), lid(70));
    sim.port(TREE.downlink(70)).unlink();

    TableReadings read =
        read(
            new TableQuery(
                Set.of(LEAF), Set.of(), Set.of(), Set.of(), Set.of(turn), Set.of(path, nowhere)));

    LinearTable linear = read.switches().get(LEAF).linear();
    assertThat(linear.top()).isEqualTo(95);
    assertThat(linear.port(lid(35))).isEqualTo(5);
    assertThat(linear.port(lid(89))).isIn(31, 32);
    assertThat(linear.port(lid(90))).isEqualTo(FabricSource.NO_PORT);
    assertThat(read.switches().get(LEAF).multicast().ports(MulticastTable.FIRST_MLID).cardinality())
        .isEqualTo(31);
    assertThat(IntStream.of(0, 2, 15).map(read.lanes().get(turn)::lane))
        .containsExactly(1, LaneMap.DROP, 2);
    assertThat(read.serviceLevels()).isEqualTo(Map.of(path, 3, nowhere, TableReadings.NO_PATH));
    assertThat(sim.network().requests().smps() > smps).isEqualTo(method == DiscoveryMethod.SMP);
    assertThat(sim.network().requests().sets()).isZero();
  }

  @Test
  void anEntryIsReadIntoWhatIsKnownAndSoIsAllBeyondTheOldTop() throws Exception {
    open(InfinibandSettings.DEFAULT);
    SwitchTables whole = read(TableQuery.ofSwitches(Set.of(LEAF))).switches().get(LEAF);
    SwitchTables stale = new SwitchTables(new LinearTable(new byte[64]), whole.multicast(), true);

    SwitchTables grown =
        source
            .tables(
                TableQuery.ofEntries(Set.of(new TableQuery.Entry(LEAF, 5))),
                Map.of(LEAF, stale),
                true)
            .switches()
            .get(LEAF);

    assertThat(grown).isEqualTo(whole);
  }

  @Test
  void aSwitchThatFallsSilentHalfWayIsLeftOut() throws Exception {
    open(InfinibandSettings.DEFAULT);
    sim.network().after(2, () -> sim.node(LEAF).silent(true));

    assertThat(read(TableQuery.ofSwitches(Set.of(LEAF))).switches()).isEmpty();
  }

  @Test
  void groupsThatTurnUpOnOneSwitchSendTheReadingFurtherOnAll() throws Exception {
    Guid spine = TREE.spine(1);
    sim.tables().multicast(new PortId(LEAF, 1), 0xC01F, true);
    sim.tables().multicast(new PortId(spine, 1), 0xC028, true);
    open(InfinibandSettings.DEFAULT);

    assertThat(read(TableQuery.ofSwitches(Set.of(spine))).multicastBehind()).isEmpty();
    assertThat(read(TableQuery.ofSwitches(Set.of(LEAF))).multicastBehind())
        .containsExactlyInAnyOrder(spine, LEAF);
    assertThat(
            read(TableQuery.ofMulticast(Set.of(spine))).switches().get(spine).multicast().groups())
        .contains(0xC028);
  }

  @Test
  void keysAreReadPastHolesAndOnSwitchPortsOnlyWhereTheyEnforce() throws Exception {
    List<Integer> table = new ArrayList<>(Collections.nCopies(100, 0));
    table.set(0, 0x7FFF);
    table.set(1, 0x8000);
    table.set(99, 0x8010);
    sim.tables().keys(TREE.hostPort(2), table);
    sim.tables().enforce(TREE.downlink(2));
    sim.port(TREE.downlink(4)).stickInInit();
    open(InfinibandSettings.DEFAULT);

    assertThat(
            read(TableQuery.ofKeys(Set.of(TREE.hostPort(2), TREE.hostPort(3), TREE.hostPort(4))))
                .keys())
        .isEqualTo(
            Map.of(
                TREE.hostPort(2), new PKeyTable(List.of(0x7FFF, 0x8010)),
                TREE.downlink(2), new PKeyTable(List.of(0x7FFF)),
                TREE.hostPort(3), new PKeyTable(List.of(0xFFFF))));
  }
}
