package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class PacketLossTest {
  private static final FatTree TREE = FatTree.of(8, 6, 6);

  private final Rig rig = new Rig(TREE.topology());
  private Topology sound;

  @BeforeEach
  void discover() throws Exception {
    sound = rig.discover().topology();
  }

  @AfterEach
  void closeSource() {
    rig.close();
  }

  private Survey sweep(int number) throws FabricException {
    return switch (number % 10) {
      case 4 -> rig.refresh(TREE.leaf(3), TREE.host(14));
      case 9 -> rig.discover();
      default -> rig.poll();
    };
  }

  @ParameterizedTest
  @CsvSource({"leaf, 3, 0", "leaf, 1, 0", "spine, 1, 0", "leaf, 3, 0.01"})
  void aSwitchThatLosesOnePacketInTenStaysAndIsNamedAloneUntilItIsMended(
      String tier, int number, double elsewhere) throws Exception {
    Guid lossy = tier.equals("leaf") ? TREE.leaf(number) : TREE.spine(number);
    rig.sim.everyNode(node -> node.loss(elsewhere));
    rig.sim.node(lossy).loss(0.1);

    for (int sweep = 0; sweep < 150; sweep++) {
      Survey survey = sweep(sweep);
      assertThat(survey.topology()).as("sweep %d", sweep).isEqualTo(sound);
      assertThat(survey.management().masters()).hasSize(1);
      assertThat(survey.lossy()).isSubsetOf(lossy).hasSizeGreaterThanOrEqualTo(sweep < 10 ? 0 : 1);
    }

    rig.sim.everyNode(node -> node.loss(0));
    assertThat(rig.poll().lossy()).as("after one good poll").containsExactly(lossy);
    rig.poll();
    assertThat(rig.poll().lossy()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"leaf, 1", "leaf, 2", "spine, 3"})
  void aSwitchThatLosesFourInTenEachWayIsNamedAtOnceAndStays(String tier, long seed)
      throws Exception {
    Guid lossy = tier.equals("leaf") ? TREE.leaf(3) : TREE.spine(1);
    rig.sim.network().loss(0, seed);
    rig.sim.node(lossy).loss(0.4);

    for (int sweep = 0; sweep < 12; sweep++) {
      Survey survey = sweep(sweep);
      assertThat(survey.topology()).as("sweep %d", sweep).isEqualTo(sound);
      assertThat(survey.lossy()).containsExactly(lossy);
    }
  }

  @Test
  void evenHalfOfItsPacketsLostDoesNotPassForSilenceAtTheStart() throws Exception {
    for (int seed = 0; seed < 8; seed++) {
      try (Rig other = new Rig(TREE.topology())) {
        other.discover();
        other.sim.network().loss(0, seed);
        other.sim.node(TREE.leaf(3)).loss(0.5);
        assertThat(other.poll().topology()).as("seed %d", seed).isEqualTo(sound);
      }
    }
  }

  @Test
  void aHostThatLosesPacketsIsNamedAndItsSwitchIsNot() throws Exception {
    rig.sim.node(TREE.host(14)).loss(0.1);
    for (int sweep = 0; sweep < 40; sweep++) {
      rig.poll();
    }

    assertThat(rig.poll().lossy()).containsExactly(TREE.host(14));
  }

  @Test
  void oneInAHundredLostByEveryNodeNamesNobody() throws Exception {
    rig.sim.everyNode(node -> node.loss(0.01));

    for (int sweep = 0; sweep < 200; sweep++) {
      Survey survey = sweep(sweep);
      assertThat(survey.topology()).isEqualTo(sound);
      assertThat(survey.lossy()).isEmpty();
    }
  }

  @Test
  void aLossySwitchThatDiesIsGoneInOnePoll() throws Exception {
    rig.sim.node(TREE.leaf(3)).loss(0.1);
    for (int sweep = 0; sweep < 10; sweep++) {
      rig.poll();
    }
    assertThat(rig.poll().lossy()).containsExactly(TREE.leaf(3));
    rig.sim.node(TREE.leaf(3)).silent(true);

    Survey survey = rig.poll();

    assertThat(survey.topology().nodes()).doesNotContainKey(TREE.leaf(3));
    assertThat(survey.lossy()).isEmpty();
  }

  @Test
  void theDiscoveryThatFirstMeetsDeadSwitchesCostsAFewTimeoutsForEach() throws Exception {
    List<Guid> dead = List.of(TREE.spine(1), TREE.spine(5), TREE.leaf(2), TREE.leaf(6));
    dead.forEach(guid -> rig.sim.node(guid).silent(true));

    Topology topology = rig.discover().topology();

    assertThat(rig.source().statistics().timeouts()).isLessThanOrEqualTo(4L * dead.size());
    assertThat(topology).isEqualTo(rig.freshDiscovery().topology());
  }
}
