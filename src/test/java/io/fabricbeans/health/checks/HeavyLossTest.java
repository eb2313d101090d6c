package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A switch loses much of its packets for six minutes, and counts them as receive errors. */
class HeavyLossTest extends WatchedTest {
  private void lose(Guid lossy, double share, long seed) {
    watch.start();
    sim.network().loss(0, seed);
    sim.node(lossy).loss(share);
  }

  /** The cables pass their limit one after another. */
  private void countErrors(Guid lossy, int times) {
    TREE.topology().node(lossy).ports().stream()
        .filter(port -> port.peer() != null)
        .forEach(
            port -> sim.port(port.id()).add(Counter.RCV_ERRORS, (long) times * port.id().number()));
  }

  private void polls(int count) {
    IntStream.range(0, count).forEach(unused -> watch.poll());
  }

  @ParameterizedTest
  @CsvSource({"leaf02, 0.4, 1", "leaf02, 0.4, 2", "leaf02, 0.2, 3", "spine01, 0.4, 4"})
  void itIsOneFindingThroughoutAndItsErrorsAreOneMore(String name, double share, long seed) {
    Guid lossy = name.equals("leaf02") ? TREE.leaf(2) : TREE.spine(1);
    lose(lossy, share, seed);
    for (int poll = 0; poll < 12; poll++) {
      countErrors(lossy, 1);
      watch.poll();
      if (poll % 4 == 3) {
        watch.sweep();
      }
      assertThat(watch.findings("topology"))
          .hasSizeBetween(poll == 0 ? 0 : 1, 1)
          .allMatch(text -> text.contains("switch " + name));
    }
    sim.node(lossy).loss(0);
    polls(8);

    assertThat(watch.events("finding.opened"))
        .hasSize(2)
        .allMatch(text -> text.contains("switch " + name));
    assertThat(watch.events("finding.closed")).singleElement().asString().startsWith("topology");
    assertThat(watch.findings("errors")).singleElement().asString().contains("switch " + name);
    assertThat(watch.check("node", "node=node0008").verdict().groups())
        .allMatch(group -> group.text().startsWith("switch " + name));
  }

  @Test
  void aSwitchThatIsTakenForSilentAtFirstIsStillOneFinding() {
    lose(TREE.leaf(2), 1, 1);
    watch.poll();
    Instant start = watch.since("topology");
    sim.node(TREE.leaf(2)).loss(0.4);
    polls(12);

    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .startsWith("WARNING switch leaf02: loses management packets");
    assertThat(watch.since("topology")).isEqualTo(start);
    assertThat(watch.events("finding.")).hasSize(1);
  }

  @Test
  void errorsThatAreReadOnlyOnceTheLossIsOverAreOneFinding() {
    lose(TREE.leaf(2), 1, 1);
    watch.poll();
    countErrors(TREE.leaf(2), 20);
    sim.node(TREE.leaf(2)).loss(0);
    polls(2);

    assertThat(watch.events("finding.opened"))
        .hasSize(2)
        .allMatch(text -> text.contains("switch leaf02"));
  }

  @Test
  void theManagersResetsOfANeighboursLinksArePartOfItButAPulledCableIsNot() {
    lose(TREE.spine(1), 0.4, 4);
    polls(2);
    List<PortId> reset = List.of(TREE.uplink(2, 2), TREE.uplink(2, 3), DOWNLINK);
    reset.forEach(port -> sim.port(port).stickInInit());
    watch.sweep();
    polls(5);
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("spine01", "3 links stuck");

    reset.forEach(port -> sim.port(port).unstick());
    watch.sweep();
    assertThat(watch.events("finding.opened")).hasSize(1);
    assertThat(watch.check("node", "node=node0005").verdict().groups())
        .noneMatch(group -> group.text().contains("went down"));

    watch.bounce(TREE.uplink(2, 4));
    assertThat(watch.findings("links")).singleElement().asString().contains("spine04");
  }
}
