package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PortControlTest {
  private final Rig rig = new Rig();

  @BeforeEach
  void discover() throws Exception {
    rig.discover();
  }

  @AfterEach
  void closeSource() {
    rig.close();
  }

  @Test
  void disablesAndEnablesEitherEndOfTheCableThatItsRouteUses() throws Exception {
    PortId near = TREE.uplink(1, 1);
    for (PortId port : List.of(near, TREE.topology().port(near).peer())) {
      rig.source().setEnabled(port, false);
      assertThat(rig.refresh(port.node()).topology().port(port).link().physicalState())
          .isEqualTo(PhysicalState.DISABLED);

      rig.source().setEnabled(port, true);
      assertThat(rig.refresh(port.node()).topology().port(port).link())
          .isEqualTo(rig.freshDiscovery().topology().port(TREE.uplink(2, 2)).link());
    }
    assertThat(rig.requests().sets()).isEqualTo(4);
  }

  @Test
  void enablingAPortThatIsUpLeavesItAlone() throws Exception {
    rig.source().setEnabled(TREE.downlink(5), true);

    assertThat(rig.requests().sets()).isZero();
  }

  @Test
  void refusesAPortThatItCouldNotEnableAgain() {
    assertThatThrownBy(() -> rig.source().setEnabled(TREE.downlink(1), false))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("our only way");
    assertThatThrownBy(() -> rig.source().setEnabled(TREE.hostPort(5), false))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("not a port of a switch");
    assertThat(rig.requests().sets()).isZero();
  }

  @Test
  void writesNothingToAnotherSwitchThatNowAnswersOnTheRoute() {
    rig.sim.node(TREE.leaf(2)).claimGuid(new Guid(0xBAD0));

    assertThatThrownBy(() -> rig.source().setEnabled(TREE.downlink(5), false))
        .isInstanceOf(RefusedException.class);
    assertThat(rig.requests().sets()).isZero();
  }

  @Test
  void pointsAtTheKeyWhenTheChangeIsIgnored() {
    rig.sim.network().mKey(42, false);

    assertThatThrownBy(() -> rig.source().setEnabled(TREE.downlink(5), false))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("m-key-file");
  }
}
