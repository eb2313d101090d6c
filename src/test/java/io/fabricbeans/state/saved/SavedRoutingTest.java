package io.fabricbeans.state.saved;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Turn;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.routes.RouteTracer;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.routing.Route;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedRoutingTest {
  private static SavedFabric saved;
  private static SavedFabric outdated;

  /** Since the tables were read, host 7 has gone and host 6 has come. */
  @BeforeAll
  static void readTables() {
    try (Watch watch = new Watch().start()) {
      watch.sim.tables().misroute(TREE.leaf(3), TREE.host(12), FabricSource.NO_PORT);
      watch.sim.tables().keys(TREE.hostPort(2), List.of(0x7FFF, 0x8010));
      watch.sim.port(TREE.downlink(6)).unlink();
      watch.sweep();
      watch.readRoutes();
      watch.sim.port(TREE.downlink(6)).relink();
      watch.sim.port(TREE.downlink(7)).unlink();
      watch.sweep();
      saved = watch.fabric().saved();
      watch.sim.port(TREE.uplink(2, 2)).unlink();
      watch.sweep();
      outdated = watch.fabric().saved();
    }
  }

  private static Snapshot reopened(SavedFabric fabric) throws Exception {
    return Snapshots.reopened(fabric).snapshot();
  }

  private static Route path(Snapshot snapshot, String to) {
    return new RouteTracer(() -> null, InstantSource.system())
        .trace(snapshot, "node0002", to)
        .get(0);
  }

  @Test
  void tablesComeBackWithTheTopologyThatTheyWereReadWith() throws Exception {
    for (SavedFabric each : List.of(saved, outdated)) {
      RoutingState read = reopened(each).routing();
      assertThat(read.tables()).isEqualTo(each.snapshot().routing().tables());
      assertThat(read.outdatedSince()).isEqualTo(each.snapshot().routing().outdatedSince());
    }
  }

  @Test
  void lanesAndServiceLevelsComeBack() {
    RoutingTables tables =
        new RoutingTables(
            Topology.EMPTY,
            RoutingTables.Origin.MANAGER,
            Instant.EPOCH,
            Map.of(),
            Map.of(),
            Map.of(new Turn(TREE.leaf(1), 1, 2), new LaneMap(0xF123_4567_0000_0001L)),
            Map.of(new LidPair(1, 2), 3, new LidPair(2, 1), TableReadings.NO_PATH));
    Map<SnapshotLines.LineKind, Stream<?>> lines =
        SavedRouting.lines(RoutingState.of(tables), Topology.EMPTY);
    Object first = lines.remove(SnapshotLines.LineKind.ROUTING).findFirst().orElseThrow();
    SavedRouting reader = new SavedRouting();
    lines.values().forEach(kind -> kind.forEach(reader::take));

    assertThat(reader.state((SavedRouting.RoutingLine) first, Topology.EMPTY).tables())
        .isEqualTo(tables);
  }

  @Test
  void pathFollowsTheStoredTablesAsFarAsTheyHold() throws Exception {
    Snapshot file = reopened(saved);

    assertThat(path(file, "node0011").steps()).hasSize(5);
    assertThat(path(file, "node0011").end()).isEqualTo(Route.End.ARRIVED);
    assertThat(path(file, "node0012").problem()).startsWith("leaf03 has no route to LID");
    assertThat(path(file, "node0006").end()).isEqualTo(Route.End.UNKNOWN);
    assertThatThrownBy(() -> path(reopened(outdated), "node0011"))
        .hasMessageContaining("out of date");
  }

  @Test
  void anAnonymizedCopyHasTheSameFaultUnderOtherGuids() throws Exception {
    RoutingState copy = new Anonymizer(List.of(saved)).of(saved).snapshot().routing();

    assertThat(copy.analysis().faults()).singleElement().matches(fault -> fault.routes() == 10);
    assertThat(copy.tables().switches().keySet())
        .hasSize(7)
        .noneMatch(saved.snapshot().topology().nodes()::containsKey);
    assertThat(copy.tables().topology().nodes().values())
        .noneMatch(node -> node.description().contains("node00"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "49152":       | "7":        | out of range
          "49152":[      | "49152":[-1, | out of range
          "linear":"     | "linear":"! | damaged
          {"routed":     | {"other":   | has no other end
          """)
  void damagedTablesAreRefused(String good, String bad, String cause) throws Exception {
    String text = Snapshots.text(saved);

    assertThatThrownBy(
            () ->
                SnapshotFile.read(text.replace(good, bad).getBytes(StandardCharsets.UTF_8), "file"))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining(cause);
  }
}
