package io.fabricbeans.infiniband.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class DemoTest {
  private static FabricSource open(Demo demo) throws FabricException {
    return new InfinibandFinder(demo.hostPorts(), InfinibandSettings.DEFAULT)
        .scan()
        .usable()
        .get(0)
        .open();
  }

  @Test
  void theTreeHasTheFaultsThatTheManualLists() throws Exception {
    try (Demo demo = Demo.start();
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
      assertThat(Files.readString(Path.of("docs/simulator.md")))
          .contains(demo.faults().stream().map(fault -> "`" + fault.split(" ")[0] + "`").toList());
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
}
