package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.monitor.Watch;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest(name = "with a leaf blade that has no outer cables: {0}")
  @ValueSource(booleans = {false, true})
  void aDirectorsSpineBladesStandAboveItsLeafBlades(boolean spare) {
    Blueprint fabric = Blueprint.tree(1, 4, 1, 4, 2, 1).director("big", "spine1", "spine2");
    for (String blade : List.of("S01", "S02")) {
      fabric.cable("spine1", blade).cable("spine2", blade);
      fabric.describe(blade, "MF0;big:MCS8500/" + blade + "/U1");
    }
    fabric.chassis("spine1", "spine2", "S01", "S02");
    if (spare) {
      fabric.cable("L03", "S01").cable("L03", "S02").describe("L03", "MF0;big:MCS8500/L03/U1");
      fabric.chassis("spine1", "L03");
    }

    try (Watch watch = new Watch(fabric.topology()).start()) {
      Shape shape = new Shape(fabric.topology(), watch.fabric().snapshot().names());
      assertThat(List.of("leaf1", "spine1", spare ? "L03" : "spine2", "S01", "S02"))
          .map(name -> shape.tierOf(fabric.guid(name)))
          .containsExactly(0, 1, 1, 2, 2);
      assertThat(watch.findings("audit")).isEmpty();
    }
  }
}
