package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.Targets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UplinkAuditTest {
  /** Six leaves, each with hosts in ports 1 to 4 and two cables to each of four spines. */
  private final Blueprint fabric = Blueprint.tree(1, 6, 1, 4, 4, 2);

  private List<String> findings(Map<Guid, String> nameMap) {
    return findings(fabric, nameMap);
  }

  private static List<String> findings(Blueprint fabric, Map<Guid, String> nameMap) {
    Shape shape = Inventory.of(fabric.topology(), Baseline.EMPTY, nameMap).asBuilt().shape();
    return AuditFinding.sorted(new UplinkAudit(shape).findings().stream()).stream()
        .map(AuditFinding::text)
        .toList();
  }

  private void pull(String leaf, int... ports) {
    IntStream.of(ports).forEach(port -> fabric.pull(fabric.port(leaf, port)));
  }

  @Test
  void twoSwappedUplinksAreOneFindingWithTheirPorts() {
    fabric.swap(fabric.port("leaf2", 6), fabric.port("leaf5", 9));

    assertThat(findings(Map.of()))
        .singleElement()
        .asString()
        .startsWith(
            "swap the cables in leaf2[6] and leaf5[9], or their other ends in spine3[9] and"
                + " spine1[4]");
  }

  @ParameterizedTest
  @CsvSource({"4, 2, 2", "3, 2, 4", "3, 4, 2", "2, 4, 2", "5, 2, 1"})
  void aSwapIsFoundWhereItLeavesFewPeersAsTheyShouldBe(int leaves, int spines, int cables) {
    Blueprint small = Blueprint.tree(1, leaves, 1, 4, spines, cables);
    assertThat(findings(small, Map.of())).isEmpty();

    small.swap(small.port("leaf1", 5), small.port("leaf2", 4 + spines * cables));

    assertThat(findings(small, Map.of()))
        .singleElement()
        .asString()
        .startsWith("swap the cables in leaf1[");
  }

  @Test
  void whatASwapDoesNotMendIsStillFound() {
    fabric.swap(fabric.port("leaf2", 6), fabric.port("leaf5", 9));
    pull("leaf2", 12);

    assertThat(findings(Map.of()))
        .hasSize(2)
        .contains(
            "leaf2 has 7 uplinks, where its peers have 8; 1 instead of 2 to spine4. Port 12 is"
                + " down");
  }

  @Test
  void leavesWithNoHostsYetAreHeldToThePatternHoweverMuchTheyLack() {
    pull("leaf5", 1, 2, 3, 4, 5);
    pull("leaf6", 1, 2, 3, 4, 5, 6, 7);

    assertThat(findings(Map.of()))
        .extracting(text -> text.split(",", 2)[0])
        .containsExactly("leaf5 has 7 uplinks", "leaf6 has 5 uplinks");
  }

  @Test
  void aNameMapChangesNoFinding() {
    pull("leaf1", 5, 6, 7);
    Map<Guid, String> map = new HashMap<>();
    IntStream.rangeClosed(1, 4)
        .forEach(n -> map.put(fabric.guid("node000" + n + " mlx5_0"), "gpu" + n));

    assertThat(findings(map)).hasSize(1).isEqualTo(findings(Map.of()));
  }

  @Test
  void aCableToADirectorIsSoughtAtTheBladeThatLacksIt() {
    fabric.director("core", "spine1", "spine2", "spine3", "spine4");
    pull("leaf3", 9);

    assertThat(findings(Map.of()))
        .containsExactly(
            "leaf3 has 7 uplinks, where its peers have 8; 7 instead of 8 to core (look at"
                + " core/L03/U1). Port 9 is down");
    assertThat(new Targets(fabric.inventory()).resolve("core"))
        .isEqualTo(
            Selection.ofNodes(
                IntStream.rangeClosed(1, 4).mapToObj(n -> fabric.guid("spine" + n)).toList()));
  }

  @Test
  void whereTheBladeCannotBeToldOnlyTheDirectorIsNamed() {
    fabric.director("core", "spine1", "spine2", "spine3", "spine4");
    pull("leaf3", 9, 11);
    fabric.cable(fabric.port("leaf3", 11), fabric.port("spine1", 40));

    assertThat(findings(Map.of()))
        .singleElement()
        .asString()
        .contains("7 instead of 8 to core. Port 9");
  }

  @Test
  void aSwitchWithNoHostsMaySpreadItsUplinksOtherwiseButItsSwapIsStillOne() {
    IntStream.range(0, 8).forEach(n -> fabric.cable("spare", "spine" + (n / 4 + 1)));
    assertThat(findings(Map.of())).isEmpty();

    pull("leaf5", 1, 2, 3, 4);
    fabric.swap(fabric.port("leaf2", 6), fabric.port("leaf5", 9));
    assertThat(findings(Map.of()))
        .singleElement()
        .asString()
        .startsWith("swap the cables in leaf2[6] and leaf5[9]");
  }
}
