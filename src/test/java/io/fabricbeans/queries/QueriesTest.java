package io.fabricbeans.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.slurm.SlurmTopology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class QueriesTest {
  private static final FatTree TREE = Watch.TREE;
  private static final PortId UPLINK = TREE.uplink(2, 1);

  private final Watch watch = new Watch().start();

  @AfterEach
  void stop() {
    watch.close();
  }

  private List<String> rows(String field, String operation, Object... arguments) {
    return Stream.of((CompositeData[]) watch.call(operation, arguments))
        .map(row -> "" + row.get(field))
        .toList();
  }

  private Verdict node(String options) {
    return watch.check("node", options).verdict();
  }

  @Test
  void linksAndStatusPutTheWorstFirstAndRefuseStaleData() {
    watch.sim.port(UPLINK).unlink();
    watch.sim.port(TREE.downlink(6)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(3));
    assertThat(rows("port", "links", "leaf02", false, false))
        .hasSize(8)
        .startsWith("leaf02[5]", "leaf02[2]", "leaf02[1]");
    assertThat(rows("state", "links", "all", true, false)).containsExactly("Down");
    assertThat(rows("rate", "links", "all", false, true)).containsExactly("1X HDR");
    assertThat(rows("section", "status")).containsSubsequence("check", "manager", "finding");

    watch.pass(Duration.ofHours(1));
    assertThatThrownBy(() -> watch.call("links", "all", true, false)).hasMessageContaining("stale");
    assertThatThrownBy(() -> watch.call("hosts", true)).hasMessageContaining("stale");
    assertThat(watch.read("HostsUnhealthy")).isNull();
  }

  @Test
  void aCableWhoseHostIsNowElsewhereHasMovedAndIsNotDown() {
    watch.sim.port(TREE.downlink(6)).moveCableTo(new PortId(TREE.leaf(3), 9));
    watch.sweep();
    assertThat(rows("state", "links", "leaf02:2", false, false)).containsExactly("Moved");
  }

  @Test
  void topRanksTrafficByItsShareOfTheLink() {
    watch.sim.port(TREE.downlink(6)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.sweep();
    watch.sim.port(UPLINK).add(Counter.XMIT_DATA, 3_000_000_000L).add(Counter.RCV_ERRORS, 3);
    watch.sim.port(TREE.downlink(6)).add(Counter.XMIT_DATA, 1_000_000_000L);
    watch.poll();
    assertThat(rows("port", "top", "traffic", "", "", 2)).containsExactly("leaf02[2]", "leaf02[5]");
    assertThat(rows("port", "top", "errors", "", "", 1)).containsExactly("leaf02[5]");
  }

  @Test
  void aPortIsSwitchedWithAReasonThatTheEventsOfEitherEndShow() {
    assertThatThrownBy(() -> watch.call("disablePort", "leaf02", "x"))
        .hasMessageContaining("name one port");
    assertThatThrownBy(() -> watch.call("disablePort", "leaf02:5", " "))
        .hasMessageContaining("needs a reason");
    watch.call("disablePort", "leaf02[5] <-> spine01[2]", "ticket\n42");
    watch.call("enablePort", "spine01:2", "new cable");
    assertThat(rows("message", "events", "spine01", "audit", "1h", "", 0L))
        .extracting(message -> message.toString().replaceAll(" leaf02.*] \\(|\\), by .*", "/"))
        .containsExactly(
            "About to disable/ticket 42/",
            "Disabled/ticket 42/",
            "About to enable/new cable/",
            "Enabled/new cable/");
    assertThat(rows("type", "events", "leaf02:5", "LINK", "", "", 0L))
        .containsExactly(EventTypes.LINK_DOWN, EventTypes.LINK_UP);
    assertThat(rows("type", "events", "leaf03", "", "", "", 0L)).isEmpty();
    assertThatThrownBy(() -> watch.call("events", "all", "lin", "", "", 0L))
        .hasMessageContaining("no type of event");
  }

  @Test
  void anEventIsFoundByWhatItConcernsAndNotByItsWords() {
    watch.call("silence", "node[0005-0007]", "1h", "as with node0009");
    watch.sim.node(TREE.leaf(3)).unlink();
    watch.sweep();

    assertThat(rows("type", "events", "node0006", "silence", "", "", 0L))
        .containsExactly(EventTypes.SILENCE_ADDED);
    assertThat(rows("type", "events", "node0009", "silence", "", "", 0L)).isEmpty();
    assertThat(rows("message", "events", "node0010", "finding", "", "", 0L))
        .anyMatch(message -> message.contains("switch leaf03"));

    watch.call("acceptBaseline", "all");
    assertThat(rows("type", "events", "spine01", "baseline", "", "", 0L)).hasSize(1);
    assertThat(rows("type", "events", "leaf01", "baseline", "", "", 0L)).isEmpty();
  }

  @Test
  void aRepairIsRefusedWhileDownAndThenClosedInOneStep() {
    watch.call("silence", "spine01:2", "2h", "swap");
    watch.call("silence", "leaf02", "2h", "firmware");
    IntStream.range(0, 3).forEach(n -> watch.bounce(UPLINK));
    watch.sim.port(UPLINK).peer().add(Counter.SYMBOL_ERRORS, 60_000);
    watch.poll();
    watch.sim.port(UPLINK).unlink();
    assertThatThrownBy(() -> watch.call("repaired", "leaf02:5")).hasMessageContaining("is down");
    assertThat((Object[]) watch.read("Silences")).hasSize(2);

    watch.sim.port(UPLINK).relink();
    assertThat(watch.call("repaired", "leaf02:5"))
        .asString()
        .contains("silence of spine01:2 ended", "wider silence of leaf02 goes on");
    watch.poll();
    assertThat(node("node=spine01&ignore-silences").findings()).isEmpty();
    assertThat((Object[]) watch.read("Silences")).hasSize(1);
  }

  @Test
  void showHasBothEndsOfACableWithItsFindingsEvenIfSilenced() {
    watch.call("inspect", "leaf02:5");
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 5000);
    watch.poll();
    watch.call("silence", "leaf02:5", "1h", "known");
    Shown shown =
        Shown.of(watch.fabric().verdicts(), List.of(), watch.sim.port(UPLINK).cableSerialNumber());
    assertThat(shown.ports())
        .extracting(Shown.PortRow::port)
        .containsExactlyInAnyOrder("leaf02[5]", "spine01[2]");
    assertThat(shown.ports())
        .anyMatch(port -> port.errors().equals(Map.of("SymbolErrorCounter", 5000L)));
    assertThat(shown.findings())
        .extracting(StatusLine::text)
        .singleElement()
        .asString()
        .startsWith("silenced: ");
  }

  @Test
  void aHostIsUnhealthyWhetherOrNotItIsSilenced() {
    watch.sim.port(TREE.downlink(5)).unlink();
    watch.sim.port(TREE.downlink(6)).unlink();
    watch.poll();
    watch.call("silence", "node0005", "1h", "known");
    assertThat(watch.read("HostsUnhealthy")).isEqualTo("node[0005-0006]");
    assertThat(rows("status", "hosts", false)).hasSize(12).startsWith("CRITICAL", "CRITICAL", "OK");
  }

  @Test
  void nodeTakesDemandsAndWarnsOfALeafWithHalfItsUplinks() {
    assertThat(node("node=node0005&min-active=1&min-rate=200").status()).isEqualTo(Status.OK);
    assertThat(node("node=node0005&min-active=2").status()).isEqualTo(Status.CRITICAL);
    assertThat(node("node=node0005&min-rate=400").status()).isEqualTo(Status.CRITICAL);
    watch.sim.port(UPLINK).unlink();
    watch.poll();
    assertThat(node("node=node0005").status()).isEqualTo(Status.OK);
    watch.sim.node(TREE.spine(2)).unlink();
    watch.poll();
    assertThat(node("node=node0005").groups())
        .extracting(each -> each.status() + " " + each.text())
        .containsExactly("WARNING switch leaf02: has lost 2 of 4 uplinks");
    assertThat(node("node=node0009").status()).isEqualTo(Status.OK);
  }

  @Test
  void slurmGetsOneSwitchForTheRailsOfAUnitAndNoTextButNames() {
    Blueprint fabric =
        Blueprint.tree(2, 2, 2, 3, 2, 1).describe("leaf1", "MF0;a b\nNodes=x:MQM8700/U1");
    fabric.pull(fabric.port("node0005 mlx5_0", 1));
    assertThat(SlurmTopology.of(fabric.inventory(), List.of()).stream().skip(1))
        .containsExactlyInAnyOrder(
            "SwitchName=a_b_Nodes_x Nodes=node[0001-0003]",
            "SwitchName=leaf3 Nodes=node[0004-0006]",
            "SwitchName=leaf5 Nodes=node[0007-0009]",
            "SwitchName=leaf7 Nodes=node[0010-0012]",
            "SwitchName=pod1 Switches=a_b_Nodes_x,leaf3",
            "SwitchName=pod2 Switches=leaf5,leaf7",
            "SwitchName=root Switches=pod1,pod2");
    assertThat(SlurmTopology.of(fabric.inventory(), List.of("node0004")).stream().skip(1))
        .containsExactly("SwitchName=leaf3 Nodes=node0004");
  }
}
