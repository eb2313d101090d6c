package io.fabricbeans.snapshot.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetsTest {
  private static final FatTree TREE = FatTree.of(2, 4, 4);
  private static final Map<Guid, String> NAMES =
      Map.of(
          TREE.leaf(1),
          "leaf1",
          TREE.leaf(2),
          "leaf12",
          TREE.leaf(3),
          "MF0;sw1:MQM9701/U1",
          TREE.host(2),
          "gpu2.example.org mlx5_0",
          TREE.host(3),
          "node3 mlx5_0",
          TREE.host(4),
          "node3 mlx5_1");
  private final Inventory inventory = inventory(NAMES, Map.of(TREE.leaf(4), "edge4 (rack 3)"));
  private final Targets targets = new Targets(inventory);

  private static Inventory inventory(Map<Guid, String> descriptions, Map<Guid, String> nameMap) {
    List<Node> nodes =
        TREE.topology().nodes().values().stream()
            .map(
                node ->
                    new Node(
                        node.guid(),
                        descriptions.getOrDefault(node.guid(), node.description()),
                        node.hardware(),
                        node.ports()))
            .toList();
    return Inventory.of(Topology.of(nodes, null), Baseline.EMPTY, nameMap);
  }

  private String resolved(String target) {
    Selection selection = targets.resolve(target);
    return Stream.concat(
            selection.nodes().stream().map(inventory.names()::show),
            selection.ports().stream().map(inventory.names()::show))
        .sorted()
        .collect(Collectors.joining(" + "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "leaf1[3]|leaf1[3]",
        "leaf1:2|leaf1[2]",
        "leaf12|leaf12",
        "leaf[1]|leaf1",
        "leaf[1,12]|leaf1 + leaf12",
        "leaf1[3], leaf12[1] leaf12[2]|leaf12[1] + leaf12[2] + leaf1[3]",
        "leaf1[2] <-> gpu2.example.org mlx5_0[1]|gpu2.example.org mlx5_0[1] + leaf1[2]",
        "MF0:sw1:MQM9701/U1[2]|MF0;sw1:MQM9701/U1[2]",
        "switch leaf12 (S/N MT1)|leaf12",
        "host node3|node3 mlx5_0 + node3 mlx5_1",
        "sw1|MF0;sw1:MQM9701/U1",
        "SW1[4]|MF0;sw1:MQM9701/U1[4]",
        "edge4|edge4 (rack 3)",
        "edge4 (rack 3)[1]|edge4 (rack 3)[1]",
        "node3.cluster.example.org|node3 mlx5_0 + node3 mlx5_1",
        "gpu2|gpu2.example.org mlx5_0",
        "node[0005-0006]|node0005 mlx5_0 + node0006 mlx5_0"
      })
  void everySpellingIsATarget(String target, String expected) {
    assertThat(resolved(target)).isEqualTo(expected);
  }

  @Test
  void soAreAHexadecimalLidAndIbnetdiscoversNames() {
    int lid = inventory.topology().node(TREE.leaf(2)).address().lid().value();

    assertThat(resolved("0x" + Integer.toHexString(lid))).isEqualTo("leaf12");
    assertThat(resolved("\"S-" + TREE.leaf(2).digits() + "\"[3]")).isEqualTo("leaf12[3]");
    assertThat(resolved("H-" + TREE.host(5).digits())).isEqualTo("node0005 mlx5_0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"leaf1[2]", "node0005,leaf1[2]", "leaf12[1] leaf1[2]"})
  void twoReadingsAreRefusedWithBothSpellings(String target) {
    assertThatThrownBy(() -> targets.resolve(target))
        .hasMessageContaining("write leaf1:2 for the port, or leaf12 for the node");
  }

  @Test
  void aSearchFindsWhatATargetNames() {
    assertThat(targets.search("leaf1[2]")).contains(TREE.leaf(1));
    assertThat(targets.search("sw1:3")).containsExactly(TREE.leaf(3));
    assertThat(targets.search("node[0005-0006]")).containsExactly(TREE.host(5), TREE.host(6));
  }

  @Test
  void whatWePrintNamesThatThingWhateverTheNodesCallThemselves() {
    List<String> names =
        List.of(
            "leaf1",
            "leaf12",
            "leaf1[2]",
            "leaf1:2",
            "all",
            "n1",
            "n1 mlx5_0",
            "a, b",
            "leaf1[1] <-> n1[1]",
            "",
            "x\ny",
            TREE.leaf(1).toString(),
            "leaf1 (" + TREE.leaf(1) + ")",
            "S-" + TREE.leaf(2).digits(),
            "0x1",
            "n1.example.org",
            "n[1-2]");
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      Map<Guid, String> descriptions = new HashMap<>();
      TREE.topology().nodes().keySet().stream()
          .filter(guid -> random.nextInt(3) == 0)
          .forEach(guid -> descriptions.put(guid, names.get(random.nextInt(names.size()))));
      Inventory fabric = inventory(descriptions, Map.of());
      Targets any = new Targets(fabric);
      for (Link link : fabric.topology().links().toList()) {
        assertThat(any.resolve(fabric.names().show(link)))
            .isEqualTo(Selection.ofPorts(link.ends().toList()));
        for (PortId end : link.ends().toList()) {
          assertThat(any.resolve(fabric.names().show(end.node())))
              .isEqualTo(Selection.ofNodes(List.of(end.node())));
          assertThat(asPort(any, fabric.names().show(end)))
              .isEqualTo(Selection.ofPorts(List.of(end)));
        }
      }
    }
  }

  /** Follows a refusal's advice, as an operator would. */
  private static Selection asPort(Targets targets, String printed) {
    try {
      return targets.resolve(printed);
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal).hasMessageContaining("for the port");
      return targets.resolve(
          refusal.getMessage().replaceFirst(".*: write (.*) for the port.*", "$1"));
    }
  }

  @Test
  void aTargetCannotAskForMoreWorkThanItsFabricCouldNeed() {
    assertThatThrownBy(() -> targets.resolve("node3.domain[0-99999]"))
        .hasMessageContaining("far more hosts than this fabric has");
    String overlapping =
        IntStream.range(0, 400)
            .mapToObj(first -> "node3.domain[" + first + "-999]")
            .collect(Collectors.joining(","));
    assertThatThrownBy(() -> targets.resolve(overlapping))
        .hasMessageContaining("more than 100000 hosts");
  }

  @Test
  void aNameOfManyDotsIsJustUnknown() {
    String dots = "a.".repeat(30_000);

    assertThatThrownBy(() -> targets.resolve(dots)).isInstanceOf(IllegalArgumentException.class);
    assertThat(targets.concerns(dots)).isFalse();
    assertThat(targets.search(dots)).isEmpty();
  }
}
