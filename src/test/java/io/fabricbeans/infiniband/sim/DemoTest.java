package io.fabricbeans.infiniband.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DemoTest {
  private static final Map<DemoScenario, List<Kind>> PLANTED =
      Map.of(
          DemoScenario.DEFAULT,
          List.of(
              Kind.DEGRADED,
              Kind.SLOWER_THAN_PEERS,
              Kind.STUCK,
              Kind.ERRORS,
              Kind.CONGESTION,
              Kind.SLOW_RECEIVER,
              Kind.POOR_SIGNAL,
              Kind.POOR_SIGNAL,
              Kind.HOT,
              Kind.BAD_SUPPLY,
              Kind.SETTINGS,
              Kind.UNREACHABLE,
              Kind.ROUTING_LOOP,
              Kind.CREDIT_LOOP,
              Kind.IMBALANCE,
              Kind.MULTICAST,
              Kind.KEY_BLOCKED),
          DemoScenario.INCIDENTS,
          List.of(
              Kind.LOSSY,
              Kind.DEGRADED,
              Kind.SLOWER_THAN_PEERS,
              Kind.SLOW_CABLE,
              Kind.FULL_LINK,
              Kind.RENAMED,
              Kind.NEW_MANAGER,
              Kind.FIRMWARE,
              Kind.REBOOTED,
              Kind.KEY_LOST,
              Kind.KEY_LIMITED,
              Kind.ISOLATED),
          // Only the command saves this scenario's files, so DemoIT looks for its findings.
          DemoScenario.COMMISSIONING,
          List.of(Kind.AWAITED, Kind.UNKNOWN_KEY, Kind.NO_KEY, Kind.ENGINE_FALLBACK),
          DemoScenario.XDR,
          List.of(Kind.DEGRADED, Kind.DEGRADED, Kind.CHIP_MISSING, Kind.WIRING, Kind.UNREACHABLE),
          DemoScenario.Q3200,
          List.of(Kind.PLANES_UNKNOWN));

  private static FabricSource open(Demo demo) throws FabricException {
    return new InfinibandFinder(demo.hostPorts(), InfinibandSettings.DEFAULT)
        .scan()
        .usable()
        .get(0)
        .open();
  }

  @Test
  void theRunningDemoHasItsFaultsAndRaisesTraps() throws Exception {
    try (Demo demo = Demo.start(DemoScenario.DEFAULT);
        FabricSource source = open(demo)) {
      List<Notice> notices = new CopyOnWriteArrayList<>();
      Topology topology = source.discover(nodes -> {}).topology();
      source.subscribe(notices::add);

      assertThat(topology.ports().filter(port -> port.link().state().equals(PortState.INIT)))
          .hasSize(2);
      assertThat(
              topology
                  .ports()
                  .filter(port -> port.link().up() && port.link().rate().width().equals(Width.X1)))
          .hasSize(2);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> notices.stream().anyMatch(notice -> notice.number() == 129));
    }
  }

  @Test
  void aGivenTopologyStaysAsItIsWhileTrafficMoves() throws Exception {
    FatTree tree = FatTree.of(2, 2, 2);
    try (Demo demo = Demo.start(tree.topology());
        FabricSource source = open(demo)) {
      Survey first = source.discover(nodes -> {});

      assertThat(first.topology().links())
          .containsExactlyInAnyOrderElementsOf(tree.topology().links().toList());
      assertThat(first.topology().ports().filter(port -> port.peer() != null))
          .allMatch(port -> port.link().active() && port.link().rate().equals(tree.rate()));
      assertThat(source.poll(Set.of(), Set.of()).samples())
          .hasSize(16)
          .allSatisfy(
              (port, sample) ->
                  assertThat(sample.value(Counter.XMIT_DATA))
                      .isGreaterThan(first.samples().get(port).value(Counter.XMIT_DATA)));
    }
  }

  /** The scenario's clock is not started, so no link flaps and no trap is repeated. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "COMMISSIONING")
  void theChecksFindWhatIsPlantedAndNothingElse(DemoScenario scenario) throws IOException {
    try (WatchedDemo watched = WatchedDemo.of(scenario)) {
      Watch watch = watched.watch();
      Demo demo = watched.demo();
      List<Kind> found = new ArrayList<>();
      for (FabricCheck check : FabricCheck.values()) {
        watch.fabric().verdicts().of(check).findings().map(Finding::kind).forEach(found::add);
      }

      assertThat(found).containsExactlyInAnyOrderElementsOf(PLANTED.get(scenario));
      assertThat(Files.readString(Path.of("docs/simulator.md")))
          .contains(demo.faults().stream().map(fault -> "`" + fault.split(" ")[0] + "`").toList());
    }
  }

  /** A new kind of finding must join a scenario, or one of these lists. */
  @Test
  void everyKindIsShownOrHasAReasonNotToBe() {
    Map<String, List<Kind>> reasons =
        Map.of(
            "the running demo's clock brings it on",
            List.of(Kind.DOWN, Kind.FLAPPING, Kind.BOUNCED, Kind.OVER_TRAP_THRESHOLD),
            "the scenario incidents shows it, but Watch reads every device without a trial",
            List.of(Kind.FAILED_TRIAL),
            "only a file or a diagnosis has counts with no date",
            List.of(Kind.ERRORS_UNDATED, Kind.CONGESTION_UNDATED),
            "only the check of one node gives it",
            Kind.ofCheck("node"),
            "the demo would be crowded, and its check's own tests show it",
            Stream.of(
                    """
                    NOISY LINKS_RESTARTED WAITING ERRORS_FULL ERRORS_UNREAD CONGESTION_FULL
                    CONGESTION_UNREAD SWITCH_MISSING ADAPTER_MISSING ADAPTER_SILENT ADAPTER_CUT_OFF
                    MOVED REPLACED DISPLACED UNACCEPTED DUPLICATE_GUID DUPLICATE_LID NO_SINGLE_MASTER
                    SLOW_SA IDLE_MASTER SILENT_MANAGER TAKEOVER NO_TRAP_SOURCE TRAP_STORM
                    SECURITY_TRAP SIGNAL_STALE BAD_FANS HARDWARE_STALE RAIL UPLINKS TOO_FEW_ADAPTERS
                    EARLIER_ERRORS NAMES NO_ACCESS STARTING STALE_COUNTERS NO_ANSWER MONITOR_UNREAD
                    BROKEN_COMPONENT LOCAL_PORT\
                    """
                        .split("\\s+"))
                .map(Kind::valueOf)
                .toList());

    assertThat(
            Stream.concat(PLANTED.values().stream(), reasons.values().stream())
                .flatMap(List::stream))
        .contains(Kind.values());
  }
}
