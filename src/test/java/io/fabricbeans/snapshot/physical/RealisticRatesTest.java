package io.fabricbeans.snapshot.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.WatchedTest;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RealisticRatesTest extends WatchedTest {
  @Test
  void atMostThreePortsInAThousandHaveAFinding() {
    Topology topology = FatTree.ofPods(6).topology();
    Inventory inventory = Inventory.of(topology, Baseline.EMPTY, Map.of());
    List<PortId> ports =
        topology.ports().filter(port -> port.peer() != null).map(Port::id).toList();
    Situation small = watch.start().fabric().situation();
    PhysicalTable table = PhysicalTable.EMPTY.readEvery(Duration.ofMinutes(15)).afterPass();
    for (int pass : List.of(0, 1)) {
      long at = small.now().toEpochMilli() - (1 - pass) * 900_000L;
      Readings readings =
          new Readings(
              Map.of(),
              ports.stream()
                  .collect(Collectors.toMap(id -> id, id -> RealisticFabric.reading(id, pass, at))),
              0,
              Set.of());
      table = PhysicalUpdate.of(table, readings, topology, inventory::farEnd).table();
    }

    Verdict verdict =
        new Verdicts(
                new Situation(
                    small.snapshot().with(inventory).with(CounterTable.EMPTY).with(table),
                    small.traps(),
                    List.of(),
                    false,
                    small.thresholds(),
                    small.pollInterval(),
                    small.now(),
                    small.traits()),
                OpenFindings.NONE,
                Duration.ZERO)
            .of(FabricCheck.SIGNAL);

    assertThat(ports).hasSizeGreaterThan(20_000);
    assertThat(verdict.status()).isEqualTo(Status.WARNING);
    assertThat(100.0 * verdict.groups().size() / ports.size()).isBetween(0.1, 0.3);
  }
}
