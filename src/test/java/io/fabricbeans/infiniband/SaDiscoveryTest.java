package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SaDiscoveryTest {
  private static final FatTree TREE = Rig.TREE;

  private final Rig rig =
      new Rig().with(InfinibandSettings.DEFAULT.discoveringBy(DiscoveryMethod.SA));

  @AfterEach
  void close() {
    rig.close();
  }

  private Survey discover() throws FabricException {
    return rig.source().discover(count -> {});
  }

  private Survey poll() throws FabricException {
    return rig.source().poll(Set.of(), Set.of());
  }

  private Topology bySmps() throws FabricException {
    try (FabricSource source =
        new InfinibandFinder(rig.sim, InfinibandSettings.DEFAULT).scan().usable().get(0).open()) {
      return source.discover(count -> {}).topology();
    }
  }

  @Test
  void itFindsTheSameTopologyAndCountersAndSendsNoSmp() throws Exception {
    Survey survey = discover();
    rig.sim.port(TREE.uplink(2, 1)).add(Counter.SYMBOL_ERRORS, 5);
    assertThat(poll().samples().get(TREE.uplink(2, 1)).value(Counter.SYMBOL_ERRORS)).isEqualTo(5);
    assertThat(
            rig.source().reset(Map.of(TREE.uplink(2, 1), Set.of(Counter.SYMBOL_ERRORS))).values())
        .singleElement()
        .isInstanceOf(ResetOutcome.Cleared.class);
    assertThat(rig.source().forwarding(TREE.leaf(1), new Lid(2))).isEqualTo(2);
    assertThat(rig.source().inspect(Set.of(TREE.uplink(2, 1)), true, any -> true).ports())
        .isEmpty();
    assertThatThrownBy(() -> rig.source().setEnabled(TREE.uplink(2, 1), false))
        .isInstanceOf(RefusedException.class);

    assertThat(rig.sim.network().requests().smps()).isZero();
    assertThat(survey.samples()).hasSize(2 * (int) survey.topology().links().count());
    assertThat(survey.management().masters()).hasSize(1);
    assertThat(survey.topology()).isEqualTo(bySmps());
    assertThat(rig.source().limits())
        .singleElement()
        .asString()
        .contains("last sweep", "partial view");
  }

  @Test
  void aRefreshAsksAboutSingleNodes() throws Exception {
    discover();
    List<Mad> whole = new ArrayList<>();
    rig.losing =
        (mad, to) ->
            mad.get(Mad.METHOD) == Mad.GET_TABLE
                && (mad.getLong(Mad.COMPONENT_MASK) & 1) == 0
                && !whole.add(mad.copy());
    rig.sim.port(TREE.uplink(2, 1)).unlink();
    Survey survey = rig.source().refresh(Set.of(TREE.leaf(2)));
    assertThat(survey.topology().port(TREE.uplink(2, 1)).peer()).isNull();
    assertThat(survey.mads()).isEqualTo(6);
    assertThat(whole).isEmpty();
  }

  @Test
  void pollsAloneFollowSeededChanges() throws Exception {
    discover();
    Random random = new Random(5);
    for (int round = 0; round < 30; round++) {
      PortId port =
          random.nextBoolean()
              ? TREE.downlink(random.nextInt(2, 13))
              : TREE.uplink(random.nextInt(2, 5), random.nextInt(1, 4));
      Guid leaf = TREE.leaf(random.nextInt(2, 5));
      rig.sim.port(port).unlink();
      if (round % 3 == 0) {
        rig.sim.node(leaf).unlink();
      }
      assertThat(poll().topology()).isEqualTo(bySmps());
      rig.sim.node(leaf).relink();
      rig.sim.port(port).relink();
      assertThat(poll().topology()).isEqualTo(bySmps());
    }
  }

  @Test
  void aSilentAdministratorTakesNoNodeAwayAndFailsTheSecondPoll() throws Exception {
    Topology before = discover().topology();
    rig.sim.managers().administratorSilent(rig.sim.managers().ports().get(0), true);
    assertThat(rig.source().refresh(Set.of(TREE.leaf(2))).topology()).isEqualTo(before);
    Survey first = poll();
    assertThat(first.topology()).isEqualTo(before);
    assertThat(first.management().saLatency()).isNull();
    assertThatThrownBy(this::poll).hasMessageContaining("the subnet administrator does not answer");
  }

  @Test
  void aTableThatIsCutShortOrWithheldIsNoTopology() {
    rig.sim.network().tamper(reply -> List.of(reply.cutTo(Mad.SIZE)));
    assertThatThrownBy(this::discover).hasMessageContaining("cut short");
    rig.close();
    rig.sim.network().tamper(List::of).enhancedTrust();
    assertThatThrownBy(this::discover).hasMessageContaining("may not trust this port");
  }

  @Test
  void aTenantThatSeesNoSwitchStillSeesItsHostsGoAndCome() throws Exception {
    rig.sim.network().partition(0xFFFF, List.of(0x7FFF));
    TREE.topology().nodes().keySet().stream()
        .filter(guid -> !guid.equals(TREE.host(5)) && !guid.equals(TREE.leaf(1)))
        .forEach(guid -> rig.sim.node(guid).limitedMember());
    assertThat(discover().topology().nodes())
        .containsOnlyKeys(TREE.host(1), TREE.host(5), TREE.leaf(1));
    rig.sim.port(TREE.hostPort(5)).unlink();
    assertThat(poll().topology().nodes()).doesNotContainKey(TREE.host(5));
    for (int n = 0; n < 3; n++) {
      poll();
    }
    rig.sim.port(TREE.hostPort(5)).relink();
    assertThat(poll().topology().nodes()).containsKey(TREE.host(5));
  }

  @Test
  void autoTurnsToTheAdministratorOnlyWhereSmpsAreOfNoUse() throws Exception {
    rig.with(InfinibandSettings.DEFAULT);
    discover();
    assertThat(rig.source().asksTheNodes()).isTrue();

    rig.with(InfinibandSettings.DEFAULT).sim.network().mKey(0x1234, true);
    assertThat(discover().topology().nodes()).hasSize(19);
    long smps = rig.sim.network().requests().smps();
    discover();
    assertThat(rig.sim.network().requests().smps()).isEqualTo(smps);
    assertThat(rig.source().limits()).singleElement().asString().contains("m-key-file");
  }

  @Test
  void aHostWithOnlyVirtualFunctionsIsWatchedThroughTheFirst() {
    try (io.fabricbeans.monitor.Watch watch = new io.fabricbeans.monitor.Watch(TREE.topology())) {
      watch.sim.addLocalPortWithoutSmps(TREE.hostPort(1));
      watch.sim.addLocalPortWithoutSmps(TREE.hostPort(2));
      watch.withRealTraps().start();
      assertThat(watch.read("Discovery")).isEqualTo("sa");
      assertThat(watch.check("monitor", "").output())
          .startsWith("FABRIC MONITOR OK")
          .contains("only as fresh as");
      assertThat(watch.fabrics().localPorts().get(1).skipReason())
          .contains("mlx5_0:1 is on its subnet");
      watch.sim.port(TREE.downlink(7)).unlink();
      watch.tickUntil(() -> "node0007".equals(watch.read("HostsDown")));
      assertThat(watch.call("switchCost", "leaf01", "leaf02")).isNotNull();
      assertThat(watch.sim.network().requests().smps()).isZero();
    }
  }
}
