package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TiersTest {
  /** Each cable is two switches' numbers; {@code hosts} has one count for each switch. */
  private static List<Shape.Position> positions(String cables, int... hosts) {
    Tiers tiers = new Tiers(hosts.length);
    IntStream.range(0, hosts.length).forEach(number -> tiers.setHosts(number, hosts[number]));
    for (String cable : cables.split(" ")) {
      tiers.connect(cable.charAt(0) - '0', cable.charAt(1) - '0');
    }
    return tiers.positions();
  }

  @Test
  void groupsEachPodAndEachPlaneOfCores() {
    List<Shape.Position> found = positions("02 03 14 15 26 46 37 57", 8, 8, 0, 0, 0, 0, 0, 0);

    assertThat(found).extracting(Shape.Position::tier).containsExactly(0, 0, 1, 1, 1, 1, 2, 2);
    assertThat(found).extracting(Shape.Position::group).containsExactly(0, 1, 0, 0, 1, 1, 2, 3);
  }

  @Test
  void aManagementHostDoesNotMakeASpineALeaf() {
    assertThat(positions("02 03 12 13", 8, 8, 1, 0))
        .extracting(Shape.Position::tier)
        .containsExactly(0, 0, 1, 1);
  }

  @Test
  void aLeafWithNoHostsYetIsNoCore() {
    assertThat(positions("02 03 12 13", 8, 0, 0, 0))
        .extracting(Shape.Position::tier)
        .containsExactly(0, 0, 1, 1);
  }

  @Test
  void aDeadEndBeyondTheCoresIsALeaf() {
    assertThat(positions("01 12 23 34", 8, 0, 0, 0, 0))
        .extracting(Shape.Position::tier)
        .containsExactly(0, 1, 2, 1, 0);
  }

  @Test
  void aRingIsOneTierWithOrWithoutHosts() {
    assertThat(positions("01 12 20 00", 4, 4, 4)).containsOnly(new Shape.Position(0, 0, 0));
    assertThat(positions("01 12 20", 0, 0, 0)).containsOnly(new Shape.Position(0, 0, 0));
  }
}
