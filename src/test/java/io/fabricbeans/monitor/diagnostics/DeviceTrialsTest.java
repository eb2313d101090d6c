package io.fabricbeans.monitor.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Readings;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.StateStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole monitor, on switches whose firmware cannot bear to be read. */
@Tag("slow")
class DeviceTrialsTest {
  private static final FatTree TREE = FatTree.of(3, 2, 2);
  private static final int GENERAL_INFO = 0;
  private static final int PDDR = 0x5031;
  private static final Guid FIRST = TREE.spine(3);
  private static final List<Guid> SWITCHES =
      List.of(TREE.spine(1), TREE.spine(2), FIRST, TREE.leaf(1), TREE.leaf(2));

  private final Simulator sim = new Simulator(TREE.topology());
  private final Set<Guid> harmed = ConcurrentHashMap.newKeySet();
  @TempDir private Path folder;
  private StateStore store;
  private Fabrics fabrics;

  private FabricMonitor fabric() {
    return fabrics.all().get(0);
  }

  private void fragile(List<Guid> switches, int register, Consumer<SimulatedNode> harm) {
    for (Guid guid : switches) {
      SimulatedNode node = sim.node(guid);
      node.onVendorRequest(
          asked -> {
            if (asked == register) {
              harmed.add(guid);
              harm.accept(node);
            }
          });
    }
  }

  private static void restart(SimulatedNode node) {
    node.uptime(Duration.ZERO);
  }

  private void start(boolean withPass) throws Exception {
    store = new SqliteStore(folder);
    fabrics =
        new Fabrics(
            MonitorSettings.DEFAULTS.withDiagnostics(withPass, Duration.ofMinutes(15)),
            List.of(new InfinibandFinder(sim, InfinibandSettings.DEFAULT)),
            store,
            List.of(),
            InstantSource.system());
    until(() -> !fabrics.starting() && fabric().snapshot().sweeps().discoveredAt() != null);
  }

  private void firstPass() throws Exception {
    start(true);
    until(() -> !fabric().snapshot().physical().inFirstPass());
  }

  @AfterEach
  void stop() throws Exception {
    fabrics.close();
    store.close();
  }

  private void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              fabrics.tick();
              return condition.call();
            });
  }

  private List<String> warnings() {
    return fabrics.judge(fabrics.all(), Limits.NONE).groups().stream()
        .map(Group::text)
        .filter(text -> text.contains("physical layer"))
        .toList();
  }

  private List<Guid> measured() {
    return SWITCHES.stream()
        .filter(guid -> fabric().snapshot().physical().node(guid).hasSensors())
        .toList();
  }

  @Test
  void aSoundFabricIsReadWholeInItsFirstPass() throws Exception {
    sim.node(TREE.leaf(2)).firmwareBuild(7);
    sim.node(TREE.host(3)).ignoreVendorClass(true);
    firstPass();

    assertThat(measured()).isEqualTo(SWITCHES);
    assertThat(warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    GENERAL_INFO + ", restarted",
    PDDR + ", restarted",
    GENERAL_INFO + ", stopped answering",
    PDDR + ", stopped answering"
  })
  void oneSpineIsHarmedAndNoOtherSwitchEvenAfterARestart(int register, String harm)
      throws Exception {
    fragile(
        SWITCHES,
        register,
        harm.equals("restarted") ? DeviceTrialsTest::restart : node -> node.silent(true));
    firstPass();
    assertThat(harmed).containsExactly(FIRST);
    assertThat(fabric().snapshot().physical().port(TREE.hostPort(3)).bitErrors().rates())
        .isNotNull();

    stop();
    harmed.clear();
    sim.node(FIRST).silent(false);
    firstPass();
    fabric().inspect("all");

    assertThat(harmed).isEmpty();
    assertThat(measured()).isEmpty();
    assertThat(warnings())
        .singleElement()
        .asString()
        .contains("(5 nodes): spine03 " + harm, "fabricbeans inspect --retry " + FIRST);
  }

  @Test
  void eachFirmwareHasItsOwnTrialAndAnUpgradeEndsTheWarning() throws Exception {
    List<Guid> old = List.of(TREE.spine(1), TREE.spine(2));
    old.forEach(guid -> sim.node(guid).firmwareBuild(7));
    fragile(old, PDDR, DeviceTrialsTest::restart);
    firstPass();

    assertThat(harmed).containsExactly(TREE.spine(2));
    assertThat(measured()).containsExactly(FIRST, TREE.leaf(1), TREE.leaf(2));
    assertThat(warnings()).singleElement().asString().contains("firmware 27.2012.0007");

    old.forEach(guid -> sim.node(guid).firmwareBuild(8).onVendorRequest(any -> {}));
    fabric().inspect("all");
    assertThat(measured()).isEqualTo(SWITCHES);
    assertThat(warnings()).isEmpty();
  }

  @Test
  void anInspectionOfEverythingTriesOneDeviceFirstToo() throws Exception {
    fragile(SWITCHES, PDDR, DeviceTrialsTest::restart);
    start(false);

    assertThat(fabric().inspect("all").ports()).containsKey(TREE.hostPort(3));
    assertThat(harmed).containsExactly(FIRST);
  }

  @Test
  void aTrialThatTheDaemonDidNotOutliveIsJudgedAtTheNextStart() throws Exception {
    fragile(SWITCHES, PDDR, node -> node.silent(true));
    start(false);
    CompletableFuture<Readings> trial =
        CompletableFuture.supplyAsync(() -> fabric().inspect("spine02"));
    Watch.until(() -> !harmed.isEmpty());
    stop();
    assertThat(trial).failsWithin(Duration.ofMinutes(1));

    harmed.clear();
    firstPass();
    assertThat(harmed).isEmpty();
    assertThat(warnings()).singleElement().asString().contains("spine02 stopped answering");
  }

  @Test
  void anOperatorHasTheNamedSwitchTriedAgain() throws Exception {
    fragile(SWITCHES, PDDR, DeviceTrialsTest::restart);
    firstPass();

    fabric().retryInspection("spine01", "ann");
    assertThat(harmed).containsExactlyInAnyOrder(FIRST, TREE.spine(1));
    assertThat(warnings()).singleElement().asString().contains("spine01 restarted");

    fragile(SWITCHES, PDDR, node -> {});
    assertThat(fabric().retryInspection("spine02", "ann").ports()).isNotEmpty();
    assertThat(warnings()).isEmpty();
    assertThat(fabric().events().recent(EventLog.KEPT))
        .filteredOn(event -> event.type().startsWith("fabricbeans.trial."))
        .extracting(FabricEvent::type)
        .containsExactly(
            EventTypes.TRIAL_FAILED,
            EventTypes.TRIAL_REPEATED,
            EventTypes.TRIAL_FAILED,
            EventTypes.TRIAL_REPEATED);
  }
}
