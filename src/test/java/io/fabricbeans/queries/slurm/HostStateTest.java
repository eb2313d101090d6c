package io.fabricbeans.queries.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.HostReadiness;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostStateTest {
  private static final FatTree TREE = Watch.TREE;

  private final Watch watch = new Watch().start();

  @AfterEach
  void stop() {
    watch.close();
  }

  private List<String> hosts(Predicate<HostState> wanted) {
    return HostState.of(watch.fabric().verdicts(), false).stream()
        .filter(wanted)
        .map(HostState::host)
        .toList();
  }

  private List<Object> hostsOf(String target) {
    return Stream.of((CompositeData[]) watch.call("hostsOf", target, false))
        .map(row -> row.get("host"))
        .toList();
  }

  private void unplug(int... hosts) {
    for (int host : hosts) {
      watch.sim.port(TREE.downlink(host)).unlink();
    }
    watch.sweep();
  }

  @Test
  void aHostWhoseLinkIsComingUpIsNeitherUnhealthyNorReady() {
    assertThat(hosts(HostState::ready)).hasSize(12);
    unplug(5, 6, 7);
    watch.sim.port(TREE.downlink(5)).stickInInit();
    watch.sim.port(TREE.downlink(6)).trainAt(new LinkRate(Width.X4, Speed.SDR));
    Stream.of(5, 6, 7).forEach(host -> watch.sim.port(TREE.downlink(host)).relink());
    watch.sweep();
    assertThat(hosts(HostState::unhealthy)).isEmpty();
    assertThat(hosts(host -> !host.ready())).containsOnly("node0005", "node0006", "node0007");
    assertThat(hosts(host -> !host.ready() && host.reason().isEmpty())).isEmpty();

    watch.pollAfter(Duration.ofMinutes(10));
    assertThat(hosts(host -> !host.ready())).containsExactly("node0005", "node0006");
  }

  @Test
  void aHostThatWasNotReadLatelyIsNotReady() {
    watch.sim.node(TREE.host(5)).countersSilent(true);
    watch.poll();
    assertThat(hosts(host -> !host.ready())).containsExactly("node0005");
    watch.pass(Duration.ofHours(1));
    assertThat(HostReadiness.isReady(watch.fabric().verdicts(), "node0006")).isFalse();
  }

  @Test
  void aSilenceMarksPlannedWorkAndMakesNoHostReady() {
    unplug(5, 6);
    watch.call("silence", "node0005", "1h", "new cable");
    assertThat(hosts(HostState::silenced)).containsExactly("node0005");
    assertThat(hosts(host -> !host.ready())).containsExactly("node0005", "node0006");
    watch.call("silence", "all", "1h", "upgrade");
    assertThat(hosts(HostState::silenced)).isEmpty();
  }

  @Test
  void aTargetSelectsTheHostsThatItNamesOrIsCabledTo() {
    unplug(6);
    assertThat(hostsOf("node[0005-0006]")).containsExactly("node0006", "node0005");
    assertThat(hostsOf("leaf02")).containsExactly("node0006", "node0005", "node0007", "node0008");
    assertThat(hostsOf("leaf02:3")).containsExactly("node0007");
    assertThat(hostsOf("spine01")).isEmpty();
    assertThatThrownBy(() -> hostsOf("nobody")).hasMessageContaining("unknown node");
  }

  @Test
  void aRefusalWarnsWhileItIsFreshAndTrue(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("refusals");
    DrainRefusals refusals =
        new DrainRefusals(file, () -> List.of(watch.fabric().verdicts()), watch::now);
    watch.fabrics().health().watch(refusals::health);
    refusals.report("rita", "node0005,node0006");
    assertThat(watch.status("monitor")).as("both are well").isEqualTo(Status.OK);

    unplug(5, 7);
    refusals.report("otto", "");
    assertThat(watch.findings("monitor")).singleElement().asString().contains("host (node0005)");
    Files.setLastModifiedTime(Files.writeString(file, "node0007\n"), FileTime.from(watch.now()));
    refusals.report("rita", "");
    assertThat(watch.findings("monitor")).singleElement().asString().contains("host (node0007)");
    watch.pollAfter(Duration.ofMinutes(16));
    assertThat(hosts(HostState::unhealthy)).contains("node0007");
    assertThat(refusals.health().working()).isTrue();
  }
}
