package io.fabricbeans.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.Snapshot;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class DeadSwitchTest {
  @Test
  void tenDeadSwitchesThatShowLinkAreTenFindingsAndHideNoOtherCounters() throws Exception {
    FatTree tree = FatTree.of(12, 12, 3);
    List<Guid> dead =
        IntStream.rangeClosed(1, 5)
            .boxed()
            .flatMap(n -> Stream.of(tree.spine(n), tree.leaf(n + 1)))
            .toList();
    try (LiveWatch watch = new LiveWatch(new Simulator(tree.topology()))) {
      Topology sound = watch.topology();
      dead.forEach(guid -> watch.sim.node(guid).silent(true));
      watch.sim.port(tree.hostPort(tree.hosts())).add(Counter.RCV_PACKETS, 42);

      Snapshot snapshot = watch.fabric().poll();

      assertThat(snapshot.topology().nodes())
          .doesNotContainKeys(dead.toArray(Guid[]::new))
          .hasSize(sound.nodes().size() - 10 - 15);
      assertThat(snapshot.sweeps().unread()).isEmpty();
      assertThat(watch.read(tree.hostPort(tree.hosts()), "PortRcvPkts")).isEqualTo(42L);
      assertThat(watch.check(FabricCheck.LINKS).findings()).isEmpty();
      assertThat(watch.check(FabricCheck.TOPOLOGY).status()).isEqualTo(Status.CRITICAL);
      assertThat(
              watch
                  .check(FabricCheck.TOPOLOGY)
                  .findings()
                  .flatMap(Finding::ports)
                  .map(PortId::node))
          .containsAll(dead);

      dead.forEach(guid -> watch.sim.node(guid).silent(false));
      assertThat(watch.fabric().poll().topology()).isEqualTo(sound);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "spine, true, true",
    "spine, true, false",
    "spine, false, true",
    "spine, false, false",
    "leaf, true, true",
    "leaf, true, false",
    "leaf, false, true",
    "leaf, false, false"
  })
  void aSwitchThatDiesAtAnyMomentIsNeverPublishedAsBadCables(
      String tier, boolean keepsLink, boolean inDiscovery) throws Exception {
    FatTree tree = FatTree.of(3, 4, 2);
    Guid guid = tier.equals("spine") ? tree.spine(1) : tree.leaf(3);
    try (LiveWatch watch = new LiveWatch(new Simulator(tree.topology()))) {
      Topology sound = watch.topology();
      SimulatedNode victim = watch.sim.node(guid);
      long requests = watch.sweep(inDiscovery).sweeps().lastMads();
      AtomicReference<String> moment = new AtomicReference<>();
      List<String> wrong = new CopyOnWriteArrayList<>();
      watch.onPublish(
          () -> {
            Snapshot snapshot = watch.fabric().snapshot();
            if (moment.get() != null && !snapshot.inventory().differences().down().isEmpty()) {
              wrong.add(
                  moment
                      + ": "
                      + snapshot.inventory().differences().down().stream()
                          .map(snapshot.names()::show)
                          .toList());
            }
          });
      for (int at = 1; at < requests; at += 3) {
        moment.set("after request " + at);
        watch.sweep(inDiscovery, at, keepsLink ? () -> victim.silent(true) : victim::unlink);
        assertThat(watch.fabric().poll().topology().nodes())
            .as(moment.get())
            .doesNotContainKey(guid);

        moment.set(null);
        victim.silent(false);
        victim.relink();
        assertThat(watch.fabric().sweep().topology()).isEqualTo(sound);
      }
      assertThat(wrong).isEmpty();
    }
  }
}
