package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.state.history.HistorySettings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts that arrive, move and are repaired. */
@Tag("slow")
class HostChangesTest extends EightRails {
  @Test
  void aHostInAnothersPortIsCriticalWhenOffAndSoIsTheOther() {
    startWithout("login1 mlx5_0");
    swap("node0003 mlx5_2", "login1 mlx5_0");
    settle();
    assertCritical("node0003");
    assertReady("login1", 1);

    node("login1 mlx5_0").unlink();
    settle();
    assertCritical("login1");
    assertCritical("node0003");
    restart();
    assertCritical("login1");
    assertCritical("node0003");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHostThatLeftADeadLeafIsNotAway(boolean movedFirst, @TempDir Path folder) {
    fabric.cable("login1 mlx5_0", "leaf9").cable("login2 mlx5_0", "leaf9").cable("leaf9", "spine1");
    prepareWithout();
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
    List<Runnable> steps =
        List.of(() -> move("login1 mlx5_0", "leaf2"), () -> node("leaf9").unlink());
    steps.get(movedFirst ? 0 : 1).run();
    settle();
    steps.get(movedFirst ? 1 : 0).run();
    settle();
    for (int n = 0; n < 4; n++) {
      settle();
    }

    assertReady("login1", 1);
    assertCritical("login2");
    assertThat(texts(watch.call("report", "50m", "")))
        .filteredOn(text -> text.contains("hosts. Away"))
        .singleElement()
        .asString()
        .contains("login2")
        .doesNotContain("login1");
    assertThat(causes("login1")).noneMatch(text -> text.contains("missing"));
    assertThat(causes("login2")).anyMatch(text -> text.contains("missing"));
  }

  @Test
  void theReportDoesNotCallAHostReplacedWhosePortAnotherHasTaken(@TempDir Path folder) {
    prepareWithout("login1 mlx5_0");
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
    swap("node0003 mlx5_2", "login1 mlx5_0");
    settle();

    assertThat((CompositeData[]) watch.call("report", "50m", ""))
        .filteredOn(row -> row.get("text").toString().contains("node0003"))
        .extracting(row -> row.get("section"))
        .isNotEmpty()
        .doesNotContain("replaced");
  }

  private List<String> causes(String host) {
    return texts(((CompositeData) watch.call("explain", host, "50m", "")).get("causes"));
  }

  private static List<String> texts(Object rows) {
    return Stream.of((CompositeData[]) rows).map(row -> (String) row.get("text")).toList();
  }

  @Test
  void aHostIsNotReadyWhileAnotherOfItsFabricsIsAbsent() {
    fabric.cable("node0001 mlx5_8", "store1").cable("node0003 mlx5_8", "store1");
    prepareWithout();
    watch.sim.addLocalPort(port("node0001 mlx5_8"));
    watch.start().close();
    watch.sim.removeLocalPort(port("node0001 mlx5_8"));
    watch.start();
    assertThat(published("node0003").get("ready")).isEqualTo(false);
    assertThat(published("node0003").get("reason")).isEqualTo("not read on fabric1");
    assertThat(published("node0004").get("ready")).isEqualTo(true);

    watch.fabrics().forget("fabric1", "operator");
    assertThat(published("node0003").get("ready")).isEqualTo(true);
  }

  private CompositeData published(String host) {
    return ((CompositeData[]) watch.call("hostsOf", host, false))[0];
  }

  @Test
  void aHostWithSevenOfEightAdaptersIsCriticalUntilAccepted() {
    startWithout("node0003 mlx5_7", "node0005 mlx5_0");
    assertCritical("node0003");
    assertReady("node0004", 8);

    accept("all");
    assertCritical("node0003");
    accept("node0003");
    assertReady("node0003", 7);
    assertCritical("node0005");
  }

  @Test
  void aLinkAtOneLaneIsCriticalUntilAccepted() {
    prepareWithout();
    watch.sim.port(port("node0003 mlx5_1")).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.start();
    settle();
    assertCritical("node0003");

    accept("all");
    assertReady("node0003", 8);
  }

  @Test
  void acceptingOneOfTwoHostsThatAreSlowerThanTheirPeersLeavesTheOther() {
    fabric.slow(port("node0003 mlx5_1")).slow(port("node0004 mlx5_2"));
    startWithout();
    settle();
    assertCritical("node0003");

    accept("node0003");
    assertReady("node0003", 8);
    assertCritical("node0004");
    assertThat(watch.findings("audit"))
        .singleElement()
        .asString()
        .contains("1 link to hosts")
        .doesNotContain("node0003");
  }

  @Test
  void acceptingAllEndsTheOutageOfADeadAdapterAndLeavesEarlierFindings() {
    startWithout("node0005 mlx5_0");
    node("node0003 mlx5_4").unlink();
    settle();

    accept("all");
    assertReady("node0003", 7);
    assertCritical("node0005");
  }

  @ParameterizedTest
  @ValueSource(strings = {"node0003 mlx5_2", FACTORY})
  void aReplacedAdapterKeepsItsHostWholeAndInItsRack(String description) {
    startWithout("spare card");
    lay(row("node0003", "mlx5_2", "leaf3", 3));
    node("spare card").describeAs(description);
    swap("node0003 mlx5_2", "spare card");
    settle();
    assertReady("node0003", 8);
    assertThat(location("spare card")).isEqualTo("rack R1 U12");
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("replaced")
        .containsOnlyOnce(fabric.guid("node0003 mlx5_2").toString());
    assertThat(watch.findings("audit")).isEmpty();

    accept("node0003");
    restart();
    assertReady("node0003", 8);
    assertThat(location("spare card")).isEqualTo("rack R1 U12");
    node("spare card").describeAs("node0003 mlx5_2");
    settle();
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void anUnnamedAdapterThatTurnsOutToBeAnothersReplacesNothing() {
    startWithout("login1 mlx5_0");
    node("login1 mlx5_0").describeAs(FACTORY);
    swap("node0003 mlx5_2", "login1 mlx5_0");
    settle();
    node("login1 mlx5_0").describeAs("login1 mlx5_0");
    settle();

    assertCritical("node0003");
    assertReady("login1", 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHostWhoseOnlyAdapterIsNewAndUnnamedIsNeitherDrainedNorReady(boolean accepted) {
    fabric.cable("login1 mlx5_0", "leaf2");
    startWithout("spare card");
    node("spare card").describeAs(FACTORY);
    swap("login1 mlx5_0", "spare card");
    settle();
    assertThat(nodeCheck("login1")).contains("NODE WARNING", "replaced");
    assertThat(host("login1")).matches(host -> !host.ready() && !host.unhealthy());

    if (accepted) {
      accept("login1");
    } else {
      node("spare card").describeAs("login1 mlx5_0");
    }
    settle();

    assertReady("login1", 1);
  }

  @Test
  void aHostIsWholeWhenItsMovedAdapterIsReplacedWhereItIs() {
    startWithout("spare card");
    settle();
    PortId socket = fabric.port("leaf3", 40);
    move("node0003 mlx5_2", "leaf3");
    settle();
    move("node0003 mlx5_2", "leaf1");
    node("node0003 mlx5_2").unlink();
    settle();
    restart();

    node("spare card").describeAs("node0003 mlx5_2");
    watch.sim.port(port("spare card")).peer().moveCableTo(socket);
    watch.sim.port(socket).relink();
    settle();

    assertReady("node0003", 8);
    accept("node0003");
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void aHostWhoseAdapterHasLostItsPortToAnotherIsNotRepaired() {
    startWithout("login1 mlx5_0");
    swap("node0003 mlx5_2", "login1 mlx5_0");
    settle();

    assertThatIllegalStateException()
        .isThrownBy(() -> watch.call("repaired", "node0003"))
        .withMessageContaining("is down");
  }

  @Test
  void aHostThatIsMeantToHaveSevenAdaptersStaysSoWhenOneIsReplaced() {
    startWithout("node0003 mlx5_7", "spare card");
    accept("node0003");
    node("spare card").describeAs("node0003 mlx5_0");
    swap("node0003 mlx5_0", "spare card");
    settle();

    assertReady("node0003", 7);
  }

  @Test
  void aReplacedSwitchKeepsItsRackAndItsHostsAreReady() {
    startWithout();
    lay(row("node0003", "mlx5_2", "leaf3", 3));
    Guid successor = new Guid(0x0002c903_00ee0000L);
    node("leaf3").claimGuid(successor);
    settle();
    ObjectName bean = BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, successor);
    assertReady("node0003", 8);
    assertThat(watch.read(bean, "Location")).isEqualTo("rack R9 U40");

    accept("leaf3");
    restart();
    assertReady("node0003", 8);
    assertThat(watch.read(bean, "Location")).isEqualTo("rack R9 U40");
    assertThat(watch.findings("topology")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHostIsWholeWhenItsAdapterAndItsLeafAreBothReplaced(boolean adapterFirst) {
    startWithout("spare card");
    settle();
    node("spare card").describeAs("node0003 mlx5_2");
    List<Runnable> steps =
        List.of(
            () -> swap("node0003 mlx5_2", "spare card"),
            () -> node("leaf3").claimGuid(new Guid(0x0002c903_00ee0000L)));
    steps.get(adapterFirst ? 0 : 1).run();
    settle();
    steps.get(adapterFirst ? 1 : 0).run();
    settle();
    assertReady("node0003", 8);
    assertThat(watch.findings("topology")).hasSize(2).allMatch(line -> line.contains("replaced"));

    accept("all");
    assertReady("node0003", 8);
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void aSpineStaysReplacedWhenOneOfItsLeavesIsAcceptedOrReplaced() {
    startWithout();
    node("spine2").claimGuid(new Guid(0x0002c903_00ee0000L));
    settle();
    accept("leaf3");
    node("leaf4").claimGuid(new Guid(0x0002c903_00ef0000L));
    settle();

    assertThat(watch.findings("topology")).hasSize(2).allMatch(line -> line.contains("replaced"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"moved", "replaced again"})
  void aHostIsWholeWhenItsNewAdapterIs(String next) {
    startWithout("spare card", "other card");
    settle();
    node("spare card").describeAs("node0003 mlx5_2");
    node("other card").describeAs("node0003 mlx5_2");
    swap("node0003 mlx5_2", "spare card");
    settle();
    move("spare card", "leaf3");
    if (!next.equals("moved")) {
      node("spare card").unlink();
      watch.sim.port(port("other card")).peer().moveCableTo(fabric.port("leaf3", 3));
      node("other card").relink();
    }
    settle();
    assertReady("node0003", 8);

    accept("node0003");
    assertReady("node0003", 8);
    assertThat(watch.findings("topology")).isEmpty();
  }
}
