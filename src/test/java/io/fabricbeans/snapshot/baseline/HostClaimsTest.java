package io.fabricbeans.snapshot.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostClaimsTest {
  private final Blueprint fabric = Blueprint.tree(1, 1, 2, 2, 1, 1);
  private final Guid adapter = fabric.guid("node0002 mlx5_0");

  @ParameterizedTest
  @CsvSource({"cn05_HCA-1, cn05_HCA-1", "HCA-1 cn05, HCA-1"})
  void aStoredHostThatHoldsADeviceIsPutRight(String description, String stored) {
    Baseline baseline = fabric.describe("node0002 mlx5_0", description).inventory().baseline();
    Baseline old = baseline.withNodes(List.of(baseline.nodes().get(adapter).inHost(stored)));

    Names names = Inventory.of(fabric.topology(), old, Map.of()).names();

    assertThat(names.host(adapter)).isEqualTo("cn05");
    assertThat(names.claims()).isEmpty();
  }

  @Test
  void theNodeNameMapIsAlwaysBelieved() {
    Names names =
        Inventory.of(
                fabric.topology(),
                fabric.inventory().baseline(),
                Map.of(adapter, "node0001 mlx5_2"))
            .names();

    assertThat(names.adaptersOf("node0001")).hasSize(3);
    assertThat(names.claims()).isEmpty();
  }

  @Test
  void anAwaitedAdapterOutlivesAnExportAndImport() {
    KnownNode awaited = AwaitedAdapters.named("node0003 mlx5_0").orElseThrow();
    Inventory plain = fabric.inventory();
    Link cable = new Link(fabric.port("leaf1", 20), new PortId(awaited.guid(), 1));
    Inventory planned =
        plain.against(
            plain.baseline().withNodes(List.of(awaited)).recabled(List.of(), List.of(cable)));

    Inventory imported = plain.against(Plans.baselineOf(Plans.topologyOf(planned), plain));

    assertThat(imported.differences().awaited())
        .isEqualTo(imported.names().adaptersOf("node0003"))
        .hasSize(1);
  }
}
