package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedTraffic;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.saved.Snapshots;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Traffic that backs up in the simulator, and what the check makes of its counters. */
class CongestionTreeTest {
  /** Six hosts to a leaf share two uplinks, all at 200 Gb/s. */
  private static final FatTree TREE = FatTree.of(2, 4, 6);

  private static final Duration POLL = Duration.ofSeconds(30);
  private static final String SLOW_HOST =
      "WARNING leaf04[2] <-> node0020 mlx5_0[1]: node0020 mlx5_0 receives slowly, so that its"
          + " switch waits 90% of the time (180 Gb/s), which holds back 3 hosts"
          + " (node[0002-0003,0008])";

  private Watch watch = new Watch(TREE.topology());
  private SimulatedTraffic traffic = watch.sim.traffic();

  @AfterEach
  void stop() {
    watch.close();
  }

  private void send(int from, int to, double gbps) {
    traffic.send(TREE.hostPort(from), TREE.hostPort(to), gbps);
  }

  private void allToAll(FatTree tree, int hosts) {
    for (int from = 1; from <= hosts; from++) {
      for (int to = 1; to <= hosts; to++) {
        if (from != to) {
          traffic.send(tree.hostPort(from), tree.hostPort(to), 200.0 / (hosts - 1));
        }
      }
    }
  }

  /** Hosts 2 and 8 send to the slow one, and host 3 shares an uplink with host 2. */
  private void slowHost() {
    traffic.receiveAtMost(TREE.hostPort(20), 20);
    send(2, 20, 100);
    send(8, 20, 100);
    send(3, 14, 100);
    send(15, 5, 100);
  }

  private List<String> run(int polls) {
    for (int poll = 0; poll < polls; poll++) {
      traffic.runFor(POLL);
      watch.poll();
    }
    return watch.findings("congestion");
  }

  private List<String> notes() {
    return watch.check("congestion", "").verdict().summary().notes();
  }

  @Test
  void aSlowHostIsOneWarningOnceItHasLasted() {
    watch.start();
    Instant began = watch.now();
    slowHost();

    assertThat(run(3)).isEmpty();
    assertThat(notes()).anyMatch(note -> note.contains("has lasted only 1m30s so far: leaf04[2]"));
    assertThat(run(1)).singleElement().asString().startsWith(SLOW_HOST);
    assertThat(watch.since("congestion")).isEqualTo(began);
    assertThat(Stream.of((CompositeData[]) watch.call("top", "wait", "", "", 20)))
        .filteredOn(row -> row.containsKey("root") && (Boolean) row.get("root"))
        .extracting(row -> row.get("port"))
        .containsExactly("leaf04[2]");
    assertThat(watch.events("finding.opened")).hasSize(1);
    assertThat(watch.check("node", "node=node0020").verdict().status()).isEqualTo(Status.WARNING);
    assertThat(watch.check("node", "node=node0003").verdict().status()).isEqualTo(Status.OK);

    traffic = watch.sim.traffic();
    assertThat(run(1)).isEmpty();
  }

  @Test
  void burstsRaiseNothingHoweverOftenTheyCome() {
    watch.start();
    slowHost();
    for (int burst = 0; burst < 3; burst++) {
      run(3);
      watch.poll();
    }
    traffic.runFor(Duration.ofMinutes(2));
    watch.pollAfter(Duration.ofMinutes(3));

    assertThat(watch.events("finding")).isEmpty();
  }

  @Test
  void aTreeOutlastsARestartAndIsInTheSnapshot(@TempDir Path folder) throws Exception {
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store).start();
      slowHost();
      run(4);
      Situation saved = Snapshots.reopened(watch.fabric().saved()).situation();
      assertThat(
              new Verdicts(saved, OpenFindings.NONE, Duration.ZERO)
                  .of(FabricCheck.CONGESTION)
                  .groups())
          .singleElement()
          .satisfies(group -> assertThat("WARNING " + group.text()).startsWith(SLOW_HOST));

