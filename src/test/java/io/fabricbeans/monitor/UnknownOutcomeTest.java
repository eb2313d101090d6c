package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.PhysicalState;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnknownOutcomeTest extends WatchedTest {
  /** Loses the replies to Sets and, if {@code forGood}, every reply from then on. */
  private void loseRepliesOnceASetArrives(boolean forGood) {
    long[] sets = {0};
    sim.network()
        .tamper(
            reply -> {
              long before = sets[0];
              sets[0] = sim.network().requests().sets();
              return sets[0] > (forGood ? 0 : before) ? List.of() : List.of(reply);
            });
  }

  @Test
  void aDisableWhoseRepliesAreLostIsConfirmedByReadingThePort() {
    watch.start();
    loseRepliesOnceASetArrives(false);

    assertThat(watch.call(UPLINK, "disable")).asString().startsWith("Disabled leaf02[5]");
    assertThat(watch.events("port.disabled")).hasSize(1);
  }

  @Test
  void aDisableThatCannotBeConfirmedIsAuditedAndListed() {
    watch.start();
    loseRepliesOnceASetArrives(true);

    assertThatThrownBy(() -> watch.call(UPLINK, "disable")).hasMessageContaining("outcome unknown");
    assertThat(sim.port(UPLINK).physicalState()).isEqualTo(PhysicalState.DISABLED);
    assertThat(watch.events("port.disabled"))
        .singleElement()
        .asString()
        .contains("leaf02[5]", "outcome unknown");
    assertThat((String[]) watch.read("DisabledPorts")).hasSize(1);
  }

  @Test
  void aResetThatLosesOurPortHalfWayIsAudited() {
    watch.start();
    sim.network().after(100, () -> sim.removeLocalPort(TREE.hostPort(1)));

    assertThatThrownBy(() -> watch.call("resetAllCounters"))
        .isInstanceOf(IllegalStateException.class);
    assertThat(sim.network().requests().sets()).isPositive();
    assertThat(watch.events("counters.reset"))
        .singleElement()
        .asString()
        .contains("outcome unknown");
  }
}
