package io.fabricbeans.health.checks;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PartitionsCheckTest {
  private static final int FULL = 0xFFFF;
  private static final int LIMITED = 0x7FFF;
  private static final int STORAGE = 0x8010;

  private final Watch watch = new Watch().withoutOwnJudging();

  @AfterEach
  void stop() {
    watch.close();
  }

  @Test
  void aHealthyFabricIsOkOnEvidence() {
    give(1, 12, FULL, STORAGE);
    start();

    Verdict verdict = watch.check("partitions", "").verdict();
    assertThat(verdict.status()).isEqualTo(Status.OK);
    assertThat(verdict.coverage()).isEqualTo(new Coverage(12, 12, "adapter port"));
    assertThat((String[]) watch.read(TREE.hostPort(2), "PKeys"))
        .containsExactly("0x0010=full", "0x7fff=full");
  }

  @Test
  void hostsThatChangedTogetherAreOneAlertUntilAccepted() {
    give(1, 12, FULL, STORAGE);
    start();

    give(5, 8, FULL);
    give(9, 9, LIMITED, STORAGE);
    read();

    assertThat(findings())
        .containsExactly(
            "WARNING 4 hosts (node[0005-0008]): lost partition 0x0010; node0009 mlx5_0[1]: fell"
                + " from full to limited membership of partition 0x7fff");
    assertThat(alerts()).hasSize(1);
    assertThat(accept("node[0005-0008]")).contains("partitions of 4 ports");
    assertThat(findings()).singleElement().asString().contains("node0009");
    accept("all");
    assertThat(watch.status("partitions")).isEqualTo(Status.OK);
  }

  @Test
  void aLaterLossOfAnotherPartitionIsAnAlertOfItsOwn() {
    give(1, 12, FULL, STORAGE, 0x8020);
    start();
    give(5, 5, FULL, STORAGE);
    read();
    give(6, 6, FULL, STORAGE);
    read();
    assertThat(alerts()).hasSize(1);

    give(5, 5, FULL);
    read();

    assertThat(alerts()).hasSize(2);
  }

  @Test
  void whatHappenedWhileTheDaemonWasStoppedIsFound() {
    give(1, 12, FULL, STORAGE);
    start();
    watch.close();
    give(5, 5, FULL);

    start();

    assertThat(findings()).containsExactly("WARNING node0005 mlx5_0[1]: lost partition 0x0010");
  }

  @Test
  void tenantsThatComeAndGoRaiseNothing() {
    start();

    for (int tenant = 1; tenant <= 4; tenant++) {
      give(1, 12, FULL);
      give(tenant, tenant + 4, FULL, 0x8100 + tenant);
      read();
    }
    give(1, 12, FULL);
    read();

    assertThat(alerts()).isEmpty();
    assertThat(watch.status("partitions")).isEqualTo(Status.OK);
  }

  @Test
  void acceptingTheEndOfOneTenantDoesNotAdoptTheNext() {
    give(2, 5, FULL, 0x8101);
    start();
    give(2, 7, FULL, 0x8102);
    read();
    accept("all");

    give(2, 7, FULL, 0x8103);
    read();

    assertThat(alerts()).singleElement().asString().contains("0x0101");
  }

  @Test
  void aNewPartitionIsGuardedOnceAccepted() {
    start();
    give(1, 12, FULL, STORAGE);
    read();

    assertThat(accept("all")).contains("now expects the gained partitions of 12 ports");
    give(3, 3, FULL);
    read();

    assertThat(findings()).containsExactly("WARNING node0003 mlx5_0[1]: lost partition 0x0010");
  }

  @Test
  void aHostThatIsFirstSeenInATenantsPartitionMayLeaveIt() {
    watch.sim.port(TREE.downlink(12)).unlink();
    start();
    give(10, 12, FULL, 0x8101);
    watch.sim.port(TREE.downlink(12)).relink();
    watch.sweep();
    read();

    give(10, 12, FULL);
    read();

    assertThat(alerts()).isEmpty();
  }

  @Test
  void hostsThatWaitForTheirNextTenantRaiseOneAlertEverAndAreNotReady() {
    give(1, 12, LIMITED);
    start();
    assertThat(findings())
        .singleElement()
        .asString()
        .contains("CRITICAL 12 hosts", "no two hosts share a usable partition");

    for (int tenant = 1; tenant <= 3; tenant++) {
      give(1, 12, LIMITED, 0x8100 + tenant);
      read();
      assertThat(isReady("node0005")).isTrue();
      give(1, 12, LIMITED);
      read();
      assertThat(isReady("node0005")).isFalse();
    }

    assertThat(alerts()).hasSize(1);
    assertThat(watch.status("partitions")).isEqualTo(Status.OK);
  }

  @Test
  void aHostThatReachesNobodyIsOneFindingAndIsNotReadyEvenIfAccepted() {
    give(1, 12, LIMITED, STORAGE);
    give(5, 5, LIMITED);
    start();
    read();

    assertThat(findings()).containsExactly("CRITICAL node0005 mlx5_0[1]: can reach no other host");
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.CRITICAL);
    assertThat(isReady("node0006")).isTrue();
    assertThat(accept("all")).contains("did not accept the isolation");
    assertThat(findings()).hasSize(1);

    accept("node0005");
    assertThat(findings()).isEmpty();
    assertThat(isReady("node0005")).isFalse();
  }

  @Test
  void anIsolatedHostStaysUnreadyThroughARestartOfTheDaemon() {
    give(1, 12, LIMITED, STORAGE);
    start();
    give(5, 5, LIMITED);
    read();
    watch.close();

    watch.withRoutesPasses().start();
    watch.judge();

    assertThat(isReady("node0005")).isFalse();
    assertThat(findings())
        .containsExactly(
            "CRITICAL node0005 mlx5_0[1]: can reach no other host; lost partition 0x0010");
  }

  @Test
  void theManagersOwnFullMembershipHidesNothing() {
    watch.sim.managers().stop(watch.sim.managers().ports().get(0));
    watch.sim.managers().start(TREE.hostPort(12), 1, SubnetManager.State.MASTER);
    give(1, 11, LIMITED);

    start();

    assertThat(findings()).singleElement().asString().contains("11 hosts", "no two hosts share");
  }

  @Test
  void clientsWhoseServerIsDownAreLeftToTheCheckOfTopology() {
    give(1, 11, LIMITED, 0x0010);
    give(12, 12, LIMITED, STORAGE);
    start();

    watch.sim.port(TREE.downlink(12)).unlink();
    watch.sweep();
    read();

    assertThat(alerts()).isEmpty();
    assertThat(watch.status("partitions")).isEqualTo(Status.OK);
  }

  @Test
  void aServersLossAndTheIsolationOfItsClientsAreOneAlert() {
    give(1, 11, LIMITED, 0x0010);
    give(12, 12, LIMITED, STORAGE);
    start();

    give(12, 12, LIMITED, 0x0010);
    read();

    assertThat(alerts()).singleElement().asString().contains("11 hosts", "node0012", "fell from");
  }

  @Test
  void aKeyThatTheSwitchLacksCountsOnlyWhereItEnforces() {
    give(1, 12, FULL, STORAGE);
    watch.sim.tables().keys(TREE.downlink(5), List.of(FULL));
    watch.sim.tables().keys(TREE.downlink(6), List.of(FULL));
    watch.sim.tables().enforce(TREE.downlink(5));
    watch.sim.tables().enforce(TREE.downlink(7));

    start();

    assertThat(findings())
        .containsExactly(
            "WARNING node0005 mlx5_0[1]: the switch port enforces partitions, and lacks 0x0010");
  }

  @Test
  void aReplacementIsExpectedToHaveThePartitionsOfWhatItReplaces() {
    give(1, 12, FULL, STORAGE);
    start();

    watch.sim.node(TREE.host(11)).claimGuid(new Guid(0xABC0));
    give(11, 11, FULL);
    watch.sweep();
    read();

    assertThat(findings()).singleElement().asString().contains("node0011", "lost partition 0x0010");
  }

  private void give(int firstHost, int lastHost, Integer... keys) {
    for (int host = firstHost; host <= lastHost; host++) {
      watch.sim.tables().keys(TREE.hostPort(host), List.of(keys));
    }
  }

  private void start() {
    watch.start();
    watch.readRoutes();
  }

  /** Long enough after the last reading for its findings to have closed. */
  private void read() {
    watch.pollAfter(Duration.ofMinutes(20));
    watch.readRoutes();
  }

  private String accept(String target) {
    String answer = watch.fabric().baseline().accept(target, "test");
    watch.judge();
    return answer;
  }

  private List<String> findings() {
    return watch.findings("partitions");
  }

  private List<String> alerts() {
    return Stream.concat(
            watch.events("finding.opened").stream(), watch.events("finding.worsened").stream())
        .filter(text -> text.contains("partition"))
        .toList();
  }

  private boolean isReady(String host) {
    return HostReadiness.isReady(watch.fabric().verdicts(), host);
  }
}
