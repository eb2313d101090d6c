package io.fabricbeans.health.findings;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.history.HistorySettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A finding from its opening to its closing, as events, {@code status} and the history tell it. */
class FindingLifeTest {
  private static final FatTree TREE = FatTree.of(8, 4, 5);
  private static final PortId UPLINK = TREE.uplink(2, 1);

  @TempDir Path folder;
  private final Watch watch = new Watch(TREE.topology());
  private final Simulator sim = watch.sim;

  @BeforeEach
  void start() {
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
    minutes(6);
  }

  @AfterEach
  void stop() {
    watch.close();
  }

  @Test
  void anUplinkThatDropsFourTimesIsOneAlert() {
    Instant start = watch.now().plusSeconds(1);
    for (int drop = 0; drop < 4; drop++) {
      sim.port(UPLINK).unlink();
      watch.sweep();
      watch.pass(Duration.ofSeconds(2));
      sim.port(UPLINK).relink();
      watch.sweep();
      watch.pollAfter(Duration.ofSeconds(20));
    }

    assertThat(watch.events("finding.")).singleElement().asString().startsWith("links CRITICAL");
    assertThat(watch.events("check.changed"))
        .singleElement()
        .asString()
        .startsWith("links is CRITICAL");
    assertThat(watch.since("links")).isEqualTo(start);

    minutes(16);
    assertThat(watch.status("links")).isEqualTo(Status.WARNING);
    minutes(45);
    assertThat(watch.events("finding.closed")).hasSize(1);
  }

  @Test
  void anUplinkThatWasAwayForLongIsNoLongerCriticalOnceItIsBack() {
    sim.port(UPLINK).unlink();
    minutes(3);
    sim.port(UPLINK).relink();
    watch.sweep();

    assertThat(watch.status("links")).isEqualTo(Status.WARNING);
  }

  @Test
  void aHostThatComesAndGoesKeepsItsFirstStartAndIsWellWhileItIsBack() {
    sim.node(TREE.host(7)).unlink();
    watch.sweep();
    Instant start = watch.since("topology");
    minutes(2);
    sim.node(TREE.host(7)).relink();
    watch.sweep();
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
    sim.node(TREE.host(7)).unlink();
    watch.sweep();

    assertThat(watch.since("topology")).isEqualTo(start);
    assertThat(watch.events("finding.")).hasSize(1);

    minutes(2);
    sim.node(TREE.host(7)).relink();
    watch.sweep();
    minutes(1);
    assertThat(watch.events("finding.closed")).hasSize(1);
  }

  @Test
  void aRepairClosesAtOnceWhatWouldElseBeHeld() {
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    watch.bounce(UPLINK);
    watch.bounce(UPLINK);
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 5000);
    watch.poll();
    assertThat(watch.events("finding.opened")).hasSize(2);

    watch.call("repaired", "leaf02:6");
    watch.sweep();

