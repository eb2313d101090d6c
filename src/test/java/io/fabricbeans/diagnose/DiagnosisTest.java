package io.fabricbeans.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.outputs.acceptance.AcceptanceReport;
import io.fabricbeans.queries.StatusQuery;
import io.fabricbeans.sources.omnipath.Bench;
import io.fabricbeans.sources.opensm.OpenSmLog;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A soak on the built-in simulator, and what is made of it. */
@Tag("slow")
class DiagnosisTest {
  private static final FatTree TREE = FatTree.of(2, 3, 3);

  /** The trial of each model takes seconds. */
  private static final MonitorSettings COUNTERS_ONLY =
      MonitorSettings.DEFAULTS.withDiagnostics(false, Duration.ofHours(1));

  @TempDir Path folder;
  private final Simulator sim = new Simulator(TREE.topology());

  private static AttachmentFinder finder(Simulator simulator) {
    return new InfinibandFinder(simulator, InfinibandSettings.DEFAULT);
  }

  private static Soak.Result soak(List<AttachmentFinder> finders, List<NoticeFeed> feeds)
      throws Exception {
    return Soak.run(
        COUNTERS_ONLY, finders, feeds, new FabricListener() {}, Duration.ZERO, doing -> {});
  }

  /** Runs {@code meanwhile} between the first reading and the last. */
  private Assessment soak(MonitorSettings settings, Runnable meanwhile) throws Exception {
    Soak.Result result =
        Soak.run(
            settings,
            List.of(finder(sim)),
            List.of(),
            new FabricListener() {},
            Duration.ZERO,
            doing -> {
              if (doing.startsWith("Reading")) {
                meanwhile.run();
              }
            });
    return new Assessment(result.fabrics().get(0), List.of());
  }

  @Test
  void theSecondReadingOfOmniPathWaitsForANewImage() throws Exception {
    try (Bench bench = new Bench()) {
      bench.frontEnd.performance().sweep(Instant.now().minusSeconds(5));
      bench.fabric.count(Bench.TREE.downlink(3), Counter.RCV_ERRORS, 7);

      Soak.Result result =
          Soak.run(
              COUNTERS_ONLY,
              List.of(bench.way(Duration.ofSeconds(30))),
              List.of(),
              new FabricListener() {},
              Duration.ZERO,
              doing -> {
                if (doing.startsWith("Waiting")) {
                  bench.frontEnd.performance().sweep(Instant.now());
                }
              });

      assertThat(
              at(new Assessment(result.fabrics().get(0), List.of()), Bench.TREE.downlink(3))
                  .errors())
          .isEqualTo(7);
    }
  }

  @Test
  void waitsInTheSoakAreGivenAsTime() throws Exception {
    // At 200 Gb/s, so many ticks of 8 bytes take a second.
    Assessment assessment =
        soak(
            COUNTERS_ONLY, () -> sim.port(TREE.downlink(3)).add(Counter.XMIT_WAIT, 3_125_000_000L));

    assertThat(at(assessment, TREE.downlink(3)).secondsWaited()).isBetween(0.999, 1.001);
    assertThat(report(assessment)).contains(" Gb/s)");
  }

  private static List<String> failed(Assessment assessment) {
    return assessment.outcomes().stream().filter(Outcome::failed).map(Outcome::name).toList();
  }

  private static LinkSoak at(Assessment assessment, PortId port) {
    return assessment.diagnosis().links().stream()
        .filter(each -> each.link().ends().anyMatch(port::equals))
        .findFirst()
        .orElseThrow();
  }

  private static String report(Assessment assessment) throws IOException {
    StringWriter out = new StringWriter();
    AcceptanceReport.write(List.of(assessment), List.of(), "1.0", ZoneOffset.UTC, out);
    return out.toString();
  }

  @Test
  void aHealthyFabricPassesAndWhatWasNotReadIsNotRun() throws Exception {
    PortId port = TREE.downlink(4);
    sim.port(port).add(Counter.XMIT_DATA, 7_000);
    Assessment found = soak(COUNTERS_ONLY, () -> sim.port(port).add(Counter.XMIT_DATA, 500_000));

    assertThat(failed(found)).isEmpty();
    assertThat(found.outcomes())
        .filteredOn(each -> each.status() == null)
        .extracting(Outcome::name)
        .containsExactly("traps", "signal", "hardware");
    assertThat(at(found, port).bytesFrom(port)).isEqualTo(2_000_000);
    assertThat(report(found))
        .contains("<strong>Passed", "Not run: traps, signal and hardware", "2.0 MB");
    assertThat(sim.network().reportClaims()).isZero();
    assertThat(sim.openTransports()).isZero();
  }

  @Test
  void aDropOfAHostsLinkFailsTheSoak() throws Exception {
    SimulatedPort port = sim.port(TREE.downlink(4));
    port.add(Counter.LINK_DOWNED, 9);
    Assessment found =
        soak(
            COUNTERS_ONLY,
            () -> {
              port.unlink();
              port.relink();
            });

    assertThat(failed(found)).contains("soak");
    assertThat(at(found, TREE.downlink(4)).drops()).isOne();
    assertThat(found.status(false))
        .anyMatch(line -> line.section().equals("finding") && line.text().contains("node0004"));

    Path file = folder.resolve("soak.snapshot");
    SnapshotFile.save(found.saved(), "test", file);
    SavedFabric opened = SnapshotFile.read(file);
    assertThat(StatusQuery.of(opened.verdicts(), true, opened.tests(), "all", false))
        .filteredOn(line -> line.name().equals("soak"))
        .extracting(line -> line.section() + " " + line.status())
        .containsExactly("check WARNING", "finding WARNING");
  }

