package io.fabricbeans.outputs.http.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistorySettings;
import org.junit.jupiter.api.Test;

class HistoryViewTest {
  @Test
  void aPortsPastHasThePeerAndTheEventsOfItsTime() {
    FatTree tree = Watch.TREE;
    PortId port = tree.downlink(5);
    try (Watch watch =
        new Watch().withHistory(HistoryFile.MEMORY, HistorySettings.DEFAULT).start()) {
      watch.call(tree.hostPort(5), "resetCounters");
      watch.call(tree.hostPort(9), "resetCounters");
      watch.poll();
      watch.sim.port(port).moveCableTo(new PortId(tree.leaf(3), 9));
      watch.sim.port(tree.downlink(9)).moveCableTo(port);
      watch.sweep();
      watch.poll();

      HistoryView view = HistoryView.of(watch.fabric(), port, watch.fabric().span("1h", ""));

      assertThat(view.formerPeers())
          .extracting(HistoryView.FormerPeer::peer)
          .containsExactly("node0005 mlx5_0[1]");
      assertThat(view.events())
          .filteredOn(event -> event.type().equals("counters.reset"))
          .singleElement()
          .satisfies(event -> assertThat(event.text()).contains("node0005"));
    }
  }
}
