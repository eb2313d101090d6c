package io.fabricbeans.snapshot.physical;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Topology;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Prints the table's memory at 48,000 nodes with optics everywhere, and what using it costs. */
class PhysicalTableBenchmark {
  private static final int PORTS_AT_ONCE = 300;

  @Test
  void memoryAndTime() {
    Topology topology = FatTree.ofPods(40).topology();
    long before = heap();
    PhysicalTable table = PhysicalTable.EMPTY;
    long recording = 0;
    int batches = 0;
    for (int pass = 0; pass < 6; pass++) {
      long at = 1_900_000_000_000L + pass * 900_000L;
      Map<Guid, NodeReading> nodes = new HashMap<>();
      Map<PortId, PortReading> ports = new HashMap<>();
      for (Node node : topology.nodes().values()) {
        nodes.put(
            node.guid(),
            new NodeReading(
                at, "31.2014.2084", "MT_0000000063", null, null, 9999L, null, null, null, null));
        for (var port : node.ports()) {
          ports.put(port.id(), RealisticFabric.reading(port.id(), pass, at));
        }
        if (ports.size() >= PORTS_AT_ONCE) {
          long start = System.nanoTime();
          table =
              PhysicalUpdate.of(
                      table, new Readings(nodes, ports, 0, Set.of()), topology, id -> null)
                  .table();
          recording += System.nanoTime() - start;
          batches++;
          nodes.clear();
          ports.clear();
        }
      }
    }
    long bytes = heap() - before;
    long start = System.nanoTime();
    int suspects = 0;
    for (int n = 0; n < 20; n++) {
      suspects = table.suspects(SignalLimits.DEFAULTS).size() + table.measuredBefore(0).size();
    }
    System.out.printf(
        "%d nodes, %d ports: %d MB, %.1f ms to record %d ports, %.1f ms to find %d suspects%n",
        topology.nodes().size(),
        table.measuredPorts(),
        bytes / 1_000_000,
        recording / 1e6 / batches,
        PORTS_AT_ONCE,
        (System.nanoTime() - start) / 20e6,
        suspects);
  }

  private static long heap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
