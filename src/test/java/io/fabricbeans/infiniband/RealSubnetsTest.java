package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What real subnets do that a plain simulated one does not. */
class RealSubnetsTest {
  private final Rig rig = new Rig();

  @AfterEach
  void closeSource() {
    rig.close();
  }

  @Test
  void countersAreReadUnderTheEnhancedTrustModel() throws Exception {
    rig.sim.network().enhancedTrust();

    Survey survey = rig.discover();

    assertThat(survey.samples()).hasSize(48);
    assertThat(survey.management().saLatency()).isNotNull();
  }

  @Test
  void anAdministratorThatTakesLongerThanTheTimeoutIsSlowAndNotDead() throws Exception {
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofMillis(20), 2)));
    rig.sim.network().administratorDelay(Duration.ofMillis(50));

    Survey survey = rig.discover();

    assertThat(survey.management().saLatency()).isGreaterThanOrEqualTo(Duration.ofMillis(50));
    assertThat(survey.samples()).hasSize(48);
    assertThat(rig.requests().administration()).as("most paths take one attempt").isLessThan(30);
  }

  @Test
  void anAdapterNeedNotEchoThePortButASwitchMust() throws Exception {
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofMillis(20), 2)));
    rig.sim.node(TREE.host(5)).omitPortSelect();
    rig.sim.node(TREE.spine(3)).omitPortSelect();

    assertThat(rig.discover().samples()).hasSize(44).containsKey(TREE.hostPort(5));
  }

  @Test
  void aLimitedMemberIsToldSoAndRarelyAsksAgainForRefusedPaths() throws Exception {
    rig.sim.network().partition(0xFFFF, List.of(0x7FFF));
    IntStream.rangeClosed(2, 12).forEach(host -> rig.sim.node(TREE.host(host)).limitedMember());
    assertThat(rig.discover().samples()).hasSize(37);
    assertThat(rig.source().limits())
        .singleElement()
        .asString()
        .contains("limited member of partition 0x7fff", "full member");
    long before = rig.requests().administration();

    rig.poll();
    assertThat(rig.requests().administration() - before).isOne();
    rig.skipped = Duration.ofMinutes(1);
    rig.poll();
    assertThat(rig.requests().administration() - before).isEqualTo(2 + 11);
    assertThat(rig.requests().refused()).isZero();

    rig.sim.network().partition(0xFFFF, List.of(0xFFFF));
    assertThat(rig.poll().samples()).hasSize(48);
    assertThat(rig.source().limits()).isEmpty();
  }

  @Test
  void anAggregationNodeThatIgnoresCounterRequestsIsRarelyAsked() throws Exception {
    rig.sim
        .node(TREE.host(6))
        .describeAs("Mellanox Technologies Aggregation Node")
        .countersSilent(true);
    Topology topology = rig.discover().topology();
    long timeouts = rig.source().statistics().timeouts();
    assertThat(timeouts).isLessThanOrEqualTo(2);

    assertThat(rig.poll().topology()).isSameAs(topology);
    assertThat(rig.source().statistics().timeouts()).isEqualTo(timeouts);

    rig.sim.port(TREE.hostPort(6)).unlink();
    assertThat(rig.poll().topology().nodes()).doesNotContainKey(TREE.host(6));
  }

  @Test
  void anAggregationNodeThatStartsToAnswerIsRead() throws Exception {
    SimulatedNode node = rig.sim.node(TREE.host(6)).describeAs("Quantum Aggregation Node");
    node.countersSilent(true);
    rig.discover();
    node.countersSilent(false);
    rig.skipped = Duration.ofMinutes(1);

    assertThat(rig.poll().samples()).hasSize(48);
  }

  @Test
  void aNodeWithAKeyOfItsOwnIsUnresponsiveToTheCommonKey() throws Exception {
    rig.sim.network().mKey(7, true);
    rig.sim.node(TREE.host(5)).mKey(8);

    Survey survey = rig.with(Rig.keyed(7, 0xFFFF, null)).discover();

    assertThat(survey.topology().unresponsive()).containsExactly(TREE.downlink(5));
  }

  @Test
  void aWindowOfFourSuitsAFirstSwitchThatQueuesNoMore() throws Exception {
    Topology sound = rig.freshDiscovery().topology();
    rig.sim.network().smpQueueLimit(4);

    rig.with(Rig.limited(new MadLimits(4, 64, 2, Duration.ofMillis(500), 2)));
    assertThat(rig.discover().topology()).isEqualTo(sound);
    assertThat(rig.requests().queueDrops()).isZero();

    rig.with(InfinibandSettings.DEFAULT).discover();
    assertThat(rig.source().statistics().timeouts())
        .isPositive()
        .isEqualTo(rig.requests().queueDrops());
  }
}
