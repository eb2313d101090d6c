package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.history.HistorySettings;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Goes on from files in which release 0.2.0 left 16 findings open, of all its fabric checks.
 * Several stand for more than one thing. The release had watched the faults of {@link #breakFabric}
 * come between 12:06 and 12:14, had taken traps about two ports, and had inspected everything.
 */
class UpgradedFindingsTest {

  private static final FatTree TREE = FatTree.of(4, 6, 5);
  private static final Instant UPGRADE = Instant.parse("2030-06-01T12:17:50Z");

  @TempDir Path folder;
  private final Watch watch = new Watch(TREE.topology());
  private final Simulator sim = watch.sim;
  private SqliteStore store;

  @BeforeEach
  void breakFabric() throws Exception {
    for (String name : List.of("state.db", "history.db")) {
      try (InputStream in = getClass().getResourceAsStream("release-0.2.0/many-findings/" + name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
    store = new SqliteStore(folder);
    watch.withStore(store).withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT);
    watch.pass(Duration.between(watch.now(), UPGRADE));

    IntStream.range(0, 3)
        .forEach(n -> sim.node(TREE.host(11 + 5 * n)).describeAs("gpu1 mlx5_" + n));
    // The audit misses this uplink, which was never there.
    sim.port(TREE.uplink(5, 2)).unlink();
    sim.managers().start(TREE.hostPort(2), 0, SubnetManager.State.STANDBY);
    sim.managers().stop(TREE.hostPort(2));
    sim.managers().frozen(sim.managers().ports().get(0), true);
    for (int drop = 0; drop < 4; drop++) {
      sim.port(TREE.uplink(3, 3)).relink();
      sim.port(TREE.uplink(3, 3)).unlink();
    }
    Stream.of(TREE.leaf(2), TREE.spine(1)).forEach(guid -> sim.node(guid).unlink());
    Stream.of(16, 21, 26, 27, 28, 29, 30).forEach(host -> sim.node(TREE.host(host)).unlink());
    sim.node(TREE.host(3)).counterSupport(CounterSupport.NARROW_ONLY);
    sim.port(TREE.hostPort(3)).set(Counter.SYMBOL_ERRORS, 65_535);
    Stream.of(13, 14).forEach(host -> sim.node(TREE.host(host)).countersSilent(true));
    sim.port(TREE.hostPort(18)).rxPower(0, -20);
    sim.node(TREE.leaf(4)).temperature(106).fan(3, 100);
  }

  @AfterEach
  void stop() {
    watch.close();
    store.close();
  }

  /** The physical layer has its first reading only after some minutes. */
  private void upgrade() {
    watch.start();
    IntStream.range(0, 4).forEach(unused -> watch.pollAfter(Duration.ofMinutes(1)));
    watch.call("inspect", "all");
    IntStream.range(0, 4).forEach(unused -> watch.pollAfter(Duration.ofMinutes(1)));
  }

  @Test
  void nothingOpensOrClosesAndNothingIsToldTwice() {
    upgrade();

    assertThat(watch.fabric().events().recent(1000))
        .filteredOn(event -> !event.time().isBefore(UPGRADE))
        .extracting(FabricEvent::type)
        .isNotEmpty()
        .noneMatch(type -> type.startsWith("fabricbeans.finding"));
    assertThat(causes("all"))
        .containsExactlyInAnyOrder(
            "uplink from 12:06:01", // the cable that flaps
            "manager from 12:06:01", // the SA
            "manager from 12:06:01", // the activity count
            "manager from 12:06:01", // the standby
            "manager from 12:06:01, ended", // the event of its falling silent
            "drop from 12:07:37", // leaf02
            "uplink from 12:07:37", // spine01
            "drop from 12:07:37", // gpu1
            "errors from 12:13:38, ended",
            "other from 12:13:38", // the traps of each port
            "other from 12:13:38",
            "drop from 12:13:39", // each of five hosts
            "drop from 12:13:39",
            "drop from 12:13:39",
            "drop from 12:13:39",
            "drop from 12:13:39",
            "signal from 12:13:39",
            "hardware from 12:13:39", // the heat and the fan
            "hardware from 12:13:39");
  }

  @Test
  void whatCameBackDuringTheUpgradeKeepsItsOutage() {
    sim.node(TREE.host(26)).relink();
    upgrade();

    assertThat(causes("node0026")).containsOnlyOnce("drop from 12:13:39, ended");
    assertThat(causes("node0027")).containsOnlyOnce("drop from 12:13:39");
    assertThat(watch.events("finding.")).filteredOn(text -> text.contains("node[0026")).hasSize(1);
  }

  private List<String> causes(String hosts) {
    CompositeData answer = (CompositeData) watch.call("explain", hosts, "1h", "");
    return Stream.of((CompositeData[]) answer.get("causes"))
        .map(
            cause ->
                cause.get("kind")
                    + " from "
                    + cause.get("from").toString().substring(11, 19)
                    + (cause.get("to") == null ? "" : ", ended"))
        .toList();
  }
}
