package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.TrapKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FabricsTest extends WatchedTest {
  @Test
  void twoPortsOnOneSubnetAreOneFabricAndTheSecondTakesOver() {
    sim.addLocalPort(TREE.hostPort(9));
    watch.start();
    assertThat(watch.fabrics().all()).hasSize(1);
    assertThat(watch.read("Attachment")).isEqualTo("mlx5_0:1");
    sim.port(TREE.hostPort(1)).unlink();
    watch.poll();
    assertThat(watch.read("Attachment")).isEqualTo("mlx5_1:1");
    assertThat(watch.findings("topology")).singleElement().asString().contains("node0001");
  }

  @Test
  void separateSubnetsAreSeparateFabricsThatKeepTheirNames() {
    IntStream.rangeClosed(1, 4).forEach(spine -> sim.port(TREE.uplink(3, spine)).unlink());
    sim.addLocalPort(TREE.hostPort(9));
    watch.start();
    assertThat(watch.read(BeanNames.fabric("fabric1"), "HcaCount")).isEqualTo(4);
    assertThat(watch.check("topology", "").output())
        .contains("fabric0: ", "fabric1: ", "fabric1_switches=1");
    watch.close();

    sim.port(TREE.hostPort(1)).unlink();
    watch.start();
    assertThat(watch.read(BeanNames.fabric("fabric1"), "HcaCount")).isEqualTo(4);
    assertThat(watch.findings("monitor"))
        .anyMatch(text -> text.startsWith("CRITICAL fabric0: mlx5_0:1"));
  }

  @Test
  void aTickWhileAFabricIsBeingAddedCausesNoSecondDiscovery() {
    watch.withListener(
        new FabricListener() {
          @Override
          public void published(FabricMonitor fabric) {
            watch.fabrics().tick();
          }
        });

    assertThat(watch.start().read("SweepCount")).isEqualTo(1L);
  }

  @Test
  void aPartitionMakesNoNewFabric() {
    sim.addLocalPort(TREE.hostPort(9));
    watch.start().close();
    IntStream.rangeClosed(1, 4).forEach(spine -> sim.port(TREE.uplink(3, spine)).unlink());
    assertThat(watch.start().fabrics().all()).hasSize(1);
  }

  @Test
  void configurationNamesAFabric() {
    sim.addLocalPort(TREE.hostPort(9));
    watch.withSettings(MonitorSettings.DEFAULTS.withFabricNames(Map.of("mlx5_1:1", "compute")));
    assertThat((String[]) watch.start().read(BeanNames.monitor(), "Fabrics"))
        .containsExactly("compute");
  }

  @Test
  void losingOurPortIsUnknownNotEverythingDownAndMendsItself() {
    watch.start();
    sim.port(TREE.hostPort(1)).unlink();
    assertThatThrownBy(watch::sweep).isInstanceOf(IllegalStateException.class);
    assertThat(watch.status("monitor")).isEqualTo(Status.CRITICAL);
    assertThat(watch.status("topology")).isEqualTo(Status.UNKNOWN);
    assertThat(
            watch
                .check(
                    "attribute", "mbean=fabricbeans:type=Fabric,fabric=fabric0&attribute=HcaCount")
                .verdict()
                .status())
        .isEqualTo(Status.UNKNOWN);
    assertThat(watch.read("HostsDown")).isEqualTo("");
    sim.port(TREE.hostPort(1)).relink();
    watch.tickUntil(() -> watch.status("monitor") == Status.OK);
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
  }

  @Test
  void withNoPortMonitorIsCriticalAndFabricChecksUnknownUntilOneComesUp() {
    sim.port(TREE.hostPort(1)).unlink();
    watch.start();
    assertThat(watch.check("monitor", "").output())
        .startsWith("FABRIC MONITOR CRITICAL: ")
        .contains("mlx5_0:1");
    assertThat(watch.check("links", "").output())
        .startsWith("FABRIC LINKS UNKNOWN: no fabric")
        .hasLineCount(1);
    sim.port(TREE.hostPort(1)).relink();
    watch.tickUntil(() -> watch.status("links") == Status.OK);
  }

  @Test
  void dataOlderThanThreePollsIsCriticalInMonitorAndUnknownElsewhere() {
    watch.start().pass(Duration.ofSeconds(89));
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
    assertThat(watch.check("monitor", "w=60").verdict().status()).isEqualTo(Status.WARNING);
    watch.pass(Duration.ofSeconds(2));
    assertThat(watch.status("monitor")).isEqualTo(Status.CRITICAL);
    assertThat(watch.check("links", "").output()).contains("UNKNOWN: the data is stale");
    Watch.until(
        () -> {
          watch.fabrics().tick();
          return watch.status("monitor") == Status.OK;
        });
    assertThat(watch.read("TopologyAgeSeconds")).isEqualTo(91L);
  }

  @Test
  void theNameMapIsRereadAndABrokenEditKeepsTheOldNames(@TempDir Path folder) throws IOException {
    Path map = Files.writeString(folder.resolve("map"), TREE.leaf(2) + " \"rack2\"\n");
    watch.withSettings(map, null, Thresholds.DEFAULTS, DisablePolicy.DEFAULTS).start();
    assertThat(watch.read(UPLINK, "NodeName")).isEqualTo("rack2");
    Files.writeString(map, TREE.leaf(2) + " \"rack two\"\n");
    watch.tickUntil(() -> watch.read(UPLINK, "NodeName").equals("rack two"));
    Files.writeString(map, "nonsense\n");
    watch.tickUntil(
        () -> watch.findings("monitor").stream().anyMatch(text -> text.contains("node-name-map")));
    assertThat(watch.read(UPLINK, "NodeName")).isEqualTo("rack two");
  }

  @Test
  void aStoredFabricWhoseAdapterIsAbsentIsAFindingUntilForgotten() {
    IntStream.rangeClosed(1, 4).forEach(spine -> sim.port(TREE.uplink(3, spine)).unlink());
    sim.addLocalPort(TREE.hostPort(9));
    watch.start().close();
    sim.removeLocalPort(TREE.hostPort(9));

    assertThat(watch.start().findings("monitor"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL fabric1 was watched before")
        .contains("fabricbeans forget fabric1");
    assertThatThrownBy(() -> watch.fabrics().forget("fabric0", "operator"))
        .hasMessageContaining("being watched");
    assertThat(watch.fabrics().forget("fabric1", "operator"))
        .startsWith("Forgot fabric1, with its baseline of 5 nodes");
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
    watch.close();
    assertThat(watch.start().status("monitor")).isEqualTo(Status.OK);
  }

  @Test
  @Timeout(60)
  void anErrorInASweepFailsItsCallerAndTheSweepsGoOn() {
    watch.start().failNextPoll(new NoClassDefFoundError("a jar was replaced"));

    assertThatThrownBy(watch::poll).hasMessageContaining("a jar was replaced");
    assertThat(watch.status("monitor")).isEqualTo(Status.CRITICAL);
    watch.tickUntil(() -> watch.status("monitor") == Status.OK);
    assertThat(watch.fabrics().alive()).isTrue();
    watch.close();
    assertThat(watch.fabrics().alive()).isFalse();
  }

  @Test
  void readersOfOneSnapshotAndSecondShareOneVerdict() {
    Verdict first = watch.start().fabric().verdicts().of(FabricCheck.CONGESTION);

    watch.subscription.raise(TrapKind.VENDOR, 7, sim.port(UPLINK).lid(), null);
    Watch.until(() -> watch.fabric().verdicts().situation().traps().received() == 1);
    assertThat(watch.fabric().verdicts().of(FabricCheck.CONGESTION)).isSameAs(first);
    watch.pass(Duration.ofSeconds(1));
    assertThat(watch.fabric().verdicts().of(FabricCheck.CONGESTION)).isNotSameAs(first);
  }

  @Test
  void whatTheSourceCannotSeeIsANoteAndNoAlarm() {
    sim.network().partition(0xFFFF, List.of(0x7FFF));

    assertThat(watch.start().check("monitor", "").output())
        .startsWith("FABRIC MONITOR OK")
        .containsPattern("\\[INFO] fabric0: .*limited member");
  }
}
