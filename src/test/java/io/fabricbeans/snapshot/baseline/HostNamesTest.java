package io.fabricbeans.snapshot.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.audit.Blueprint;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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
        "cn04:mlx5_0|cn04",
        "cn05_HCA-2|cn05",
        "cn06/mlx5_0|cn06",
        "cn_07-mlx5_10|cn_07",
        "cn08:ibp11s0f0|cn08",
        "HCA-1 cn02|cn02",
        "QLogic Infiniband HCA cn01|cn01",
        "test-hca-1|test-hca-1",
        "cn09-ib0|cn09-ib0",
        "192.0.2.9 HCA-1|192.0.2.9",
        "localhost:mlx5_0|",
        "rack1/cn10 mlx5_0|",
        "mlx5_ib0|",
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

  private static Inventory fabricOf(String... descriptions) {
    Blueprint fabric = new Blueprint();
    Stream.of(descriptions)
        .forEach(each -> fabric.cable(each + " x", "leaf1").describe(each + " x", each));
    return fabric.inventory();
  }

  @Test
  void aHostIsOneWithAndWithoutItsDomain() {
    Inventory inventory =
        fabricOf(
            "dgx1.cluster mlx5_0",
            "dgx1 mlx5_1",
            "DGX1.cluster.example mlx5_2",
            "cn05_HCA-1",
            "cn05_HCA-2");
    Names names = inventory.names();

    assertThat(names.hosts()).containsOnlyKeys("dgx1", "cn05");
    assertThat(names.adaptersOf("dgx1.cluster"))
        .extracting(names::device)
        .containsExactlyInAnyOrder("mlx5_0", "mlx5_1", "mlx5_2");
    assertThat(new Targets(inventory).nodes("dgx1.cluster")).hasSize(3);
    assertThat(new Targets(inventory).nodes("cn05"))
        .extracting(names::device)
        .containsExactlyInAnyOrder("HCA-1", "HCA-2");
  }

  @Test
  void twoDomainsAreTwoHostsAndABareNameJoinsNeither() {
    assertThat(
            fabricOf("node5.storage mlx5_0", "node5.compute mlx5_0", "node5 mlx5_1")
                .names()
                .hosts())
        .containsOnlyKeys("node5", "node5.storage", "node5.compute");
    assertThatThrownBy(
            () ->
                new Targets(fabricOf("node5.storage mlx5_0", "node5.compute mlx5_0"))
                    .nodes("node5"))
        .hasMessageContaining("2 nodes are called 'node5'");
  }

  @Test
  void anAddressIsNotCutAtADot() {
    Targets targets = new Targets(fabricOf("192.0.2.9 HCA-1", "10 HCA-1", "10.0.0.1 HCA-1"));

    assertThat(targets.knows("192")).isFalse();
    assertThat(targets.knows("10.0.0.2")).isFalse();
    assertThat(targets.nodes("10")).hasSize(1);
  }

  /** Nagios tells the spellings apart, so a host's objects would lose their results. */
  @Test
  void aHostIsSpeltAlikeInAnyOrderOfItsAdapters() {
    assertThat(HostNames.joined(List.of("node1", "NODE1", "GPU2", "gpu2")).values())
        .containsExactlyInAnyOrder("node1", "gpu2");
  }
}
