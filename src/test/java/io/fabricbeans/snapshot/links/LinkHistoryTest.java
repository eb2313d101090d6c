package io.fabricbeans.snapshot.links;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LinkHistoryTest {
  private static final FatTree TREE = FatTree.of(4, 10, 20);

  private final Watch watch = new Watch(TREE.topology());

  @AfterEach
  void stop() {
    watch.close();
  }

  private LinkHistory history() {
    return watch.fabric().snapshot().history();
  }

  private void allHosts(Consumer<SimulatedNode> action) {
    IntStream.rangeClosed(2, 200).forEach(host -> action.accept(watch.sim.node(TREE.host(host))));
    watch.sweep();
  }

  @Test
  void aDropIsRecordedOnceWithItsStartAndEnd() {
    watch.start().bounce(TREE.uplink(2, 1));
    watch.poll();

    Instant back = watch.now().minusSeconds(30);
    assertThat(history().drops().values())
        .containsExactly(List.of(new Drop(back.minusSeconds(1), back, Set.of())));
  }

  @Test
  void anHourAfterEveryHostRebootedNothingIsLeftToWalkAndThePortsStillKnowIt(@TempDir Path folder)
      throws Exception {
    PortId port = TREE.downlink(77);
    Instant back;
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store).start();
      allHosts(SimulatedNode::unlink);
      watch.pass(Duration.ofMinutes(3));
      allHosts(SimulatedNode::relink);
      back = watch.now();
      watch.poll();
      assertThat(history().drops()).hasSize(199);

      watch.pollAfter(Duration.ofHours(1));
      assertThat(history().drops()).isEmpty();
      assertThat(history().ports().recent()).isEmpty();
      assertThat(watch.read(port, "FlapCount")).isEqualTo(1L);
      assertThat(watch.fabric().snapshot().since(port)).isEqualTo(back);

      watch.bounce(TREE.downlink(78));
      assertThat(history().ports().recent()).hasSize(3);
      watch.close();
    }
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store).start();
      assertThat(history().ports().recent()).hasSize(3);
      assertThat(watch.read(port, "FlapCount")).isEqualTo(1L);
      assertThat(watch.read(TREE.downlink(78), "FlapCount")).isEqualTo(2L);
      assertThat(watch.fabric().snapshot().since(port)).isEqualTo(back);
      watch.close();
    }
  }

  @Test
  void aLinkFlapsForAsLongAsItIsNeverCalmThoughItsFirstDropsAreForgotten() {
    PortId port = TREE.downlink(77);
    watch.start().bounce(port);
    watch.bounce(port);
    for (int time = 0; time < 7; time++) {
      watch.bounce(port);
      watch.pass(Duration.ofMinutes(14));
    }
    assertThat(watch.read(port, "Flapping")).isEqualTo(true);
  }
}
