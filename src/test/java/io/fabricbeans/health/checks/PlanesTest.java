package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.XdrFabric;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.model.planes.PlaneFold;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.diff.FabricDiff;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.sources.files.FabricFiles;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.Snapshots;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the checks say of a fabric with four planes. */
class PlanesTest {
  private static final FatTree TREE = FatTree.of(2, 3, 2);
  private static final XdrFabric XDR = new XdrFabric(TREE.topology());
  private static final PortId UPLINK = TREE.uplink(2, 1);

  @TempDir Path folder;
  private Watch watch = new Watch(XDR.topology()).withoutOwnJudging();

  @AfterEach
  void close() {
    watch.close();
  }

  /** Of every check, once polls alone have had the time to see all, and the tables are read. */
  private List<String> findings() {
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(3));
    watch.readRoutes();
    // Nothing ticks here, so the host's own ports grow stale.
    return Stream.concat(
            findingsOf(watch.fabric().verdicts()),
            watch.check("monitor", "").verdict().groups().stream()
                .filter(group -> group.worst().kind() != Kind.NO_ACCESS)
                .map(group -> "monitor " + group.status() + " " + group.text()))
        .toList();
  }

  /** Single ones, so that no grouping hides a second. */
  private static Stream<String> findingsOf(Verdicts verdicts) {
    return Stream.of(FabricCheck.values())
        .flatMap(check -> verdicts.of(check).groups().stream())
        .flatMap(
            group ->
                group.members().stream().map(each -> each.kind().label() + " " + group.text()));
  }

  private Status host(int number) {
    return watch.check("node", "node=node000" + number).verdict().status();
  }

  @Test
  void aHealthyFabricHasNone() {
    assertThat(watch.start().status("monitor")).isEqualTo(Status.OK);

    assertThat(findings()).isEmpty();
    assertThat(Stream.of("links", "topology", "errors", "routes", "audit", "sm"))
        .allMatch(check -> watch.status(check) == Status.OK);
    assertThat(watch.check("topology", "").output()).contains("5 switches and 6 adapters");
  }

  @Test
  void aPulledCableIsOne() {
    watch.start();
    XDR.planes(UPLINK).forEach(plane -> watch.sim.port(plane).unlink());

    assertThat(findings()).singleElement().asString().startsWith("down leaf02[3] <-> spine01[2]");
  }

  @ParameterizedTest
  @CsvSource({"3, 1, false", "3, 3, true", "1, 1, false", "1, 1, true", "1, 4, false"})
  void aDeadPlaneAtAHostIsOneEvenAtOurOwn(int host, int plane, boolean fromTheStart) {
    SimulatedPort port = watch.sim.port(XDR.plane(TREE.hostPort(host), plane));
    Stream.<Runnable>of(
            fromTheStart ? port::unlink : watch::start, fromTheStart ? watch::start : port::unlink)
        .forEach(Runnable::run);

    assertThat(findings())
        .singleElement()
        .asString()
        .startsWith("degraded")
        .contains("node000" + host, "3X XDR, expected 4X XDR, plane " + plane + " is down");
    assertThat(host(host)).isEqualTo(Status.CRITICAL);
    assertThat(host(4)).isEqualTo(Status.OK);

    port.relink();
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(10));
    assertThat(findings()).isEmpty();
  }

  @Test
  void aDeadPlaneBetweenSwitchesIsOne() {
    watch.start();
    watch.sim.port(XDR.plane(UPLINK, 2)).unlink();

    assertThat(findings())
        .singleElement()
        .asString()
        .startsWith("degraded leaf02[3] <-> spine01[2]")
        .contains("plane 2 is down");
    assertThat(watch.read(UPLINK, "ActivePlanes")).isEqualTo(3);
  }

  @Test
  void aSlowPlaneIsOne() {
    watch.start();
    watch.sim.port(XDR.plane(TREE.hostPort(3), 4)).trainAt(new LinkRate(Width.X1, Speed.NDR));

    assertThat(findings())
        .singleElement()
        .asString()
        .contains("4X NDR, expected 4X XDR, plane 4 runs at 1X NDR");
    assertThat(host(3)).isEqualTo(Status.CRITICAL);
  }

  @ParameterizedTest
  @CsvSource({
    "leaf02, 1, false, false",
    "leaf02, 3, true, false",
    "leaf02, 2, false, true",
    "spine01, 2, false, false",
    "spine01, 1, false, true",
    "leaf01, 2, false, false"
  })
  void aDeadChipIsOne(String name, int plane, boolean hangs, boolean fromTheStart) {
    Guid guid =
        Map.of("leaf01", TREE.leaf(1), "leaf02", TREE.leaf(2), "spine01", TREE.spine(1)).get(name);
    SimulatedNode chip = watch.sim.node(XdrFabric.chip(guid, plane));
    Runnable kill = hangs ? () -> chip.silent(true) : chip::unlink;
    Stream.<Runnable>of(fromTheStart ? kill : watch::start, fromTheStart ? watch::start : kill)
        .forEach(Runnable::run);

    assertThat(findings())
        .singleElement()
        .asString()
        .startsWith("chip-missing switch " + name)
        .contains("plane " + plane);
    assertThat(host(3)).isEqualTo(name.equals("leaf02") ? Status.CRITICAL : Status.OK);

    chip.silent(false);
    chip.relink();
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(10));
    assertThat(findings()).isEmpty();
  }

  @Test
  void planesThatLeadToDifferentPlacesAreMiswired() {
    watch
        .sim
        .port(XDR.plane(TREE.downlink(3), 2))
        .moveCableTo(XDR.plane(new PortId(TREE.leaf(2), 6), 2));
    watch.start();

    assertThat(findings())
        .singleElement()
        .asString()
        .startsWith("wiring")
        .contains("node0003", "plane 2 leads to another port");
  }

  @Test
  void aComparisonNamesThePlanesThatAreDeadOrAstray() {
    watch.start();
    Situation before = watch.fabric().verdicts().situation();
    watch.sim.port(XDR.plane(UPLINK, 3)).unlink();
    watch
        .sim
        .port(XDR.plane(TREE.downlink(3), 2))
        .moveCableTo(XDR.plane(new PortId(TREE.leaf(2), 6), 2));
    watch.sweep();
    watch.judge();
    Situation after = watch.fabric().verdicts().situation();

    assertThat(FabricDiff.between(before, Instant.EPOCH, after, Instant.EPOCH).changes())
        .map(Object::toString)
        .anyMatch(change -> change.contains("3X XDR (plane 3 is down)"))
        .anyMatch(change -> change.contains("4X XDR (plane 2 leads elsewhere)"));
  }

  @Test
  void aRouteThatIsLostOnOnePlaneIsFoundAndSaved() throws Exception {
    watch.start();
    watch
        .sim
        .tables()
        .misroute(XdrFabric.chip(TREE.leaf(2), 3), TREE.host(6), FabricSource.NO_PORT);
    watch.sim.port(XDR.plane(UPLINK, 2)).unlink();

    List<String> live = findings();
    assertThat(live)
        .hasSize(2)
        .anyMatch(text -> text.startsWith("unreachable switch leaf02: on plane 3, no entry"));

    Snapshot saved = Snapshots.reopened(watch.fabric().saved()).snapshot();
    assertThat(saved.topology()).isEqualTo(watch.fabric().snapshot().topology());
    assertThat(saved.routing().analysis().plane()).isEqualTo(3);
  }

  @Test
  void aPlaneThatCannotBeWalkedIsNeverCalledWell() {
    watch = new Watch(XDR.topology(false)).withoutOwnJudging().start();
    watch.sim.port(XDR.plane(TREE.hostPort(1), 2)).unlink();

    assertThat(findings())
        .satisfiesExactly(
            own -> assertThat(own).contains("node0001", "plane 2 is down"),
            blind ->
                assertThat(blind)
                    .startsWith("monitor WARNING")
                    .contains("plane 2 cannot be discovered", "parent mlx5_0'"));
    assertThat(watch.check("topology", "").output()).contains("plane 2 could not be reached");
  }

  @Test
  void anAdapterWithoutSmiDeviceIsAWarningWithTheCommand() {
    watch.sim.addLocalPortWithoutSmps(TREE.hostPort(1));

    assertThat(watch.start().findings("monitor"))
        .singleElement()
        .asString()
        .startsWith("WARNING")
        .contains("'rdma dev add smi0 type SMI parent mlx5_0'");
  }

  /** As ibnetdiscover would write it, with LIDs. */
  private SavedFabric file() throws Exception {
    List<Node> nodes = new ArrayList<>();
    for (Node node : XDR.topology().nodes().values()) {
      Address address = new Address(node.address().portGuid(), new Lid(nodes.size() + 1), 0, false);
      nodes.add(
          new Node(
              node.guid(),
              node.description(),
              node.hardware(),
              node.ports().stream()
                  .map(port -> new Port(port.id(), address, port.link(), port.peer()))
                  .toList()));
    }
    StringBuilder text = new StringBuilder();
    TopologyFile.write(Topology.of(nodes, null), text);
    return FabricFiles.open(
        Files.writeString(folder.resolve("xdr.topo"), text), Thresholds.DEFAULTS, Map.of());
  }

  @Test
  void aFileIsFoldedLikeAFabric() throws Exception {
    SavedFabric saved = file();

    assertThat(findingsOf(saved.verdicts())).isEmpty();
    assertThat(AuditResult.of(saved.snapshot()).shape()).contains("3 leaves", "2 spines");
    assertThat(PlaneFold.of(saved.snapshot().topology()).topology())
        .isSameAs(saved.snapshot().topology());
  }

  @Test
  void switchesOfAnotherBuildAreUnknownAndTheirLidsNoDuplicates() {
    XDR.topology()
        .nodes()
        .values()
        .forEach(
            node ->
                watch
                    .sim
                    .node(node.guid())
                    .describeAs(node.description().replace("Q3400", "Q3200")));
    watch.start();

    assertThat(findings()).singleElement().asString().startsWith("planes-unknown");
    assertThat(Stream.of("topology", "audit", "routes"))
        .allMatch(check -> watch.status(check) == Status.UNKNOWN);
  }
}
