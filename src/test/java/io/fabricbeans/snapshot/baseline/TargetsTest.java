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

  private static List<Guid> nodesIn(List<PortId> places) {
    return places.stream().map(PortId::node).distinct().toList();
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
        "MF0:sw1:MQM9701/U1[2]|sw1[2]",
        "switch leaf12 (S/N MT1)|leaf12",
        "host node3|node3 mlx5_0 + node3 mlx5_1",
        "sw1|sw1",
        "SW1[4]|sw1[4]",
        "edge4|edge4 (rack 3)",
        "edge4 (rack 3)[1]|edge4 (rack 3)[1]",
        "node3.cluster.example.org|node3 mlx5_0 + node3 mlx5_1",
        "gpu2|gpu2.example.org mlx5_0",
        "node[0005-0006]|node0005 mlx5_0 + node0006 mlx5_0"
      })
  void everySpellingIsATarget(String target, String expected) {
    assertThat(resolved(target)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "MF0;sw1:MQM8700/U1|MF0;sw12:MQM8700/U1|sw1",
        "MF0;core:MCS8500/L01/U1|MF0;core:MCS8500/S01/U1|core/L01/U1",
        "MF0;core:MCS8500/S01/U1|other|core/S01/U1",
        "MF0;xdr:Q3400_RA/U1|MF0;xdr:Q3400_RA/U2|xdr/U1",
        "MF0;sw1:MQM8700/U1|MF0;sw1:MQM9700/U1|MF0;sw1:MQM8700/U1",
        "MF0;sw1:MQM8700/U1|sw1|sw1/U1",
        "MF0;node0005:MQM8700/U1|other|node0005/U1",
        "MF0;all:MQM8700/U1|other|all/U1",
        "MF0;a,b:MQM8700/U1|other|MF0;a,b:MQM8700/U1",
        "MF0;0x1:MQM8700/U1|other|MF0;0x1:MQM8700/U1"
      })
  void aManagedSwitchIsShownForShortWhereThatNamesItAlone(String one, String other, String shown) {
    Inventory managed = inventory(Map.of(TREE.leaf(1), one, TREE.leaf(2), other), Map.of());
    PortId port = new PortId(TREE.leaf(1), 2);

    assertThat(managed.names().show(port)).isEqualTo(shown + "[2]");
    assertThat(managed.names().inFull().show(port)).isEqualTo(one + "[2]");
    assertThat(new Targets(managed).resolve(shown).nodes()).containsExactly(TREE.leaf(1));
    assertThat(new Targets(managed).resolve(shown + "[2]").ports()).containsExactly(port);
  }

  private Inventory racked() {
    Baseline baseline = inventory.baseline();
    Map<Guid, Location> places =
        Map.of(
            TREE.leaf(1), new Location("A01", "40"),
            TREE.host(3), new Location("a01", "2"),
            TREE.leaf(2), new Location("A02", ""),
            TREE.leaf(3), new Location("Rack 7", "1"));
    return inventory.against(baseline.with(baseline.remarks().located(places)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rack:A01|leaf1,node3",
        "RACK: a01|leaf1,node3",
        "rack A01|leaf1,node3",
        "rack A01 U40|leaf1",
        "rack:A[01-02]|leaf1,leaf12,node3",
        "rack:A02, node0005|leaf12,node0005",
        "rack:7|sw1",
        "rack:Rack 7|sw1",
        "Rack 7 U1|sw1"
      })
  void aRackIsItsSwitchesAndHosts(String target, String same) {
    Targets placed = new Targets(racked());

    assertThat(placed.resolve(target)).isEqualTo(targets.resolve(same));
    assertThat(placed.concerns(target)).isTrue();
    assertThat(nodesIn(placed.search(target))).containsAnyElementsOf(targets.resolve(same).nodes());
    assertThat(KnownPart.of(placed, target).unknown()).isEmpty();
  }

  @Test
  void aRackThatIsMistypedIsSuggested() {
    Targets placed = new Targets(racked());

    assertThatThrownBy(() -> placed.resolve("A01")).hasMessageEndingWith("did you mean rack:A01?");
    assertThatThrownBy(() -> placed.resolve("rack:A03"))
        .hasMessageStartingWith("unknown rack 'A03', did you mean rack:A01, rack:A02");
    assertThatThrownBy(() -> targets.resolve("rack:A01")).hasMessageContaining("cabling sheet");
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
    assertThat(nodesIn(targets.search("leaf1[2]"))).contains(TREE.leaf(1));
    assertThat(nodesIn(targets.search("sw1:3"))).containsExactly(TREE.leaf(3));
    assertThat(nodesIn(targets.search("node[0005-0006]")))
        .containsExactly(TREE.host(5), TREE.host(6));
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
