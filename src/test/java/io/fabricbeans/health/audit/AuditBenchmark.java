package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Times an audit from the inventory on, shape included, from a tenth of a subnet to a whole one.
 */
class AuditBenchmark {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Test
  void growth() {
    for (int pods : List.of(40, 4, 10, 20, 40)) {
      FatTree tree = FatTree.ofPods(pods);
      Set<PortId> cut = new HashSet<>();
      for (int leaf = 4; leaf <= tree.leaves(); leaf += 4) {
        cut.add(tree.uplink(leaf, 1 + leaf % 31));
      }
      Topology topology = without(cut, tree.topology());
      List<Long> millis = new ArrayList<>();
      long allocated = 0;
      for (int round = 0; round < 5; round++) {
        Inventory inventory = Inventory.of(topology, Baseline.EMPTY, onEightRails(tree));
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        assertThat(AuditResult.of(inventory).findings()).hasSize(cut.size());
        millis.add((System.nanoTime() - start) / 1_000_000);
        allocated = THREADS.getCurrentThreadAllocatedBytes() - bytes;
      }
      System.out.printf(
          "%d nodes: %s ms, %d MB allocated%n", topology.nodes().size(), millis, allocated >> 20);
    }
  }

  private static Map<Guid, String> onEightRails(FatTree tree) {
    Map<Guid, String> names = new HashMap<>();
    for (int n = 0; n < tree.hosts(); n++) {
      int leaf = n / tree.hostsPerLeaf();
      names.put(
          tree.host(n + 1),
          "gpu%04d mlx5_%d"
              .formatted(leaf / 8 * tree.hostsPerLeaf() + n % tree.hostsPerLeaf(), leaf % 8));
    }
    return names;
  }

  private static Topology without(Set<PortId> cables, Topology whole) {
    LinkStatus down = LinkStatus.down(PhysicalState.POLLING);
    List<Node> nodes = new ArrayList<>();
    for (Node node : whole.nodes().values()) {
      List<Port> ports = new ArrayList<>(node.ports());
      ports.replaceAll(
          port ->
              cables.contains(port.id()) || cables.contains(port.peer())
                  ? new Port(port.id(), port.address(), down, null)
                  : port);
      nodes.add(new Node(node.guid(), node.description(), node.hardware(), ports));
    }
    return Topology.of(nodes, whole.origin());
  }
}