    assertThat(watch.events("finding.closed")).hasSize(2);
    assertThat(List.of(watch.status("links"), watch.status("errors"))).containsOnly(Status.OK);
  }

  @Test
  void eachSwitchThatDiesIsAnOutageOfItsOwn() {
    watch.call("silence", "leaf02", "1h", "planned");
    for (Guid guid : List.of(TREE.leaf(2), TREE.spine(1), TREE.leaf(3))) {
      sim.node(guid).unlink();
      minutes(2);
    }

    assertThat(watch.events("finding."))
        .containsExactly(
            "topology CRITICAL, silenced: switch leaf02, and behind it 5 hosts (node[0006-0010]):"
                + " missing",
            "topology CRITICAL: switch spine01: missing",
            "topology CRITICAL: switch leaf03, and behind it 5 hosts (node[0011-0015]): missing");
    assertThat(rows(watch.call("report", "1h", "")))
        .filteredOn(row -> row.get("section").equals("outage"))
        .extracting(row -> row.get("subject"))
        .containsExactly("leaf02", "spine01", "leaf03");
    assertThat(
            rows(
                ((CompositeData) watch.call("explain", "node[0006,0011]", "1h", "")).get("causes")))
        .extracting(row -> row.get("text").toString())
        .filteredOn(text -> text.endsWith(": missing"))
        .hasSize(3);
  }

  @Test
  void sevenLostUplinksAreOneGroupOfSevenFindings() {
    for (int spine = 1; spine <= 7; spine++) {
      sim.port(TREE.uplink(2, spine)).unlink();
    }
    watch.sweep();

    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL switch leaf02 has 1 of 8 uplinks left");
    assertThat(watch.events("finding.opened")).hasSize(1);
    List<CompositeData> findings = status("all", "finding");
    assertThat(findings).extracting(row -> row.get("id")).hasSize(7).doesNotHaveDuplicates();
    assertThat(findings)
        .extracting(row -> row.get("group"))
        .containsOnly(status("all", "group").get(0).get("id"));
  }

  @Test
  void uplinksThatAreSeenToGoASweepApartAreOneAlert() {
    sim.port(TREE.uplink(2, 1)).unlink();
    watch.sweep();
    IntStream.rangeClosed(2, 7).forEach(spine -> sim.port(TREE.uplink(2, spine)).unlink());
    watch.poll();

    assertThat(watch.events("finding.opened")).hasSize(1);
    assertThat(watch.events("finding.worsened"))
        .singleElement()
        .asString()
        .contains("switch leaf02 has 1 of 8 uplinks left");

    IntStream.rangeClosed(1, 7).forEach(spine -> sim.port(TREE.uplink(2, spine)).relink());
    minutes(62);
    assertThat(watch.events("finding.closed"))
        .singleElement()
        .asString()
        .contains("1 of 8 uplinks left");
  }

  @Test
  void aHostThatIsSeenToGoASweepAfterItsRackJoinsThatAlert() {
    IntStream.rangeClosed(6, 9).forEach(host -> sim.node(TREE.host(host)).unlink());
    watch.sweep();
    sim.node(TREE.host(10)).unlink();
    watch.poll();

    assertThat(watch.events("finding.opened")).hasSize(1);
    assertThat(watch.events("finding.worsened")).singleElement().asString().contains("5 hosts");
  }

  @Test
  void uplinksThatComeBackAreStillOneGroup() {
    List.of(1, 2, 3).forEach(spine -> sim.port(TREE.uplink(2, spine)).unlink());
    minutes(3);
    List.of(1, 2, 3).forEach(spine -> sim.port(TREE.uplink(2, spine)).relink());
    watch.sweep();

    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .startsWith("WARNING switch leaf02: 3 uplinks went down and came back, such as leaf02[6]");
  }

  @Test
  void explainTellsACablesOwnOutageThoughItsSwitchDiedLater() {
    sim.port(UPLINK).unlink();
    minutes(3);
    sim.port(UPLINK).relink();
    minutes(5);
    sim.node(TREE.spine(1)).unlink();
    minutes(2);

    assertThat(rows(((CompositeData) watch.call("explain", "node0006", "1h", "")).get("causes")))
        .filteredOn(row -> row.get("kind").equals("uplink"))
        .extracting(row -> row.get("text"))
        .containsExactlyInAnyOrder("leaf02[6] <-> spine01[2]: down", "switch spine01: missing");
  }

  @Test
  void anIdOutlivesARestartAndItsNeighbours() {
    sim.node(TREE.host(7)).unlink();
    watch.sweep();
    Object id = status("all", "finding").get(0).get("id");
    List.of(6, 8, 9).forEach(host -> sim.node(TREE.host(host)).unlink());
    watch.sweep();
    watch.close();
    watch.start().poll();

    CompositeData row = status("node0007", "finding").get(0);
    assertThat(row.getAll(new String[] {"id", "kind", "status", "hosts"}))
        .containsExactly(id, "adapter-missing", "CRITICAL", new String[] {"node0007"});
    assertThat(rows(row.get("ports")))
        .extracting(port -> port.get("node") + " " + port.get("port"))
        .containsExactly("leaf02 2", "node0007 mlx5_0 0", "node0007 mlx5_0 1");
    assertThat(status("all", "finding")).extracting(each -> each.get("id")).hasSize(4).contains(id);
  }

  @Test
  void aSilenceTakesJustItsHostOutOfAGroup() {
    IntStream.rangeClosed(6, 10).forEach(host -> sim.node(TREE.host(host)).unlink());
    watch.sweep();
    watch.call("silence", "node0008", "1h", "new disk");
    watch.sweep();

    Verdict topology = watch.check("topology", "").verdict();
    assertThat(topology.groups())
        .extracting(Group::text)
        .containsExactly("4 hosts (node[0006-0007,0009-0010]): missing");
    assertThat(topology.silenced())
        .extracting(Group::text)
        .singleElement()
        .asString()
        .startsWith("host node0008 (");
  }

  @Test
  void hostsThatWentTogetherAndComeBackOneByOneCloseOnce() {
    IntStream.rangeClosed(6, 10).forEach(host -> sim.node(TREE.host(host)).unlink());
    watch.sweep();
    for (int host = 6; host <= 10; host++) {
      minutes(2);
      sim.node(TREE.host(host)).relink();
      watch.sweep();
    }
    minutes(2);

    assertThat(watch.events("finding."))
        .containsExactly(
            "topology WARNING: 5 hosts (node[0006-0010]): missing",
            "topology ended, was WARNING: 5 hosts (node[0006-0010]): missing");
  }

  @Test
  void aCablesErrorsStayInSightWhileItIsDown() {
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();
    sim.port(UPLINK).unlink();
    watch.poll();

    assertThat(watch.findings("errors"))
        .singleElement()
        .asString()
        .contains("SymbolErrorCounter +500");
  }

  @Test
  void aNewManagerWarnsUntilItIsAcceptedOrStopped() {
    sim.managers().start(TREE.hostPort(7), 0, SubnetManager.State.STANDBY);
    watch.sweep();
    assertThat(watch.findings("sm")).singleElement().asString().startsWith("WARNING node0007");

    sim.managers().stop(TREE.hostPort(7));
    watch.sweep();
    assertThat(watch.status("sm")).isEqualTo(Status.OK);

    sim.managers().start(TREE.hostPort(7), 0, SubnetManager.State.STANDBY);
    watch.sweep();
    watch.call("acceptBaseline", "node0007");
    assertThat(watch.status("sm")).isEqualTo(Status.OK);

    sim.managers().stop(TREE.hostPort(7));
    watch.sweep();
    assertThat(watch.findings("sm")).singleElement().asString().endsWith("is now silent");
  }

  @Test
  void everyCheckSaysWhatItHasRead() {
    sim.node(TREE.leaf(2)).unlink();
    watch.poll();

    assertThat(status("all", "check"))
        .filteredOn(row -> List.of("links", "topology", "errors", "sm").contains(row.get("name")))
        .extracting(row -> row.get("name") + " " + row.get("read") + "/" + row.get("subjects"))
        .containsExactly("links 39/52", "errors 78/78", "topology 26/32", "sm 1/1");
  }

  @Test
  void aVerdictOfNothingIsNeverOk() {
    Verdict verdict =
        new Verdict(
            "links", Status.OK, Summary.of(""), new Coverage(0, 52, "link"), List.of(), List.of());

    assertThat(verdict.status()).isEqualTo(Status.UNKNOWN);
  }

  private void minutes(int count) {
    IntStream.range(0, count).forEach(unused -> watch.pollAfter(Duration.ofMinutes(1)));
  }

  private List<CompositeData> status(String target, String section) {
    return rows(watch.call("statusOf", target, true)).stream()
        .filter(row -> row.get("section").equals(section))
        .toList();
  }

  private static List<CompositeData> rows(Object array) {
    return List.of((CompositeData[]) array);
  }
}