      watch.close();
      watch.pass(POLL);
      watch.start();
      for (int poll = 0; poll < 6; poll++) {
        assertThat(run(1))
            .singleElement()
            .asString()
            .startsWith(SLOW_HOST)
            .doesNotContain("on and off");
      }
      watch.close();
    }
  }

  @Test
  void theDiscardsBehindARootArePartOfItsAlert() {
    watch.start();
    slowHost();
    watch.sim.port(TREE.hostPort(8)).add(Counter.XMIT_DISCARDS, 200);
    watch.sim.port(TREE.hostPort(15)).add(Counter.XMIT_DISCARDS, 200);

    assertThat(run(4))
        .hasSize(2)
        .anyMatch(line -> line.startsWith(SLOW_HOST) && line.contains("+200 at node0008"));
    assertThat(watch.events("finding.worsened"))
        .singleElement()
        .asString()
        .contains("receives slowly");
  }

  @Test
  void theTablesLeaveOutHostsThatWaitOnOtherWays() {
    watch.start();
    watch.readRoutes();
    slowHost();
    for (int poll = 0; poll < 4; poll++) {
      // Leaf 3 waits on the uplink that carries nothing to the slow host, and so does that spine.
      int spine =
          watch
                      .fabric()
                      .snapshot()
                      .routing()
                      .tables()
                      .switches()
                      .get(TREE.leaf(3))
                      .linear()
                      .port(watch.sim.port(TREE.hostPort(20)).lid())
                  == 7
              ? 2
              : 1;
      Stream.of(TREE.hostPort(13), TREE.uplink(3, spine), new PortId(TREE.spine(spine), 4))
          .forEach(port -> watch.sim.port(port).add(Counter.XMIT_WAIT, 50_000_000_000L));
      run(1);
    }

    assertThat(watch.findings("congestion")).singleElement().asString().startsWith(SLOW_HOST);
  }

  @Test
  void twoSlowHostsInAnAllToAllAreBothNamed() {
    watch.start();
    allToAll(TREE, 24);
    traffic.receiveAtMost(TREE.hostPort(7), 10).receiveAtMost(TREE.hostPort(20), 10);

    assertThat(run(4))
        .hasSize(2)
        .allMatch(line -> line.contains("receives slowly") && line.contains("22 hosts"));
  }

  @Test
  void manySendersFillTheLinkToOneHost() {
    watch.start();
    List.of(2, 8, 21).forEach(from -> send(from, 20, 200));
    send(19, 22, 60);

    assertThat(run(4))
        .singleElement()
        .asString()
        .contains(
            "full towards node0020 mlx5_0 at 4X HDR, which holds back 3 hosts"
                + " (node[0002,0008,0021])");
  }

  @Test
  void aDegradedCableIsBlamedEvenInABusyFabric() {
    watch.start();
    watch.sim.port(TREE.uplink(2, 1)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.sweep();
    allToAll(TREE, 24);

    assertThat(run(4))
        .singleElement()
        .asString()
        .startsWith("WARNING leaf02[7] <-> spine01[2]: degraded to 1X HDR and full towards");
  }

  @Test
  void anUplinkThatIsFullWhileTheOtherIsIdleIsARoot() {
    watch.start();
    send(2, 8, 200);
    send(3, 14, 200);
    send(4, 20, 200);

    assertThat(run(4))
        .singleElement()
        .asString()
        .containsPattern("full towards spine0. at 4X HDR.*node\\[0002-0004]");
  }

  @ParameterizedTest
  @CsvSource({
    "1, 2, 4, 6, 24, 200", "1, 2, 4, 6, 12, 200", "1, 1, 4, 6, 24, 200", "1, 4, 3, 7, 21, 200",
    "3, 2, 2, 5, 30, 200", "3, 2, 2, 5, 15, 200", "1, 6, 4, 6, 24, 100", "1, 2, 4, 6, 3, 100"
  })
  void anAllToAllRaisesNothingThoughEveryHostWaits(
      int pods, int spines, int leaves, int perLeaf, int hosts, double intake) {
    FatTree tree = new FatTree(pods, spines, leaves, perLeaf, TREE.rate());
    watch = new Watch(tree.topology()).start();
    traffic = watch.sim.traffic();
    allToAll(tree, hosts);
    IntStream.rangeClosed(1, hosts)
        .forEach(host -> traffic.receiveAtMost(tree.hostPort(host), intake));

    assertThat(run(4)).isEmpty();
    assertThat(watch.sim.port(tree.hostPort(1)).counter(Counter.XMIT_WAIT)).isPositive();
  }

  @Test
  void hostsThatWaitForBusyUplinksDoNotBlameANeighbourWhoseLinkIsFull() {
    watch.start();
    send(5, 6, 200);
    IntStream.rangeClosed(1, 4).forEach(host -> send(host, host + 6, 200));

    assertThat(run(4)).isEmpty();
  }

  @Test
  void waitsWithNothingAtTheirEndHaveNoRoot() {
    watch.start();
    for (int poll = 0; poll < 5; poll++) {
      Stream.of(TREE.hostPort(2), TREE.hostPort(3), TREE.uplink(1, 1))
          .forEach(port -> watch.sim.port(port).add(Counter.XMIT_WAIT, 80_000_000_000L));
      watch.poll();
    }

    assertThat(watch.findings("congestion")).isEmpty();
  }

  /**
   * NVIDIA's formula: 8 bytes a tick on Quantum, and 32 a lane before it. The link has 200 Gb/s.
   */
  @ParameterizedTest
  @CsvSource({"7, 46875000000", "31, 2929687500"})
  void oneRequestTellsWhatTicksAreWorth(int code, long ticks) {
    AtomicInteger asked = new AtomicInteger();
    tellTick(code, asked);
    watch.start();
    watch.sim.port(TREE.uplink(1, 1)).add(Counter.XMIT_WAIT, ticks);
    watch.sim.port(TREE.hostPort(1)).add(Counter.XMIT_WAIT, 5);
    watch.poll();

    assertThat(asked).hasValue(1);
    assertThat((Double) watch.read(TREE.uplink(1, 1), "XmitWaitPercent"))
        .isCloseTo(50, within(1e-6));
    assertThat((Double) watch.read(TREE.uplink(1, 1), "XmitWaitGbps")).isCloseTo(100, within(1e-6));
    assertThat(watch.read(TREE.hostPort(1), "XmitWaitPercent")).isNull();
    assertThat(notes()).hasSize(2);
    assertThat(notes().get(0)).endsWith("at leaf01[7], or 15s, now 50% of the time (100 Gb/s)");
    assertThat(notes().get(1)).endsWith("+5 at node0001 mlx5_0[1] (tick not known)");
    Leader first = Leader.now(watch.fabric().situation(), Leader.By.WAIT, 1).get(0);
    assertThat(first.value()).isEqualTo((double) ticks);
    assertThat(first.waitSeconds()).isCloseTo(15, within(1e-6));
  }

  @Test
  void withATickOfUnknownMeaningNoRootIsSoughtAndTheCheckSaysSo() {
    tellTick(3, new AtomicInteger());
    watch.start();
    slowHost();

    assertThat(run(5)).isEmpty();
    assertThat(notes())
        .anyMatch(note -> note.startsWith("congestion cannot be traced at 6 switches"));
  }

  /** The Tick is byte 2 of attribute 0x0010, whose data begins at byte 64. */
  private void tellTick(int code, AtomicInteger asked) {
    watch
        .sim
        .network()
        .tamper(
            reply -> {
              if (reply.madClass() == MadClass.PERFORMANCE && reply.get(Mad.ATTRIBUTE_ID) == 0x10) {
                asked.incrementAndGet();
                reply.bytes()[66] = (byte) code;
              }
              return List.of(reply);
            });
  }
}
