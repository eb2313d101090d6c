package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.TrapKind;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PortSwitchTest extends WatchedTest {
  private void startWith(DisablePolicy policy) {
    watch.withSettings(null, null, Thresholds.DEFAULTS, policy).withLog().start();
  }

  /** Takes a port over the threshold, and waits for whatever the policy does about it. */
  private void storm(PortId port) {
    int crossings = watch.events("port.over-threshold").size();
    long received = watch.fabric().traps().ledger().received();
    for (int i = 0; i < 11; i++) {
      watch.log.raise(TrapKind.LINK_INTEGRITY, 129, sim.port(port).lid(), port.number());
    }
    Watch.until(() -> watch.fabric().traps().ledger().received() == received + 11);
    watch.poll();
    assertThat(watch.events("port.over-threshold")).hasSize(crossings + 1);
  }

  private boolean disabled(PortId port) {
    return sim.port(port).physicalState().equals(PhysicalState.DISABLED);
  }

  @Test
  void byDefaultAPortOverTheThresholdIsOnlyReported() {
    startWith(DisablePolicy.DEFAULTS);
    storm(UPLINK);
    assertThat(watch.findings("traps"))
        .containsExactly("WARNING leaf02[5] <-> spine01[2]: over the trap threshold at leaf02[5]");
    assertThat(watch.read(UPLINK, "TrapThresholdExceeded")).isEqualTo(true);
    assertThat(sim.network().requests().sets()).isZero();
  }

  @Test
  void thePolicyDisablesTheSwitchPortFacingAnAdapterUntilAnOperatorEnablesIt() {
    startWith(new DisablePolicy(true, 8, List.of()));
    storm(TREE.hostPort(5));
    assertThat(disabled(DOWNLINK)).isTrue();
    assertThat(watch.events("port.disabled"))
        .singleElement()
        .asString()
        .endsWith("by the trap threshold policy");
    watch.pollAfter(Duration.ofMinutes(30));
    assertThat((String[]) watch.read("DisabledPorts"))
        .singleElement()
        .asString()
        .startsWith("leaf02[1]");
    assertThat(watch.status("traps")).isEqualTo(Status.WARNING);

    watch.call(TREE.hostPort(5), "enable");
    assertThat(watch.read(DOWNLINK, "State")).isEqualTo("Active");
    assertThat((String[]) watch.read("DisabledPorts")).isEmpty();
    assertThat(watch.status("traps")).isEqualTo(Status.OK);
  }

  @Test
  void thePolicyLeavesASwitchHalfItsLinksToOtherSwitches() {
    startWith(new DisablePolicy(true, 8, List.of()));
    IntStream.rangeClosed(1, 3).forEach(spine -> storm(TREE.uplink(2, spine)));
    assertThat(IntStream.rangeClosed(1, 3).mapToObj(spine -> disabled(TREE.uplink(2, spine))))
        .containsExactly(true, true, false);
    assertThat(watch.check("links", "").verdict().findings())
        .extracting(each -> each.status() + " " + each.detail())
        .hasSize(2)
        .containsOnly("WARNING disabled by the trap threshold policy");
  }

  @Test
  void thePolicyStopsAtItsNumberOfPorts() {
    startWith(new DisablePolicy(true, 1, List.of()));
    storm(DOWNLINK);
    storm(TREE.downlink(6));
    assertThat(List.of(disabled(DOWNLINK), disabled(TREE.downlink(6))))
        .containsExactly(true, false);
  }

  @Test
  void refusesWhatWouldCutOffUsAManagerOrASwitchAsTheFabricIsNow() {
    sim.managers().start(TREE.hostPort(9), 1, SubnetManager.State.STANDBY);
    startWith(new DisablePolicy(false, 8, List.of("node0006")));
    IntStream.rangeClosed(2, 4).forEach(spine -> sim.port(TREE.uplink(2, spine)).unlink());
    assertThatThrownBy(() -> watch.call(UPLINK, "disable"))
        .hasMessageContaining("cut off a switch");
    assertThatThrownBy(() -> watch.call(TREE.downlink(1), "disable"))
        .hasMessageContaining("our own port");
    assertThatThrownBy(() -> watch.call(TREE.hostPort(9), "disable"))
        .hasMessageContaining("subnet manager");
    assertThatThrownBy(() -> watch.call(TREE.downlink(6), "disable"))
        .hasMessageContaining("protected");
    assertThat(sim.network().requests().sets()).isZero();
  }

  @Test
  void aMistypedProtectedPortProtectsEverything() {
    startWith(new DisablePolicy(false, 8, List.of("nod0006")));
    assertThatThrownBy(() -> watch.call(DOWNLINK, "disable"))
        .hasMessageContaining("did you mean node0006");
  }

  @Test
  void anEnabledLinkHasTimeToTrainAndIsNeverBlamedOnAnotherTool() {
    startWith(DisablePolicy.DEFAULTS);
    watch.call(UPLINK, "disable");
    sim.port(UPLINK).unlink();
    watch.pollAfter(Duration.ofMinutes(10));
    Set<String> said = ConcurrentHashMap.newKeySet();
    watch
        .fabrics()
        .addListener(
            new FabricListener() {
              @Override
              public void published(FabricMonitor fabric) {
                said.addAll(watch.findings("links"));
              }
            });

    watch.call(UPLINK, "enable");
    watch.call("silence", "leaf03", "1h", "other work");
    watch.poll();

    assertThat(said)
        .contains("WARNING leaf02[5] <-> spine01[2]: enabled, and not up yet")
        .allMatch(text -> text.startsWith("WARNING"));
    watch.pollAfter(Duration.ofMinutes(2));
    assertThat(watch.findings("links")).containsExactly("CRITICAL leaf02[5] <-> spine01[2]: down");
  }

  @Test
  void anEnabledLinkThatComesUpAndFailsAgainIsCriticalAtOnce() {
    startWith(DisablePolicy.DEFAULTS);
    watch.call(UPLINK, "disable");
    watch.call(UPLINK, "enable");
    sim.port(UPLINK).unlink();
    watch.sweep();
    assertThat(watch.status("links")).isEqualTo(Status.CRITICAL);
  }

  @Test
  void enablingALinkThatIsUpLeavesItAlone() {
    startWith(DisablePolicy.DEFAULTS);
    assertThat(watch.call(UPLINK, "enable")).isEqualTo("leaf02[5] is up already.");
    assertThat(sim.network().requests().sets()).isZero();
  }

  @Test
  void aDisabledPortIsNamedOnceAndMustBeEnabledBeforeItsRepairIsClosed() {
    startWith(DisablePolicy.DEFAULTS);
    assertThat(watch.call(UPLINK, "disable"))
        .isEqualTo("Disabled leaf02[5], cabled to spine01[2].");
    assertThatThrownBy(() -> watch.call("repaired", "spine01:2"))
        .hasMessageContainingAll("is disabled", "fabricbeans port enable");
  }
}
