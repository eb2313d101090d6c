package io.fabricbeans.snapshot.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.sim.FatTree;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KnownPartTest {
  private static final Inventory INVENTORY =
      Inventory.of(FatTree.of(2, 2, 4).topology(), Baseline.EMPTY, Map.of());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "all | all | ''",
        "node[0001-0008] | node[0001-0008] | ''",
        "node[0007-0010],leaf01:3,x | node[0007-0008],leaf01:3 | node[0009-0010],x",
        "node0001 mlx5_0[1],x | node0001 mlx5_0[1] | x",
        "node[0001,0009] node[0002,0010] | node0001,node0002 | node[0009-0010]",
        "node0001 mlx5_1[1] | '' | node0001 mlx5_1[1]",
        "leaf09[1] <-> node0001 mlx5_1[1] | '' | leaf09[1] <-> node0001 mlx5_1[1]"
      })
  void partsATarget(String target, String known, String leftOut) {
    KnownPart part = KnownPart.of(new Targets(INVENTORY), target);

    assertThat(part.known()).isEqualTo(known);
    assertThat(part.leftOut()).isEqualTo(leftOut);
  }

  @Test
  void takesALargeJobOfAnotherFabricButNoEndlessList() {
    assertThat(KnownPart.of(new Targets(INVENTORY), "gpu[1-10000]").unknown()).hasSize(10_000);
    assertThatThrownBy(() -> KnownPart.of(new Targets(INVENTORY), "gpu[1-99999]"))
        .hasMessageContaining("far more hosts");
  }
}
