package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.List;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an operator is told between the swap of a switch and its acceptance. */
class ReplacedSwitchTest extends WatchedTest {
  private static final Guid NEW = new Guid(0x0002c903_00ee0000L);

  private static PortId socket(int number) {
    return new PortId(TREE.leaf(2), number);
  }

  /** Swaps leaf02, and makes the mistakes before the daemon sees the new switch. */
  private void replace(Runnable mistakes) {
    watch.start();
    sim.node(TREE.leaf(2)).unlink();
    watch.sweep();
    sim.node(TREE.leaf(2)).claimGuid(NEW);
    sim.node(TREE.leaf(2)).relink();
    mistakes.run();
    watch.sweep();
  }

  private void cross(int one, int other) {
    sim.port(socket(one)).moveCableTo(socket(9));
    sim.port(socket(other)).moveCableTo(socket(one));
    sim.port(socket(9)).moveCableTo(socket(other));
  }

  private List<String> links(boolean down) {
    return Stream.of((CompositeData[]) watch.call("links", "leaf02", down, false))
        .map(row -> row.get("port") + " " + row.get("state") + " " + row.get("expectedRate"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "5, 7", "4, 8"})
  void crossedCablesAreListedUntilTheyAreBackInTheirPorts(int one, int other) {
    replace(() -> cross(one, other));
    assertThat(String.join("\n", (String[]) watch.call("baselineDifferences")))
        .contains("replaced by", "moved", "[" + one + "]", "[" + other + "]");

    cross(one, other);
    watch.sweep();
    assertThat((String[]) watch.call("baselineDifferences"))
        .singleElement()
        .asString()
        .contains("replaced by");
  }

  @Test
  void linksListsEachCableOnceAndAtTheNewSwitch() {
    replace(() -> Stream.of(2, 8).forEach(number -> sim.port(socket(number)).unlink()));

    assertThat(links(false)).hasSize(8).allMatch(row -> row.contains(NEW.toString()));
    assertThat(links(true))
        .containsExactly(
            "leaf02 (" + NEW + ")[2] Down 4X HDR", "leaf02 (" + NEW + ")[8] Down 4X HDR");
  }

  @Test
  void theRepairCannotBeClosedWhileACableIsForgotten() {
    replace(() -> sim.port(socket(8)).unlink());
    assertThatThrownBy(() -> watch.call("repaired", "leaf02"))
        .hasMessageContainingAll("[8]", "is down");
  }

  @Test
  void acceptingNamesOnlyTheCablesThatDiffer() {
    replace(() -> sim.port(socket(1)).moveCableTo(socket(9)));

    assertThat(watch.call("acceptBaseline", "leaf02"))
        .asString()
        .contains(
            "expects 7 cables in the same ports of the new switch",
            "dropped 1 cable (leaf02 (" + TREE.leaf(2) + ")[1] <-> node0005 mlx5_0[1])",
            "added 1 cable (leaf02[9] <-> node0005 mlx5_0[1])")
        .doesNotContain("node0006");
    assertThat(watch.findings("topology")).isEmpty();
  }
}
