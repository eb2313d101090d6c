package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedTraffic;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code explain} finds above the leaves, in a tree of three tiers. */
class ExplainRoutesTest {
  /** Three pods, each of two spines and two leaves with two hosts. */
  private static final FatTree TREE = new FatTree(3, 2, 2, 2, Watch.TREE.rate());

  private static final String JOB = "node0003,node0007";

  private final Watch watch = new Watch(TREE.topology());

  @BeforeEach
  void start(@TempDir Path folder) {
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
    watch.poll();
  }

  @AfterEach
  void stop() {
    watch.close();
  }

  private CompositeData explain(String hosts, String from) {
    return (CompositeData) watch.call("explain", hosts, from, "");
  }

  private List<String> causes(String hosts) {
    return WithHistory.rows(explain(hosts, "1h").get("causes"), "kind", "text");
  }

  private String lookedAt(String from) {
    return (String) explain(JOB, from).get("lookedAt");
  }

  /** The cables of the cores. All take errors, and the job's streams show which of them it uses. */
  private Map<Boolean, List<String>> coreCablesByUse() {
    watch
        .sim
        .traffic()
        .send(TREE.hostPort(3), TREE.hostPort(7), 1)
        .send(TREE.hostPort(7), TREE.hostPort(3), 1)
        .runFor(Duration.ofSeconds(1));
    List<PortId> ports =
        IntStream.rangeClosed(1, TREE.cores())
            .mapToObj(core -> watch.fabric().snapshot().topology().node(TREE.core(core)))
            .flatMap(core -> core.ports().stream())
            .filter(port -> port.peer() != null)
            .map(Port::id)
            .toList();
    ports.forEach(port -> watch.sim.port(port).add(Counter.SYMBOL_ERRORS, 50));
    watch.poll();
    return ports.stream()
        .collect(
            Collectors.partitioningBy(
                port ->
                    watch.sim.port(port).counter(Counter.XMIT_DATA)
                            + watch.sim.port(port).counter(Counter.RCV_DATA)
                        > 0,
                Collectors.mapping(
                    watch.fabric().snapshot().inventory()::showCable, Collectors.toList())));
  }

  private List<String> cablesWithErrors() {
    return causes(JOB).stream()
        .map(line -> line.substring("errors ".length(), line.indexOf(':')))
        .toList();
  }

  @Test
  void ofTheTopTierItTellsJustWhatTheJobsRoutesCross() {
    watch.readRoutes();
    Map<Boolean, List<String>> cables = coreCablesByUse();

    assertThat(cablesWithErrors())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(cables.get(true));
    assertThat(lookedAt("1h")).contains("more cables on the routes between them");
  }

  @Test
  void withNoTablesItTakesEveryShortestPathAndSaysSo() {
    Map<Boolean, List<String>> cables = coreCablesByUse();

    assertThat(cablesWithErrors())
        .containsAll(cables.get(true))
        .hasSizeGreaterThan(cables.get(true).size())
        .noneMatch(cable -> cable.contains("spine05") || cable.contains("spine06"));
    assertThat(lookedAt("1h"))
        .contains("on any shortest path between them (there are no forwarding tables)");
  }

  @Test
  void aCableThatTheRoutesHaveLeftIsStillTold() {
    watch.readRoutes();
    String used = coreCablesByUse().get(true).get(0);
    watch
        .fabric()
        .snapshot()
        .topology()
        .links()
        .filter(link -> watch.fabric().snapshot().names().show(link).equals(used))
        .forEach(link -> watch.sim.port(link.first()).unlink());
    watch.sweep();
    watch.readRoutes();
    watch.poll();
    watch.poll();

    assertThat(causes(JOB)).anyMatch(line -> line.startsWith("uplink " + used));
    assertThat(lookedAt("1h")).contains("(the routes may have changed since then)");
    assertThat(lookedAt("30s")).contains("on the routes between them");
  }

  @Test
  void aSlowHostOutsideTheJobIsNamedToItsVictimsAlone() {
    watch.readRoutes();
    SimulatedTraffic traffic =
        watch
            .sim
            .traffic()
            .receiveAtMost(TREE.hostPort(8), 10)
            .send(TREE.hostPort(3), TREE.hostPort(8), 100)
            .send(TREE.hostPort(4), TREE.hostPort(8), 100);
    for (int poll = 0; poll < 5; poll++) {
      traffic.runFor(Duration.ofSeconds(30));
      watch.poll();
    }
    watch.poll();

    assertThat(causes("node0003"))
        .first()
        .asString()
        .startsWith(
            "root outside the job: leaf04[2] <-> node0008 mlx5_0[1]: node0008 mlx5_0 receives"
                + " slowly");
    assertThat(causes("node0008")).first().asString().startsWith("root in the job: ");
    assertThat(causes("node[0009-0012]")).isEmpty();
  }

  @Test
  void aRoutingFaultIsToldToTheHostsThatItCutOff() {
    watch.sim.tables().misroute(TREE.leaf(2), TREE.host(7), FabricSource.NO_PORT);
    watch.readRoutes();
    watch.poll();
    watch.sim.tables().mend();
    watch.readRoutes();
    watch.poll();

    assertThat(causes(JOB)).singleElement().asString().startsWith("routing switch leaf02");
    assertThat(causes("node0001,node0008")).isEmpty();
  }

  @Test
  void routesThatChangedElsewhereLeaveTheJobsKnown() {
    watch.readRoutes();
    watch.sim.port(TREE.uplink(6, 1)).unlink();
    watch.sweep();
    watch.readRoutes();
    watch.poll();

    assertThat(lookedAt("1h")).contains("on the routes between them");
  }

  @Test
  void aChangeAfterTheJobLeavesItsRoutesKnown() {
    watch.readRoutes();
    String end = watch.now().toString();
    watch.sim.port(TREE.uplink(2, 1)).unlink();
    watch.sweep();
    watch.poll();

    assertThat((String) ((CompositeData) watch.call("explain", JOB, "1h", end)).get("lookedAt"))
        .contains("on the routes between them");
    assertThat(lookedAt("1h")).contains("(the routes may have changed since then)");
  }
}
