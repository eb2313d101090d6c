package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.XdrFabric;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import io.fabricbeans.queries.slurm.HostState;
import io.fabricbeans.testbed.KeyedSubnet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnknownKeysTest extends WatchedTest {
  @TempDir Path directory;
  private KeyedSubnet subnet;

  @BeforeEach
  void start() throws Exception {
    subnet = new KeyedSubnet(sim, TREE.topology(), directory);
    watch.withSettings(subnet.settings()).start();
  }

  private void unlist(Guid node) throws Exception {
    subnet.unlisted.add(node);
    subnet.write();
    watch.poll();
    watch.pollAfter(Duration.ofSeconds(30));
  }

  private void assertOneUnknownAndNothingMissing() {
    assertThat(watch.findings("topology")).singleElement().asString().contains("unread", "M_Key");
    assertThat(watch.status("topology")).isEqualTo(Status.UNKNOWN);
    assertThat(watch.status("monitor")).isEqualTo(Status.WARNING);
    assertThat(watch.check("monitor", "").verdict().findings().map(each -> each.kind().label()))
        .contains("no-key")
        .doesNotContain("no-answer");
    assertThat(watch.findings("links")).isEmpty();
    assertThat(watch.fabric().snapshot().inventory().census().hostsDown()).isEmpty();
    assertThat(watch.events("node.vanished")).isEmpty();
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.UNKNOWN);
    assertThat(watch.check("node", "node=node0009").verdict().status()).isEqualTo(Status.OK);
    assertThat(sim.network().requests().refused()).isZero();
  }

  @Test
  void everyCheckThatIsOkSaysThatItsViewIsPartial() throws Exception {
    unlist(TREE.host(5));
    watch.fabric().inspect("all");
    watch.fabric().inspectAll(nodes -> {});
    watch.readRoutes();

    assertThat(Stream.of(FabricCheck.values()).map(watch.fabric().verdicts()::of))
        .filteredOn(verdict -> verdict.status() == Status.OK)
        .anyMatch(verdict -> verdict.check().equals("hardware"))
        .allSatisfy(
            verdict ->
                assertThat(verdict.summary().text())
                    .as(verdict.check())
                    .contains("partial: no M_Key"));
  }

  @Test
  void anAdapterWithoutAKeyIsUnreadUntilItHasOne() throws Exception {
    unlist(TREE.host(5));
    assertOneUnknownAndNothingMissing();

    subnet.unlisted.clear();
    subnet.write();
    watch.poll();
    watch.pollAfter(Duration.ofMinutes(10));
    watch.judge();
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
  }

  @Test
  void aSwitchWithoutAKeyIsOneFindingWithAllBehindIt() throws Exception {
    unlist(TREE.leaf(2));

    assertOneUnknownAndNothingMissing();
  }

  @Test
  void whatIsSeenToBeGoneIsMissingAllTheSame() throws Exception {
    unlist(TREE.leaf(2));
    sim.node(TREE.spine(3)).unlink();
    watch.sweep();

    assertThat(watch.fabric().snapshot().inventory().differences().missing())
        .containsExactly(TREE.spine(3));
    assertThat(watch.status("topology")).isEqualTo(Status.CRITICAL);
  }

  @Test
  void theTablesAreReadWithEachSwitchsKey() {
    assertThat(watch.readRoutes().switches()).hasSize(TREE.leaves() + TREE.spines());
    assertThat(sim.network().requests().refused()).isZero();
  }

  @Test
  void keysThatChangeBeforeTheirFilesAreWaitedFor() throws Exception {
    subnet.changeKeys();
    for (int attempt = 0; attempt < 3; attempt++) {
      watch.trySweep(true);
    }
    long refused = sim.network().requests().refused();
    watch.trySweep(true);
    assertThat(sim.network().requests().refused()).isEqualTo(refused);
    assertThat(watch.check("monitor", "").output()).contains("CRITICAL", "key-directory");

    subnet.write();
    watch.sweep();
    assertThat(watch.read("Discovery")).isEqualTo("smp");
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
  }

  @Test
  void aMasterWithoutAKeyIsNotSaidToBeGone() throws Exception {
    sim.managers().start(TREE.hostPort(5), 14, SubnetManager.State.STANDBY);
    sim.managers().takeOver(TREE.hostPort(5));
    watch.sweep();
    unlist(TREE.host(5));

    assertThat(watch.status("sm")).isEqualTo(Status.UNKNOWN);
    assertThat(sim.network().requests().refused()).isZero();
  }

  @Test
  void everyPlaneOfXdrIsReadWithItsChipsKey(@TempDir Path files) throws Exception {
    Topology chips = new XdrFabric(FatTree.of(2, 3, 2).topology()).topology();
    try (Watch xdr = new Watch(chips)) {
      KeyedSubnet keyed = new KeyedSubnet(xdr.sim, chips, files);
      xdr.withSettings(keyed.settings()).start().poll();
      assertThat(Stream.of("topology", "links", "sm").map(xdr::status)).containsOnly(Status.OK);

      keyed.unlisted.add(
          chips.nodes().values().stream()
              .filter(Node::isSwitch)
              .reduce((first, last) -> last)
              .orElseThrow()
              .guid());
      keyed.write();
      xdr.poll();
      xdr.pollAfter(Duration.ofSeconds(30));
      assertThat(xdr.status("topology")).isEqualTo(Status.UNKNOWN);
      assertThat(xdr.findings("links")).isEmpty();
      assertThat(xdr.sim.network().requests().refused()).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 6})
  void aHostThatMayOwnANeverReadAdapterIsUnknownAndNotReady(int hosts, @TempDir Path files)
      throws Exception {
    Blueprint rails = Blueprint.tree(1, 1, 4, hosts, 2, 1);
    try (Watch fresh = new Watch(rails.topology())) {
      KeyedSubnet keyed = new KeyedSubnet(fresh.sim, rails.topology(), files);
      keyed.unlisted.add(rails.guid("node0002 mlx5_3"));
      keyed.write();
      fresh.withSettings(keyed.settings()).start().pollAfter(Duration.ofMinutes(3));

      assertThat(HostState.of(fresh.fabric().verdicts(), false))
          .filteredOn(state -> !state.ready())
          .singleElement()
          .satisfies(
              state -> {
                assertThat(state.host()).isEqualTo("node0002");
                assertThat(state.status()).isEqualTo("UNKNOWN");
                assertThat(state.reason()).contains("M_Key");
              });
    }
  }

  @Test
  void statusNamesAKeyFileThatHasBecomeUnreadable() throws Exception {
    Files.writeString(directory.resolve("guid2mkey"), "no keys\n");
    watch.poll();

    assertThat((CompositeData[]) watch.call(BeanNames.monitor(), "status"))
        .filteredOn(line -> line.get("section").equals("note"))
        .singleElement()
        .extracting(line -> line.get("text"))
        .asString()
        .contains("guid2mkey", "still in use");
  }
}
