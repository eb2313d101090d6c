package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedTraffic;
import io.fabricbeans.infiniband.sim.XdrFabric;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.routing.Routed;
import io.fabricbeans.sources.files.FabricFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the map draws of simulated fabrics, judged by its pixels and its geometry. */
class MapIT {
  /** Its switches have names, and stand several rows deep in blocks. */
  private static final FatTree TWO_PODS = new FatTree(2, 8, 16, 2, Blueprint.HDR);

  private static Browser browser;
  private static PageServer server;
  private static MapPicture map;

  private Watch watch;

  @BeforeAll
  static void start() {
    browser = Browser.chromium();
    server = new PageServer();
    map = new MapPicture(browser);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.reset();
      server.close();
    }
  }

  @AfterEach
  void stopWatching() {
    if (watch != null) {
      watch.close();
    }
  }

  private void watch(Topology topology) {
    watch = new Watch(topology).start();
  }

  private void takeErrors(PortId port) {
    watch.sim.port(port).add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();
  }

  private void load(PortId port, int percent) {
    // A poll takes 30 s, HDR carries 25 GB/s, and the counter has words of four bytes.
    watch.sim.port(port).add(Counter.XMIT_DATA, 30 * 25_000_000_000L / 4 * percent / 100);
    watch.poll();
  }

  private void open(String route) {
    open(watch.fabrics(), route);
  }

  private static void open(Fabrics fabrics, String route) {
    browser.open(server.show(fabrics) + "#/" + route);
    // The leaders come after the map, and then nothing moves any more.
    eventually(() -> assertThat(browser.element("#leaders h3")).isNotNull());
  }

  private static void assertOpened(PortId port) {
    eventually(
        () -> {
          assertThat(browser.run("return location.hash")).asString().contains("" + port.node());
          assertThat(browser.text(".cable h2")).containsPattern("^Port " + port.number() + "\\b");
        });
  }

  @ParameterizedTest(name = "among {0} leaves")
  @ValueSource(ints = {3, 30})
  void aFaultyCableBetweenTwoPortsOfOneSwitchCanBeSeenAndClicked(int leaves) {
    Blueprint fabric = Blueprint.tree(1, leaves, 1, 1, 2, 1);
    PortId port = fabric.port("leaf" + (leaves - 1), 10);
    watch(fabric.cable(port, new PortId(port.node(), 11)).topology());
    takeErrors(port);
    open("");

    assertThat(map.shareShowing(".loop", "critical")).isGreaterThan(0.8);
    assertThat(map.pixelsBetweenBoxes("critical")).isGreaterThan(200);
    assertThat(map.labels("edge.loop")).containsExactly("✕ errors");
    map.click("edge.loop", 0.7);
    assertOpened(port);
  }

  @Test
  void inTwoPodsARedCableAndAPathTouchOnlyTheirOwnSwitches() {
    watch(TWO_PODS.topology());
    takeErrors(TWO_PODS.uplink(11, 2));
    open("from=node0021&to=node0064");

    eventually(() -> assertThat(map.boxesOn(".CRITICAL")).containsExactly("leaf11 spine02"));
    List<String> hops = browser.texts(".path tbody a").subList(1, 6);
    assertThat(map.boxesOn(".route"))
        .containsAll(
            IntStream.range(0, 4).mapToObj(n -> hops.get(n) + " " + hops.get(n + 1)).toList())
        .contains("leaf11", "leaf32");
    assertThat(map.shareShowing(".CRITICAL", "critical")).isGreaterThan(0.75);

    open("from=node0021&to=node0022");
    eventually(() -> assertThat(map.shareShowing(".route", "accent")).isGreaterThan(0.75));
    assertThat(map.boxesOn(".route")).containsExactly("leaf11", "leaf11");
    assertThat(map.labels(".tag")).containsExactly("node0021 mlx5_0", "node0022 mlx5_0");
  }

  @Test
  void noLineRunsUnderABoxWhereCablesStayInATierOrSpinesHaveHosts() {
    Blueprint fabric = Blueprint.tree(2, 5, 1, 6, 2, 1);
    watch(fabric.cable("leaf1", "leaf9").cable("admin mlx5_0", "spine2").topology());
    open("");

    assertThat(map.boxesOn(".trunk"))
        .contains("leaf1 leaf9")
        .allMatch(boxes -> boxes.matches("\\w+ \\w+"));
  }

  @Test
  void aPathTellsItsAgeAndLeavesTheMapOnceOneOfItsCablesIsPulled() {
    Blueprint fabric = Blueprint.tree(1, 2, 1, 1, 1, 2);
    watch(fabric.topology());
    open("from=node0001&to=node0002");
    eventually(() -> assertThat(map.shareShowing(".route", "accent")).isGreaterThan(0.75));
    assertThat(browser.text(".path .card-head")).containsPattern("traced \\d+ s ago");
    int used = Integer.parseInt(browser.texts(".path [data-heading=out]").get(1));

    watch.sim.port(fabric.port("leaf1", used)).unlink();
    watch.sweep();
    browser.hurry();

    eventually(() -> assertThat(map.labels("edge")).containsExactly("✕ down"));
    eventually(() -> assertThat(map.pixelsBetweenBoxes("accent")).isZero());
    browser.hurry();
    eventually(() -> assertThat(browser.texts(".path tbody tr").get(1)).contains("has gone down"));

    browser.click(".path button");
    browser.hurry();
    eventually(() -> assertThat(map.shareShowing(".route", "accent")).isGreaterThan(0.5));
    assertThat(browser.text(".path")).doesNotContain("has gone down");
  }

  private void openWithLeavesCalled(int leaves, String format) {
    Blueprint fabric = Blueprint.tree(1, leaves, 1, 1, 2, 1);
    IntStream.range(0, leaves)
        .forEach(n -> fabric.describe("leaf" + (n + 1), format.formatted(n / 8 + 1, n % 8 + 1)));
    watch(fabric.topology());
    open("");
  }

  @Test
  void boxesGrowToHoldWholeNames() {
    openWithLeavesCalled(32, "MF0;A09-P1-IBLEAF-%02d-%02d:MQM9701/U1");

    assertThat(map.labels(".switch")).hasSize(34).contains("A09-P1-IBLEAF-03-03");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "campus-north-hall2-row%d-rack%d-infiniband-compute-leaf-switch",
        "Quantum Mellanox Technologies"
      })
  void namesThatAreTooLongOrAllAlikeStillTellSwitchesApart(String format) {
    openWithLeavesCalled(32, format);

    assertThat(map.labels(".switch"))
        .hasSize(34)
        .doesNotHaveDuplicates()
        .allMatch(label -> label.startsWith("spine") || label.length() > 15);
  }

  @Test
  void withoutErrorRatesCountersOrTablesOneLineSaysWhy(@TempDir Path folder) throws Exception {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(Watch.TREE.topology(), text);
    Path file = Files.writeString(folder.resolve("plain.topo"), text);
    try (Fabrics saved = Fabrics.showing(FabricFiles.open(file, Thresholds.DEFAULTS, Map.of()))) {
      open(saved, "mode=signal");

      assertThat(browser.element("#map-canvas").isDisplayed()).isFalse();
      assertThat(browser.text("#map-legend")).contains("the file holds no bit error rates");
      eventually(
          () ->
              assertThat(browser.texts("#leaders p"))
                  .hasSize(3)
                  .allMatch(line -> line.contains("the file holds no")));

      browser.click("#map-mode label:has([value=routes])");
      eventually(
          () ->
              assertThat(browser.text("#map-legend"))
                  .contains("the file holds no forwarding tables"));

      browser.click("#map-mode label:has([value=health])");
      eventually(() -> assertThat(map.pixelsBetweenBoxes("cable")).isGreaterThan(100));
    }
  }

  @ParameterizedTest(name = "among {0} leaves")
  @ValueSource(ints = {4, 30})
  void aCongestionTreeShowsItsRootAndTheLinksThatWait(int leaves) {
    FatTree tree = FatTree.of(1, leaves, 6);
    watch(tree.topology());
    SimulatedTraffic traffic = watch.sim.traffic().receiveAtMost(tree.hostPort(20), 20);
    List.of(2, 8).forEach(host -> traffic.send(tree.hostPort(host), tree.hostPort(20), 100));
    for (int poll = 0; poll < 4; poll++) {
      traffic.runFor(Duration.ofSeconds(30));
      watch.poll();
    }
    open("");

    assertThat(map.shareShowing(".waiting", "waiting")).isGreaterThan(0.75);
    assertThat(map.boxesOn(".waiting"))
        .contains("leaf01 spine01", "leaf02 spine01", "spine01 leaf04")
        .noneMatch(boxes -> boxes.contains("leaf03"));
    assertThat(map.labels(".hosts, .tag")).anyMatch(label -> label.contains("▲ slow-receiver"));
    assertThat(browser.text("#map-legend")).contains("root of congestion", "waits");
    assertThat(map.tipAt("edge.waiting[source = '" + tree.spine(1) + "']", 0.4))
        .contains("spine01[4] waits", "% of the time", "because of leaf04[2]");
    map.click("edge.root", 0.5);
    assertOpened(tree.downlink(20));

    watch.call("silence", "node0020", "1h", "known");
    open("");
    assertThat(map.boxesOn(".waiting, .root")).isEmpty();
  }

  @Test
  void routingFaultsShowAtTheirSwitchesAndOnTheirCables() {
    FatTree tree = FatTree.of(4, 4, 4);
    MonitorSettings notAdaptive =
        MonitorSettings.DEFAULTS.withRoutes(false, Duration.ofHours(1), false);
    watch = new Watch(tree.topology()).withSettings(notAdaptive).start();
    watch.sim.tables().misroute(tree.leaf(4), tree.host(5), 255);
    watch.sim.tables().misroute(tree.leaf(3), tree.host(9), tree.uplink(3, 1).number());
    IntStream.rangeClosed(5, 16)
        .forEach(n -> watch.sim.tables().misroute(tree.leaf(1), tree.host(n), 6));
    watch.readRoutes();
    open("mode=routes");

    assertThat(map.labels(".switch"))
        .contains("leaf01\n▲ imbalance", "leaf03\n✕ loop", "leaf04\n✕ unreachable");
    assertThat(map.tipAt("#" + tree.leaf(4), 0)).contains("no entry for LID", "node0005");
    assertThat(map.boxesOn(".cycle")).containsExactly("leaf03 spine01", "spine01 leaf03");
    assertThat(map.boxesOn(".crowded")).containsExactly("leaf01 spine02");
    assertThat(map.shareShowing(".cycle", "critical")).isGreaterThan(0.75);
    assertThat(map.shareShowing(".crowded", "warning-bright")).isGreaterThan(0.6);
  }

  @Test
  void aCreditLoopIsDrawnTheWayRoundThatItRuns() {
    watch(Routed.ring(5).topology());
    watch.readRoutes();
    open("mode=routes");

    List<String> arrows = map.boxesOn(".cycle");
    assertThat(arrows).hasSize(5).allMatch(boxes -> boxes.matches("sw\\d sw\\d"));
    assertThat(arrows).map(boxes -> boxes.substring(0, 3)).doesNotHaveDuplicates();
    assertThat(map.shareShowing(".cycle", "warning-bright")).isGreaterThan(0.5);
    assertThat(map.pixelsOfHeads(".cycle", "warning-bright")).isGreaterThan(70);
    assertThat(map.labels("edge")).contains("▲ credit-loop");
    assertThat(map.tipAt("edge.cycle", 0.3)).contains("can deadlock");
    assertThat(browser.text("#map-legend")).contains("credit loop").doesNotContain("routing loop");
  }

  @Test
  void anXdrSwitchIsOneBoxAndAPoorPlaneIsNamed() {
    FatTree tree = FatTree.of(2, 4, 2);
    XdrFabric xdr = new XdrFabric(tree.topology());
    watch(xdr.topology());
    watch.sim.port(xdr.plane(tree.uplink(2, 1), 2)).unlink();
    watch.sim.port(xdr.plane(tree.hostPort(5), 3)).trainAt(new LinkRate(Width.X1, Speed.NDR));
    watch.sim.node(XdrFabric.chip(tree.leaf(4), 4)).unlink();
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(3));
    open("");

    assertThat(map.labels(".switch")).hasSize(6).contains("leaf04\n✕ plane 4 down");
    assertThat(map.labels("edge")).containsExactly("✕ plane 2 down");
    assertThat(map.labels(".hosts")).contains("2 adapters\n▲ plane 3 slow");
    assertThat(map.tipAt("edge.trunk.CRITICAL", 0.3)).contains("leaf02[3]", "plane 2 is down");
  }

  /** Too many switches for names, and two cables from each leaf to each of its spines. */
  private Blueprint watchSquares() {
    Blueprint fabric = Blueprint.tree(4, 20, 1, 1, 2, 2);
    watch(fabric.topology());
    return fabric;
  }

  @Test
  void amongSquaresARedLineLeadsToTheOneOfItsCablesThatIsFaulty() {
    Blueprint fabric = watchSquares();
    PortId second = fabric.port("leaf35", 3);
    takeErrors(fabric.peer(second));
    open("");

    assertThat(map.boxesOn(".CRITICAL")).singleElement().asString().matches("leaf35 .*spine3");
    for (double along : new double[] {0.1, 0.2, 0.3, 0.5, 0.8}) {
      assertThat(map.tipAt("edge.CRITICAL", along)).contains("2 cables", "leaf35[3] <-> spine3[");
    }
    map.click("edge.CRITICAL", 0.3);
    assertOpened(second);
  }

  @Test
  void loadGivesFiguresAndAWayToTheBusiestLink() {
    PortId busiest = watchSquares().port("leaf7", 2);
    load(busiest, 50);
    open("mode=load");

    assertThat(map.labels(".outstanding")).contains("50%");
    assertThat(browser.text("#map-legend")).contains("from 80%", "between two blocks");
    assertThat(map.shareShowing(".busy", "busy")).isGreaterThan(0.75);
    eventually(() -> assertThat(browser.text("#leaders .busiest li")).contains("leaf7[2]", "50%"));
    browser.click("#leaders .busiest a");
    assertOpened(busiest);
  }

  @Test
  void byLoadATipFollowsThePollsAndALeafsHostsLeadToTheBusiestOfThem() {
    watch(Watch.TREE.topology());
    takeErrors(Watch.TREE.downlink(5));
    PortId busiest = Watch.TREE.downlink(7);
    load(busiest, 50);
    open("mode=load");
    String hosts = "#" + busiest.node() + "-hosts";
    assertThat(map.labels(hosts)).containsExactly("4 adapters\nup to 50%");
    assertThat(map.tipAt(hosts, 0)).contains("busiest at 50%");

    load(busiest, 90);
    browser.hurry();

    eventually(() -> assertThat(browser.text("#map-tip")).contains("busiest at 90%"));
    map.click(hosts, 0);
    assertOpened(busiest);
  }

  @Test
  void zoomFollowsThePointerRevealsNamesAndEndsAtTheWholeMap() {
    watchSquares();
    open("");
    String zoom = "return graph.zoom()";
    String firstSquare = "return graph.$('.cell')[0].renderedPosition().x";
    double whole = map.number(zoom);
    double before = map.number(firstSquare);
    assertThat(map.labels(".cell")).isEmpty();

    map.zoomInAt(".cell", 5);
    double zoomed = map.number(firstSquare);
    assertThat(zoomed).isCloseTo(before, within(15.0));
    assertThat(map.labels(".cell")).contains("leaf1", "spine8");

    map.pointAt(".cell", 0);
    browser.mouse().clickAndHold().moveByOffset(40, 0).moveByOffset(40, 0).release().perform();
    assertThat(map.number(firstSquare)).isGreaterThan(zoomed + 30);

    IntStream.range(0, 6).forEach(click -> browser.element("#map-out").click());
    assertThat(map.number(zoom)).isCloseTo(whole, within(0.02));
  }

  @Test
  void aLeafsAdaptersSayHowManyOfThemAreUp() {
    FatTree tree = FatTree.of(2, 3, 4);
    watch(tree.topology());
    watch.sim.node(tree.leaf(3)).unlink();
    watch.sim.node(tree.host(5)).unlink();
    watch.sweep();
    open("");

    assertThat(map.labels(".hosts"))
        .map(label -> label.lines().findFirst().orElseThrow())
        .containsExactlyInAnyOrder("4 adapters", "3 of 4 up", "0 of 4 up");
  }

  @Test
  void theLinksInsideSwitchesToTheirSharpNodesAreNoLeaders() {
    FatTree tree = FatTree.of(2, 10, 1);
    watch(tree.ofRealDevices());
    IntStream.rangeClosed(1, 10)
        .mapToObj(leaf -> new PortId(tree.leaf(leaf), 65))
        .forEach(inner -> watch.sim.port(inner).add(Counter.XMIT_DATA, 300_000_000_000L));
    load(tree.uplink(2, 1), 50);
    open("");

    assertThat(browser.texts("#leaders .busiest li"))
        .noneMatch(row -> row.contains("Aggregation Node"))
        .first()
        .asString()
        .contains("leaf02[2]");
  }
}
