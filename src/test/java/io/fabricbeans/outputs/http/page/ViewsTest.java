package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.testbed.KeyedSubnet;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsTest {
  private final Watch watch = new Watch();

  @AfterEach
  void stop() {
    watch.close();
  }

  private MapView map() {
    return MapView.of(watch.fabric().verdicts(), MapMode.HEALTH);
  }

  private Cables between(String first, String second) {
    MapView map = map();
    List<String> names = map.switches().stream().map(MapView.Switch::name).toList();
    return map.trunks().stream()
        .filter(
            trunk -> trunk.from() == names.indexOf(first) && trunk.to() == names.indexOf(second))
        .map(MapView.Trunk::cables)
        .findFirst()
        .orElseThrow();
  }

  private NodeView node(PortId port) {
    KnownNode node = watch.fabric().snapshot().inventory().baseline().nodes().get(port.node());
    return NodeView.of(
        watch.fabrics(), watch.fabric(), watch.fabric().verdicts(), node, port.number());
  }

  @Test
  void foldsHostsIntoTheirLeafWithTheWorstOfThem() {
    watch.start().sim.port(TREE.downlink(6)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(5));

    Cables hosts = map().switches().get(1).hosts();

    assertThat(hosts.count()).isEqualTo(4);
    assertThat(hosts.mark().status()).isEqualTo(Status.WARNING);
    assertThat(hosts.mark().word()).isEqualTo("degraded");
    assertThat(hosts.mark().lines()).singleElement().asString().contains("node0006", "1X HDR");
    assertThat(hosts.port()).isEqualTo(TREE.downlink(6).number());
    assertThat(map().trunks()).hasSize(12).allMatch(trunk -> trunk.cables().mark() == null);
  }

  @Test
  void aSwitchBearsTheMarkOfAPortWhoseCableLeadsToNoKnownNode(@TempDir Path keys) throws Exception {
    KeyedSubnet subnet = new KeyedSubnet(watch.sim, TREE.topology(), keys);
    subnet.unlisted.add(TREE.host(6));
    subnet.write();
    watch.withSettings(subnet.settings()).start();

    assertThat(map().switches().get(1).mark().lines())
        .singleElement()
        .asString()
        .contains("leaf02[2]");
  }

  @Test
  void anAdapterThatOnlyASheetListsHasNoIdentity() {
    SheetRow.End host = new SheetRow.End("node0099", "", "mlx5_0", "", "");
    SheetRow.End leaf = new SheetRow.End("leaf01", "", "4", "", "");
    watch.sim.port(TREE.downlink(4)).unlink();
    watch.start().fabric().baseline().lay(List.of(new SheetRow("row 2", host, leaf)), "otto");
    PortId awaited = watch.fabric().snapshot().inventory().farEnd(TREE.downlink(4));

    assertThat(node(awaited).node().hardware()).isNull();
    assertThat(node(TREE.hostPort(1)).node().hardware()).isNotNull();
  }

  @Test
  void aSwitchPortThatLacksAPartitionShowsThatFinding() {
    watch.sim.tables().keys(TREE.hostPort(5), List.of(0xFFFF, 0x8010));
    watch.sim.tables().keys(TREE.downlink(5), List.of(0xFFFF));
    watch.sim.tables().enforce(TREE.downlink(5));
    watch.start().readRoutes();

    assertThat(node(TREE.downlink(5)).check().findings())
        .anyMatch(finding -> finding.text().contains("lacks 0x0010"));
  }

  @Test
  void aCablesTicketHasTheGroupThatItIsInAndNoOtherCablesFinding() {
    watch.start();
    List.of(1, 2, 3).forEach(spine -> watch.sim.port(TREE.uplink(2, spine)).unlink());
    watch.sweep();

    assertThat(node(TREE.uplink(2, 3)).cable().findings())
        .extracting(CheckView.Item::advice)
        .containsExactly(Kind.DOWN.advice());
    assertThat(node(TREE.uplink(2, 4)).cable().findings()).isEmpty();
  }

  @Test
  void aSilencedCableIsStillDrawnAsMissing() {
    watch.start().sim.port(TREE.uplink(2, 3)).unlink();
    watch.sweep();
    watch.call("silence", "leaf02", "1h", "recabling");

    int port = TREE.uplink(2, 3).number();
    assertThat(between("leaf02", "spine03"))
        .isEqualTo(new Cables(1, List.of(port), null, port, null));
    assertThat(FabricView.of(watch.fabric()).silences())
        .extracting(FabricView.Hush::reason)
        .containsExactly("recabling");
  }

  @Test
  void showsLoadOnlyWhileTheDataIsFresh() {
    watch.start();
    // Half of 25 GB/s for 30 s, in words of four bytes.
    watch
        .sim
        .port(new PortId(TREE.spine(1), 1))
        .add(Counter.XMIT_DATA, 25_000_000_000L / 2 * 30 / 4);
    assertThat(between("leaf01", "spine01").figure()).isNull();

    watch.poll();
    assertThat(between("leaf01", "spine01").figure().value()).isEqualTo(50);

    watch.pass(Duration.ofMinutes(5));
    assertThat(between("leaf01", "spine01").figure()).isNull();
    assertThat(FabricView.of(watch.fabric()).doubt()).contains("stale");
  }

  @Test
  void showsTheCountersOfBothEndsOfACable() {
    watch.sim.port(TREE.hostPort(3)).set(Counter.SYMBOL_ERRORS, 100);
    watch.start().sim.port(TREE.hostPort(3)).add(Counter.SYMBOL_ERRORS, 7);
    watch.poll();

    CableView.Row symbols = node(TREE.downlink(3)).cable().counters().get(0);

    assertThat(symbols.near()).isEqualTo(new CableView.Reading(0L, 0L, false));
    assertThat(symbols.far()).isEqualTo(new CableView.Reading(107L, 7L, false));
    assertThat(node(new PortId(TREE.leaf(1), 200)).cable()).isNull();
    assertThat(node(new PortId(TREE.host(3), 0)).cable().port()).isEqualTo(1);
  }

  @Test
  void timesFollowTheWallClockAndAgesDoNot() {
    PortId port = TREE.uplink(2, 3);
    watch.start().sim.port(port).unlink();
    watch.sweep();
    watch.call("silence", "leaf03", "1h", "recabling");
    watch.pass(Duration.ofSeconds(7));
    List<Instant> before = timesShown(port);

    watch.setWallClock(Duration.ofHours(-3));

    assertThat(timesShown(port))
        .isEqualTo(before.stream().map(time -> time.minus(Duration.ofHours(3))).toList());
    assertThat(FabricView.of(watch.fabric()).millisSincePoll()).isEqualTo(7000);
  }

  private List<Instant> timesShown(PortId port) {
    DaemonView daemon = DaemonView.of(watch.fabrics());
    FabricView fabric = daemon.fabrics().get(0);
    return List.of(
        daemon.now(),
        fabric.silences().get(0).until(),
        fabric.checks().stream()
            .flatMap(check -> check.findings().stream())
            .findFirst()
            .orElseThrow()
            .since(),
        node(port).check().findings().get(0).since(),
        node(port).cable().since(),
        node(port).cable().readAt());
  }

  @Test
  void theSearchTakesWhatThePagePrints() {
    watch.start();
    PortView uplink = node(TREE.uplink(2, 3)).ports().get(TREE.uplink(2, 3).number() - 1);

    for (String text : List.of(uplink.peer().label(), "spine03:2", "S-" + TREE.spine(3).digits())) {
      assertThat(SearchView.of(watch.fabrics().all(), text).matches())
          .as(text)
          .extracting(match -> match.node().name())
          .containsExactly("spine03");
    }
    assertThat(SearchView.of(watch.fabrics().all(), "node[0002-0003]").total()).isEqualTo(2);
    assertThat(SearchView.of(watch.fabrics().all(), "leaf2[7] ↔ spine03[2]").matches())
        .extracting(match -> match.node().name())
        .contains("spine03");
  }

  @Test
  void coversEveryFabricTheWorstFirst() {
    IntStream.rangeClosed(1, 4).forEach(spine -> watch.sim.port(TREE.uplink(3, spine)).unlink());
    watch.sim.addLocalPort(TREE.hostPort(9));
    watch.start();

    assertThat(DaemonView.of(watch.fabrics()).fabrics())
        .extracting(FabricView::name)
        .containsExactly("fabric1", "fabric0");
    assertThat(SearchView.of(watch.fabrics().all(), "leaf").matches())
        .extracting(match -> match.fabric() + " " + match.node().name())
        .containsExactly("fabric0 leaf01", "fabric0 leaf02", "fabric1 leaf03");
  }
}