  @Test
  void errorsOfTheSoakAreToldFromEarlierOnes() throws Exception {
    SimulatedPort port = sim.port(TREE.uplink(1, 1)).add(Counter.SYMBOL_ERRORS, 3);
    Assessment found = soak(COUNTERS_ONLY, () -> port.add(Counter.SYMBOL_ERRORS, 50));

    assertThat(failed(found)).containsExactly("errors");
    assertThat(at(found, TREE.uplink(1, 1)).errors()).isEqualTo(50);
    assertThat(at(found, TREE.uplink(1, 1)).earlierErrors()).isEqualTo(3);
  }

  @Test
  void aHostWhoseCountersAreUnreadDoesNotPass() throws Exception {
    sim.node(TREE.host(5)).countersSilent(true);
    Assessment found = soak(COUNTERS_ONLY, () -> {});

    assertThat(failed(found)).contains("monitor", "errors");
    assertThat(at(found, TREE.hostPort(5)).watched()).isFalse();
    assertThat(found.unread())
        .anyMatch(line -> line.equals("errors: 1 of 30 ports gave no reading: node0005 mlx5_0[1]"));
  }

  @Test
  void aModelThatCannotBearThePhysicalLayersRequestsLosesOneDevice() throws Exception {
    Set<Guid> harmed = ConcurrentHashMap.newKeySet();
    for (int host = 1; host <= TREE.hosts(); host++) {
      Guid guid = TREE.host(host);
      sim.node(guid)
          .onVendorRequest(
              register -> {
                harmed.add(guid);
                sim.node(guid).silent(true);
              });
    }
    Assessment found = soak(MonitorSettings.DEFAULTS, () -> {});

    assertThat(harmed).hasSize(1);
    assertThat(found.status(false))
        .anyMatch(line -> line.name().equals("hardware") && line.status().equals("OK"));
    assertThat(Assessment.monitor(List.of(found), List.of()).findings())
        .anyMatch(each -> each.kind() == Kind.FAILED_TRIAL);
  }

  @Test
  void twoPortsOnOneSubnetAreOneFabricAndAnotherSubnetIsAnother() throws Exception {
    sim.addLocalPort(TREE.hostPort(7));
    Topology other =
        TopologyFile.read(
            Files.writeString(
                folder.resolve("other"),
                "Switch 4 \"s\"\n"
                    + "[1] \"a\"[1]\n"
                    + "[2] \"b\"[1]\n\n"
                    + "Hca 1 \"a\"\n"
                    + "[1] \"s\"[1]\n\n"
                    + "Hca 1 \"b\"\n"
                    + "[1] \"s\"[2]\n"));
    Soak.Result result = soak(List.of(finder(sim), finder(new Simulator(other))), List.of());

    assertThat(result.fabrics())
        .extracting(each -> each.links().size())
        .containsExactlyInAnyOrder(15, 2);
  }

  @Test
  void withNoFabricItFails() {
    assertThatThrownBy(() -> soak(List.of(), List.of())).isInstanceOf(FabricException.class);
  }

  @Test
  void theFabricsTextStaysTextInTheReport() throws Exception {
    sim.node(TREE.leaf(2)).describeAs("</td><script>alert(1)</script>&lt; %s");
    sim.port(TREE.uplink(2, 1)).add(Counter.SYMBOL_ERRORS, 500);

    assertThat(report(soak(COUNTERS_ONLY, () -> {})))
        .contains(
            "<strong>Not passed", "&lt;/td&gt;&lt;script&gt;alert(1)&lt;/script&gt;&amp;lt; %s")
        .doesNotContain("<script", "src=", "href=", "url(");
  }

  @Test
  void whatIsNotReadNamesTheLogAndTheBalance() throws Exception {
    assertThat(soak(COUNTERS_ONLY, () -> {}).unread())
        .anyMatch(line -> line.startsWith("sm: ") && line.contains("traps.opensm-log"))
        .anyMatch(line -> line.startsWith("routes: ") && line.contains("routes.adaptive=false"));
  }

  @Test
  void theMastersLogTellsOfAFallbackAndHasBalanceJudged() throws Exception {
    Guid master = TREE.topology().node(TREE.leaf(1)).address().portGuid();
    Path file =
        Files.write(
            folder.resolve("opensm.log"),
            Stream.of(
                    "OpenSM 3.3.23",
                    "Entering MASTER state",
                    "ucast_mgr_route: ftree: cannot build lid matrices",
                    "osm_ucast_mgr_process: minhop tables configured on all switches")
                .map(line -> "Dec 25 13:16:39 890839 [E805] 0x01 -> " + line)
                .toList());
    try (OpenSmLog log = new OpenSmLog(file, master, port -> false)) {
      Soak.Result result = soak(List.of(finder(sim)), List.of(log));
      Assessment found = new Assessment(result.fabrics().get(0), List.of());

      assertThat(failed(found)).containsExactly("sm");
      assertThat(found.unread()).noneMatch(line -> line.matches("(sm|routes): .*"));
    }
  }

  @Test
  void aBlackHoleOnOurOwnPathIsOneFinding() throws Exception {
    sim.tables().misroute(TREE.leaf(3), TREE.host(9), FabricSource.NO_PORT);

    assertThat(failed(soak(COUNTERS_ONLY, () -> {}))).containsExactly("routes");
  }
}
