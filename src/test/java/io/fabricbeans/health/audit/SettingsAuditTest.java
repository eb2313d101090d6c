package io.fabricbeans.health.audit;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager.State;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SettingsAuditTest {
  private static final Guid USUAL_PREFIX = new Guid(0xFE80L << 48);
  private static final int RATE_100 = 16;

  private final Watch watch = new Watch().withoutOwnJudging();
  private final Simulator sim = watch.sim;

  @AfterEach
  void stop() {
    watch.close();
  }

  @Test
  void aHealthyFabricHasNoFindingAndNoRuleIsSkipped() {
    watch.start();

    assertThat(findings()).isEmpty();
    assertThat(AuditResult.of(watch.fabric().snapshot()).skipped())
        .noneMatch(rule -> rule.startsWith("settings"));
    assertThat(watch.read(TREE.hostPort(2), "Mtu")).isEqualTo(4096);
    assertThat(watch.read(TREE.hostPort(2), "VirtualLanes")).isEqualTo(4);
  }

  @Test
  void eachSettingThatDiffersAcrossACableIsAFindingOfItsOwn() {
    sim.port(TREE.uplink(2, 1)).configure(5, 1);
    watch.start();
    assertThat(findings())
        .singleElement()
        .asString()
        .contains("virtual lanes differs across 1 cable", "] has 1 and ", "] has 4");

    watch.fabric().baseline().accept("audit-findings", "test");
    sim.port(TREE.uplink(2, 1)).configure(4, 1);
    watch.sweep();

    assertThat(findings()).singleElement().asString().contains("MTU differs", "2048", "4096");
  }

  @Test
  void aPortThatTheManagerHasYetToSetUpIsLeftAlone() {
    sim.port(TREE.downlink(3)).stickInInit();
    sim.port(TREE.hostPort(3)).configure(1, 1);
    sim.port(TREE.hostPort(3)).strayTo(new Address.Subnet(new Guid(0), new Lid(99)));

    watch.start();

    assertThat(findings()).isEmpty();
  }

  @Test
  void portsThatCannotJoinTheirIpoibGroupAreOneFinding() {
    sim.managers().ipoibRate(RATE_100);
    sim.port(TREE.downlink(3)).trainAt(new LinkRate(Width.X4, Speed.FDR));
    sim.port(TREE.downlink(4)).trainAt(new LinkRate(Width.X4, Speed.EDR));
    sim.port(TREE.downlink(5)).configure(3, 3);
    sim.port(TREE.hostPort(5)).configure(3, 3);

    watch.start();

    assertThat(findings())
        .singleElement()
        .asString()
        .contains("(4X FDR)", "(MTU 1024)", "0x7fff, which needs 100 Gb/s and an MTU of 2048")
        .doesNotContain("EDR");
  }

  @Test
  void aLinkThatHasBecomeTooSlowIsLeftToTheCheckOfLinks() {
    sim.managers().ipoibRate(RATE_100);
    watch.start();

    sim.port(TREE.downlink(3)).trainAt(new LinkRate(Width.X1, Speed.FDR));
    watch.sweep();

    assertThat(watch.findings("links")).hasSize(1);
    assertThat(findings()).isEmpty();
  }

  @Test
  void aPrefixOrAManagersLidThatIsNotTheMastersIsFound() {
    sim.port(TREE.hostPort(6)).strayTo(new Address.Subnet(new Guid(0xFEC0L << 48), null));
    sim.port(TREE.uplink(3, 1)).strayTo(new Address.Subnet(USUAL_PREFIX, new Lid(99)));

    watch.start();

    assertThat(findings())
        .satisfiesExactlyInAnyOrder(
            text -> assertThat(text).contains("node0006", "(0xfec0000000000000) should have"),
            text -> assertThat(text).contains("leaf03 (LID 99) should have the master's LID"));
  }

  @Test
  void portsThatAnotherManagerHasSetUpBreakTwoRules() {
    Address.Subnet other = new Address.Subnet(new Guid(0xFEC0L << 48), new Lid(99));
    sim.port(TREE.hostPort(6)).strayTo(other);
    sim.port(TREE.hostPort(7)).strayTo(other);

    watch.start();

    assertThat(findings())
        .hasSize(2)
        .allMatch(text -> text.contains("node0006") && text.contains("node0007"));
  }

  @Test
  void aNewMasterHasTimeToTellEveryPort() {
    PortId standby = TREE.hostPort(12);
    sim.managers().start(standby, 0, State.STANDBY);
    watch.start();
    PortId former = sim.managers().ports().get(0);
    sim.port(TREE.hostPort(6))
        .strayTo(new Address.Subnet(USUAL_PREFIX, new Lid(sim.port(former).lid())));

    sim.managers().stop(former);
    sim.managers().takeOver(standby);
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(3));
    assertThat(findings()).as("what was read during the takeover").isEmpty();

    watch.sweep();
    assertThat(findings())
        .singleElement()
        .asString()
        .contains("node0006", "should have the master's LID");
  }

  @Test
  void aStandbyThatOutranksTheMasterIsFoundOnceItShouldHaveTakenOver() {
    watch.start();
    sim.managers().start(TREE.hostPort(11), 0, State.STANDBY);
    sim.managers().start(TREE.hostPort(12), 14, State.STANDBY);
    watch.sweep();
    assertThat(findings()).isEmpty();

    watch.pollAfter(Duration.ofMinutes(3));

    assertThat(findings())
        .singleElement()
        .asString()
        .contains("node0012", "(priority 14) outranks", "(priority 1)");
  }

  private List<String> findings() {
    return watch.fabric().verdicts().of(FabricCheck.AUDIT).groups().stream()
        .filter(group -> group.worst().kind() == Kind.SETTINGS)
        .map(Group::text)
        .toList();
  }
}
