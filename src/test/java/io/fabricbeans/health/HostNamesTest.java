package io.fabricbeans.health;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node001 mlx5_0|node001",
        "' gpu-07.example.org HCA-2 '|gpu-07.example.org",
        "store1|store1",
        "intel01 hfi1_0|intel01",
        "mt01 HCA-1|mt01",
        "MT4123 ConnectX6 Mellanox Technologies|",
        "MT25408 ConnectX Mellanox Technologies|",
        "Mellanox Technologies Aggregation Node|",
        "QLogic Infiniband HCA|",
        "localhost HCA-1|",
        "localhost.localdomain mlx5_0|",
        "(none) mlx4_0|",
        "' mlx5_0'|",
        "HCA-1|",
        "''|",
        "a,b[1-9] mlx5_0|"
      })
  void theHostIsTheFirstWordUnlessThatIsAPlaceholder(String name, String host) {
    assertThat(HostNames.of(name)).isEqualTo(host);
  }
}
