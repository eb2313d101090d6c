package io.fabricbeans.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.AuditResult;
import io.fabricbeans.health.Baseline;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Topology;
import io.fabricbeans.physical.PhysicalTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Times an audit from the inventory on, shape included, at a tenth of a subnet and at a whole one.
 */
class AuditBenchmark {
  @Test
  void growth() {
    for (int pods : List.of(40, 4, 10, 20, 40)) {
      FatTree tree = FatTree.ofPods(pods);
      Topology topology = tree.topology();
      Map<Guid, String> onEightRails = new HashMap<>();
      for (int n = 0; n < tree.hosts(); n++) {
        int leaf = n / tree.hostsPerLeaf();
        onEightRails.put(
            tree.host(n + 1),
            "gpu%04d mlx5_%d"
                .formatted(leaf / 8 * tree.hostsPerLeaf() + n % tree.hostsPerLeaf(), leaf % 8));
      }
      List<Long> millis = new ArrayList<>();
      for (int round = 0; round < 5; round++) {
        Inventory inventory = Inventory.of(topology, Baseline.EMPTY, onEightRails);
        long start = System.nanoTime();
        assertThat(AuditResult.of(inventory, PhysicalTable.EMPTY).findings()).isEmpty();
        millis.add((System.nanoTime() - start) / 1_000_000);
      }
      System.out.println(topology.nodes().size() + " nodes: " + millis + " ms");
    }
  }
}
