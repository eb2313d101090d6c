package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.backup.Backup;
import io.fabricbeans.state.backup.Restore;
import io.fabricbeans.state.history.HistorySettings;
import io.fabricbeans.state.history.PastFinding;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state directory on another host, with another adapter, on another leaf. */
class FailoverTest {

  private static final FatTree TREE = Watch.TREE;

  @TempDir Path folder;
  private final Watch watch = new Watch().withoutOwnJudging();
  private SqliteStore store;

  @AfterEach
  void stop() {
    watch.close();
    store.close();
  }

  private void start(Path state) throws RefusedException {
    store = new SqliteStore(state);
    watch
        .withStore(store)
        .withHistory(state.resolve("history.db"), HistorySettings.DEFAULT)
        .start();
    watch.sweep();
  }

  /** Takes the state as a kill would leave it. */
  private void moveTo(int host, Runnable meanwhile) throws Exception {
    watch.fabric().history().extent();
    store.flush();
    Backup.take(folder.resolve("first"), folder.resolve("backup"), "test");
    stop();
    Restore.of(folder.resolve("backup"), folder.resolve("second"));
    watch.sim.removeLocalPort(TREE.hostPort(1));
    watch.sim.addLocalPort(TREE.hostPort(host));
    meanwhile.run();
    watch.pass(Duration.ofMinutes(1));
    start(folder.resolve("second"));
    watch.poll();
  }

  private Map<String, Instant> open() {
    return watch
        .fabric()
        .saved()
        .findings()
        .all()
        .collect(Collectors.toMap(each -> each.finding().id(), OpenFinding::since));
  }

  @Test
  void everyFindingKeepsItsIdAndStartAndNothingIsAnnouncedAgain() throws Exception {
    start(folder.resolve("first"));
    watch.call("silence", "node0006", "1h", "new fans");
    watch.sim.port(TREE.downlink(6)).unlink();
    watch.sim.port(TREE.downlink(3)).unlink();
    watch.sim.port(TREE.uplink(1, 2)).unlink();
    watch.sim.port(TREE.uplink(2, 3)).add(Counter.SYMBOL_ERRORS, 500);
    watch.sim.node(TREE.spine(4)).silent(true);
    watch.sweep();
    watch.poll();
    Map<String, Instant> before = open();
    List<String> told = watch.events("finding.");
    assertThat(before).hasSizeGreaterThan(4);

    moveTo(9, () -> {});

    assertThat(watch.fabrics().all()).extracting(FabricMonitor::name).containsExactly("fabric0");
    assertThat(watch.fabrics().absent().names()).isEmpty();
    assertThat(open()).isEqualTo(before);
    assertThat(watch.events("finding.")).isEqualTo(told);
    assertThat(watch.findings("topology")).noneMatch(each -> each.contains("node0006"));
    assertThat(watch.findings("local")).isEmpty();
    assertThat(watch.fabric().history().findings(watch.fabric().span("1h", null)))
        .filteredOn(past -> past.kind() != null)
        .extracting(PastFinding::id)
        .containsExactlyInAnyOrderElementsOf(before.keySet());
  }

  @Test
  void theDeadHostIsTheOneNewsAndIsNoFaultOfTheMonitor() throws Exception {
    start(folder.resolve("first"));

    moveTo(9, () -> watch.sim.port(TREE.downlink(1)).unlink());

    assertThat(watch.events("finding.")).singleElement().asString().contains("node0001");
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
  }
}
