package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdapterAuditTest {
  private final Map<Guid, String> nameMap = new HashMap<>();
  private Blueprint fabric = new Blueprint();

  private void host(int number, int adapters, int leaf) {
    IntStream.range(0, adapters)
        .forEach(n -> fabric.cable("gpu" + number + " mlx5_" + n, "leaf" + leaf));
  }

  private void hosts(int count, int perLeaf) {
    IntStream.range(0, count).forEach(n -> host(n + 1, 8, n / perLeaf + 1));
  }

  private void pull(String adapter) {
    fabric.pull(fabric.port(adapter, 1));
  }

  private List<AuditFinding> findings() {
    return AuditFinding.sorted(
        new AdapterAudit(Inventory.of(fabric.topology(), Baseline.EMPTY, nameMap).asBuilt().shape())
            .findings().stream());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void aHostThatLacksOneIsFoundHoweverFewShareItsLeaf(int perLeaf) {
    hosts(8, perLeaf);
    assertThat(findings()).isEmpty();
    pull("gpu8 mlx5_5");

    assertThat(findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.text())
                  .startsWith("gpu8 has 7 adapters")
                  .contains("have 8: look for mlx5_5");
              assertThat(finding.ports())
                  .containsExactlyInAnyOrderElementsOf(
                      IntStream.of(0, 1, 2, 3, 4, 6, 7)
                          .mapToObj(n -> PortId.ofNode(fabric.guid("gpu8 mlx5_" + n)))
                          .toList());
            });
  }

  @Test
  void bothHostsOfALeafMayLackOne() {
    hosts(8, 2);
    pull("gpu7 mlx5_1");
    pull("gpu8 mlx5_5");

    assertThat(findings()).hasSize(2);
  }

  @Test
  void halfOfTheCablesToALeafAreNotNone() {
    IntStream.range(0, 20)
        .forEach(n -> fabric.cable("n" + n / 4 + " HCA-" + n % 4, "leaf" + n % 2));
    pull("n4 HCA-0");
    pull("n4 HCA-1");

    assertThat(findings())
        .singleElement()
        .extracting(AuditFinding::text)
        .asString()
        .endsWith("look for HCA-0 and HCA-1; one cable instead of two to leaf0, leaf1");
  }

  @Test
  void otherMachinesWithNamesOfTheSameSortAreNoFault() {
    hosts(16, 4);
    host(20, 2, 9);
    host(21, 6, 10);
    host(22, 6, 10);
    IntStream.rangeClosed(1, 3).forEach(n -> host(30 + n, 4, n));

    assertThat(findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MT4123 ConnectX6   Mellanox Technologies",
        "localhost mlx5_1",
        "gpu1-ib1",
        "GPU1.cluster mlx5_1"
      })
  void anAdapterThatIsThereUnderAnotherNameIsNotMissing(String description) {
    hosts(8, 2);
    fabric.describe("gpu1 mlx5_1", description);

    assertThat(findings()).isEmpty();
  }

  @Test
  void aRailWhoseAdaptersHaveNoNamesIsNotMissing() {
    fabric = Blueprint.tree(1, 3, 4, 4, 2, 1);
    IntStream.rangeClosed(1, 4).forEach(n -> fabric.describe("node000" + n + " mlx5_3", "HCA-4"));

    assertThat(findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aNameMapThatCoversOnlySomeAdaptersOfAHostTakesNoneAway(int hosts) {
    fabric = Blueprint.tree(1, 3, 4, 4, 2, 1);
    IntStream.rangeClosed(1, hosts)
        .forEach(n -> nameMap.put(fabric.guid("node000" + n + " mlx5_3"), "gpu" + n));

    assertThat(findings()).isEmpty();
  }
}
