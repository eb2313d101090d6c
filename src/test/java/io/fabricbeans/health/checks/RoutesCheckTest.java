package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LidPair;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.routing.Routed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesCheckTest {
  /** Hosts 1-4, 5-8, 9-12 and 13-16 are on ports 1-4 of their leaves, and the spines on 5-8. */
  private static final FatTree TREE = FatTree.of(4, 4, 4);

  private static final int NONE = FabricSource.NO_PORT;
  private static final int GROUP = 0xC000;

  private final Routed fabric = new Routed(TREE.topology());

  private static Verdict verdict(Routed fabric) {
    return fabric.verdicts().of(FabricCheck.ROUTES);
  }

  private static List<String> findings(Routed fabric) {
    return verdict(fabric).groups().stream()
        .map(each -> each.status() + " " + each.worst().kind().label() + " " + each.text())
        .toList();
  }

  private List<Integer> criticalHosts() {
    Verdicts verdicts = fabric.verdicts();
    return IntStream.rangeClosed(1, TREE.hosts())
        .filter(
            host ->
                verdicts.node("", Selection.ofNodes(List.of(TREE.host(host))), Limits.NONE).status()
                    == Status.CRITICAL)
        .boxed()
        .toList();
  }

  private void sendOthersOf(int leaf, int port) {
    IntStream.rangeClosed(1, TREE.hosts())
        .filter(host -> !TREE.downlink(host).node().equals(TREE.leaf(leaf)))
        .forEach(host -> fabric.send(TREE.leaf(leaf), TREE.host(host), port));
  }

  @Test
  void aHealthyTreeIsOkAndAsksForNothingMore() {
    assertThat(verdict(fabric).status()).isEqualTo(Status.OK);
    assertThat(verdict(fabric).headline()).isEqualTo("240 routes arrive, 8 of 8 switches read");
    assertThat(fabric.analysis().census().byHops()).isEqualTo(Map.of(2, 48L, 4, 192L));
    assertThat(fabric.analysis().suspects().isEmpty()).isTrue();
    assertThat(fabric.analysis().questions().isEmpty()).isTrue();
  }

  @Test
  void theEnginesInsideSwitchesAreNoEndsOfRoutes() {
    assertThat(new Routed(TREE.ofRealDevices()).analysis().census().arrived()).isEqualTo(240);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          255 | no entry for LID 7 of node0007 mlx5_0[1]
          9   | LID 7 of node0007 mlx5_0[1] is sent to port 9, which has no Active link
          99  | LID 7 of node0007 mlx5_0[1] is sent to port 99, which does not exist
          1   | LID 7 of node0007 mlx5_0[1] is sent to port 1, which leads to node0005 mlx5_0[1]
          0   | LID 7 of node0007 mlx5_0[1] is sent to the switch's own port 0
          """)
  void aWrongEntryIsOneFindingAndStopsOneHost(int port, String what) {
    fabric.send(TREE.leaf(2), TREE.host(7), port);

    assertThat(findings(fabric))
        .containsExactly(
            "CRITICAL unreachable switch leaf02: "
                + what
                + "; 15 routes lost, which cuts off 1 host (node0007)");
    assertThat(criticalHosts()).containsExactly(7);
    assertThat(fabric.analysis().suspects().entries())
        .contains(new TableQuery.Entry(TREE.leaf(2), 0));
  }

  @Test
  void aBlackHoledHostIsNotReadyUntilMendedTablesHaveBeenRead() {
    try (Watch watch = new Watch().start()) {
      watch.pollAfter(Duration.ofMinutes(10));
      watch.sim.tables().misroute(Watch.TREE.leaf(3), Watch.TREE.host(7), NONE);
      watch.readRoutes();
      assertThat(HostReadiness.isReady(watch.fabric().verdicts(), "node0007")).isFalse();
      assertThat(HostReadiness.isReady(watch.fabric().verdicts(), "node0009")).isTrue();

      watch.sim.tables().mend();
      watch.poll();
      assertThat(watch.status("routes")).isEqualTo(Status.CRITICAL);
      watch.readRoutes();
      assertThat(HostReadiness.isReady(watch.fabric().verdicts(), "node0007")).isTrue();
    }
  }

  @Test
  void aHostThatSeveralSwitchesLackIsOneFault() {
    IntStream.of(1, 3, 4).forEach(leaf -> fabric.send(TREE.leaf(leaf), TREE.host(7), NONE));
    assertThat(findings(fabric)).singleElement().asString().contains("3 switches");
    assertThat(criticalHosts()).containsExactly(7);

    fabric.send(TREE.leaf(2), TREE.host(7), NONE);
    assertThat(findings(fabric))
        .singleElement()
        .asString()
        .startsWith("CRITICAL unreachable switch leaf02:");
  }

  @Test
  void aLeafThatReachesNobodyStopsItsOwnHosts() {
    sendOthersOf(3, NONE);

    assertThat(findings(fabric))
        .singleElement()
        .asString()
        .endsWith(
            "and wrong entries for 11 other adapters; 48 routes lost, which cuts off 4 hosts"
                + " (node[0009-0012])");
    assertThat(criticalHosts()).containsExactly(9, 10, 11, 12);
  }

  @Test
  void anEntryThatNoRouteUsesIsNoFault() {
    int used = fabric.port(TREE.leaf(1), TREE.host(7)) - 4;
    fabric.send(TREE.spine(used % 4 + 1), TREE.host(7), NONE);
    assertThat(findings(fabric)).isEmpty();

    fabric.send(TREE.spine(used), TREE.host(7), NONE);
    assertThat(findings(fabric)).singleElement().asString().contains("switch spine0" + used);
  }

  @Test
  void aLoopIsBlamedOnTheSwitchThatTurnsAway() {
    fabric.send(TREE.spine(3), TREE.host(7), 4);

    assertThat(findings(fabric))
        .containsExactly(
            "CRITICAL loop switch spine03: LID 7 of node0007 mlx5_0[1] is sent in a loop:"
                + " spine03[4] -> leaf04[7]; 12 routes lost, which cuts off 1 host (node0007)");
    assertThat(criticalHosts()).containsExactly(7);
  }

  @Test
  void eachLidOfAPortIsFollowed() {
    Topology wide =
        Topology.of(
            TREE.topology().nodes().values().stream().map(RoutesCheckTest::withFourLids).toList(),
            null);
    Routed routed = new Routed(wide);
    assertThat(verdict(routed).headline()).startsWith("960 routes arrive");

    routed.send(TREE.leaf(2), 4 * 7 + 3, NONE);
    assertThat(findings(routed))
        .singleElement()
        .asString()
        .contains("no entry for LID 31 of node0007");
  }

  private static Node withFourLids(Node node) {
    Address address =
        new Address(
            node.address().portGuid(),
            new Lid(4 * node.address().lid().value()),
            node.isSwitch() ? 0 : 2,
            false);
    return new Node(
        node.guid(),
        node.description(),
        node.hardware(),
        node.ports().stream()
            .map(port -> new Port(port.id(), address, port.link(), port.peer()))
            .toList());
  }

  @Test
  void whatNoCableReachesIsLeftToOtherChecks() {
    Blueprint tree = Blueprint.tree(1, 3, 1, 2, 1, 1);
    Routed routed = new Routed(tree.topology());

    routed.on(tree.pull(tree.port("leaf3", 3)).topology());

    assertThat(verdict(routed).headline()).startsWith("14 routes arrive");
  }

  @Test
  void anUnreadTableIsNeitherAFaultNorCovered() {
    fabric.unread(TREE.spine(1));

    assertThat(verdict(fabric).headline())
        .isEqualTo(
            "192 routes arrive, 7 of 8 switches read (partial: 48 routes could not be followed)");
  }

  @Test
  void tablesThatCarryNoRouteAreNoEvidence() {
    IntStream.rangeClosed(1, 4).forEach(leaf -> fabric.unread(TREE.leaf(leaf)));
    assertThat(verdict(fabric).status()).isEqualTo(Status.UNKNOWN);

    Verdicts ofOneHost = new Routed(FatTree.of(1, 1, 1).topology()).verdicts();
    assertThat(ofOneHost.of(FabricCheck.ROUTES).status()).isEqualTo(Status.UNKNOWN);
    assertThat(FabricCheck.offeredIn(ofOneHost.situation())).doesNotContain(FabricCheck.ROUTES);
  }

  @Test
  void leavesThatUseOneUplinkAreOneFault() {
    sendOthersOf(1, 6);
    assertThat(findings(fabric))
        .containsExactly(
            "WARNING imbalance switch leaf01: of 4 uplinks, port 6 carries the routes to 12 of 12"
                + " LIDs, and port 8 to 0");
    assertThat(fabric.analysis().suspects().switches()).containsExactly(TREE.leaf(1));

    IntStream.rangeClosed(2, 4).forEach(leaf -> sendOthersOf(leaf, 6));
    assertThat(findings(fabric))
        .singleElement()
        .asString()
        .startsWith("WARNING imbalance 4 switches");
    assertThat(criticalHosts()).isEmpty();
  }

  @Test
  void aLeafNeedsNoMoreUplinksThanItHasHosts() {
    FatTree sparse = FatTree.of(8, 8, 2);
    Routed routed = new Routed(sparse.topology());

    IntStream.rangeClosed(3, 16)
        .forEach(host -> routed.send(sparse.leaf(1), sparse.host(host), 3 + host % 2));
    assertThat(findings(routed)).isEmpty();

    IntStream.rangeClosed(3, 16).forEach(host -> routed.send(sparse.leaf(1), sparse.host(host), 3));
    assertThat(findings(routed)).hasSize(1);
  }

  @Test
  void aSpineThatLacksACableMayBeLeftIdle() {
    Blueprint tree = Blueprint.tree(1, 8, 1, 4, 2, 1);
    Routed routed = new Routed(tree.pull(tree.port("leaf8", 6)).topology());

    IntStream.rangeClosed(5, 32)
        .forEach(
            host ->
                routed.send(tree.guid("leaf1"), tree.guid("node%04d mlx5_0".formatted(host)), 5));

    assertThat(findings(routed)).isEmpty();
  }

  @Test
  void adaptiveSwitchesAreJudgedForAllButBalance() {
    sendOthersOf(1, 6);
    fabric.adaptive().send(TREE.leaf(2), TREE.host(7), NONE);

    assertThat(findings(fabric)).singleElement().asString().contains("unreachable");
    assertThat(verdict(fabric).summary().notes())
        .singleElement()
        .asString()
        .startsWith("8 switches may route adaptively")
        .contains("routes.adaptive=false");
    assertThat(verdict(fabric).headline()).contains("balance not judged");
  }

  /** Answers what the analysis asks, and tells how many paths it asked for in each round. */
  private static List<Integer> answer(Routed fabric, long lanes, ToIntFunction<LidPair> level) {
    List<Integer> rounds = new ArrayList<>();
    for (TableQuery asked = fabric.analysis().questions();
        !asked.isEmpty();
        asked = fabric.analysis().questions()) {
      asked.lanes().forEach(turn -> fabric.lanes.put(turn, new LaneMap(lanes)));
      asked.serviceLevels().forEach(path -> fabric.levels.put(path, level.applyAsInt(path)));
      rounds.add(asked.serviceLevels().size());
    }
    return rounds;
  }

  @Test
  void aCreditLoopIsASuspicionUntilOneCycleHasBeenProven() {
    Routed ring = new Routed(Routed.ring(5).topology());
    assertThat(findings(ring)).singleElement().asString().startsWith("UNKNOWN credit-loop");

    assertThat(answer(ring, 0x0123456701234567L, path -> 1)).containsExactly(5);
    assertThat(findings(ring))
        .containsExactly(
            "WARNING credit-loop switch sw0: a cycle of 5 ports can deadlock on VL 1: sw0[2] ->"
                + " sw1[3] -> sw2[3] -> sw3[3] -> sw4[3]");
  }

  @ParameterizedTest
  @CsvSource({"0123456701234567, OK", "0000000000000000, WARNING"})
  void serviceLevelsBreakACycleOnlyOnLanesOfTheirOwn(String lanes, Status status) {
    Routed ring = new Routed(Routed.ring(5).topology());

    answer(ring, HexFormat.fromHexDigitsToLong(lanes), path -> path.source() == 1 ? 1 : 0);

    assertThat(verdict(ring).status()).isEqualTo(status);
  }

  @Test
  void oneClearedCycleDoesNotClearTheOtherDirection() {
    Routed ring = new Routed(Routed.ring(5).topology());

    assertThat(answer(ring, 0x0123456701234567L, path -> path.equals(new LidPair(1, 5)) ? 1 : 0))
        .containsExactly(5, 5);

    assertThat(findings(ring)).singleElement().asString().contains("on VL 0: sw0[3] -> sw4[2]");
  }

  private void spanGroup(int mlid) {
    fabric.group(mlid, TREE.spine(1), 1, 2, 3, 4);
    IntStream.rangeClosed(1, 4).forEach(leaf -> fabric.group(mlid, TREE.leaf(leaf), 1, 2, 5));
  }

  @Test
  void multicastGroupsThatAreCutAtOnePortAreOneFault() {
    spanGroup(GROUP);
    spanGroup(GROUP + 1);
    assertThat(findings(fabric)).isEmpty();

    fabric.group(GROUP, TREE.spine(1), 1, 2, 4);
    assertThat(findings(fabric))
        .containsExactly(
            "WARNING multicast the tree of multicast group 0xc000 is cut at leaf03[5], which"
                + " separates 2 hosts (node[0009-0010]) from 6 other members");

    fabric.group(GROUP + 1, TREE.spine(1), 1, 2, 4);
    assertThat(findings(fabric)).singleElement().asString().contains("2 multicast groups");

    fabric.unread(TREE.spine(1));
    assertThat(findings(fabric)).isEmpty();
  }

  @Test
  void aSecondWayBetweenTwoLeavesIsACycle() {
    spanGroup(GROUP);
    fabric.group(GROUP, TREE.spine(2), 1).group(GROUP, TREE.leaf(1), 1, 2, 5, 6);
    assertThat(findings(fabric)).isEmpty();

    fabric.group(GROUP, TREE.spine(2), 1, 2);
    assertThat(findings(fabric))
        .containsExactly(
            "WARNING multicast the tree of multicast group 0xc000 has a cycle at spine02[2]");
  }
}
