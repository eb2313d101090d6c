package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.infiniband.sim.SimulatedNetwork;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountersTest {
  private static final PortId HOST = TREE.hostPort(5);
  private static final PortId OTHER = TREE.hostPort(9);

  private final Rig rig = new Rig();

  @AfterEach
  void closeSource() {
    rig.close();
  }

  /** Of the 48 ports, 12 are adapters', whose narrow counters are always read. */
  @ParameterizedTest
  @CsvSource({
    "NARROW_ONLY, 16, 16, 32, 48",
    "EXTENDED_NO_CASTS, 17, 16, 64, 96",
    "EXTENDED, 22, 16, 64, 96",
    "EXTENDED_ERRORS, 22, 64, 64, 60"
  })
  void readsWhatEachKindOfAgentOffersInTheFewestRequests(
      CounterSupport support, int count, int errorBits, int dataBits, long requests)
      throws Exception {
    rig.sim.everyNode(node -> node.counterSupport(support));
    rig.sim.port(HOST).set(Counter.SYMBOL_ERRORS, 7).set(Counter.XMIT_DATA, 123_456);
    rig.discover();
    SimulatedNetwork.Requests before = rig.requests();

    CounterSample sample = rig.poll().samples().get(HOST);

    assertThat(sample.layout().counters()).hasSize(count);
    assertThat(sample.layout().bits(Counter.SYMBOL_ERRORS)).isEqualTo(errorBits);
    assertThat(sample.layout().bits(Counter.XMIT_DATA)).isEqualTo(dataBits);
    assertThat(sample.value(Counter.SYMBOL_ERRORS)).isEqualTo(7);
    assertThat(sample.value(Counter.XMIT_DATA)).isEqualTo(123_456);
    assertThat(rig.requests().counters() - before.counters()).isEqualTo(requests);
    assertThat(rig.requests().administration() - before.administration()).isOne();
    assertThat(rig.requests().smps() - before.smps()).isLessThan(12);
  }

  @Test
  void usesTheServiceLevelOfEachPathAndTheIndexOfThePartition() throws Exception {
    rig.sim.node(HOST.node()).serviceLevel(5);
    rig.sim
        .network()
        .administratorServiceLevel(3)
        .partition(0xFFFF, List.of(0x8001, 0x7FFF, 0xFFFF));

    assertThat(rig.discover().samples()).hasSize(48);
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void asksForNoPathsWhenTheServiceLevelIsFixed() throws Exception {
    rig.sim.everyNode(node -> node.serviceLevel(4));
    rig.sim.network().partition(0x8042, List.of(0x7FFF, 0x8042));

    assertThat(rig.with(Rig.keyed(0, 0x8042, 4)).discover().samples()).hasSize(48);
    assertThat(rig.requests().administration()).as("the probe, and two IPoIB groups").isEqualTo(3);
  }

  @Test
  void saysSoWhenOurPortIsNotInThePartition() {
    assertThatThrownBy(rig.with(Rig.keyed(0, 0x8042, null))::discover)
        .hasMessageContaining("not in partition 0x8042");
  }

  @Test
  void keepsKnownPathsButGuessesNoneWhileTheAdministratorIsSilent() throws Exception {
    rig.discover();
    rig.sim.managers().administratorSilent(rig.sim.managers().ports().get(0), true);

    Survey survey = rig.poll();

    assertThat(survey.management().saLatency()).isNull();
    assertThat(survey.samples()).hasSize(48);
    assertThat(rig.freshDiscovery().samples()).isEmpty();
  }

  @Test
  void findsOutThatTheAdministratorNeedsAGlobalRouteHeader() throws Exception {
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofMillis(20), 2)));
    rig.losing = (mad, to) -> mad.madClass() == MadClass.SUBNET_ADMINISTRATION && to.gid() == null;

    assertThat(rig.discover().samples()).hasSize(48);
  }

  @Test
  void followsARedirectOnceAndWaitsForABusyAgent() throws Exception {
    rig.sim.node(TREE.leaf(2)).redirectCounters();
    rig.sim.node(HOST.node()).busyFor(2);
    assertThat(rig.discover().samples()).hasSize(48);
    long before = rig.requests().counters();

    assertThat(rig.poll().samples()).hasSize(48);
    assertThat(rig.requests().counters() - before).isEqualTo(60);
  }

  @Test
  void readsWhatIsBehindASwitchWhoseOwnCountersAreSilent() throws Exception {
    Topology topology = rig.discover().topology();
    rig.sim.node(TREE.leaf(2)).countersSilent(true);

    for (Survey survey : List.of(rig.poll(), rig.poll())) {
      assertThat(survey.topology()).isSameAs(topology);
      assertThat(survey.samples()).hasSize(42).containsKey(HOST);
    }
    rig.sim.node(TREE.leaf(2)).countersSilent(false);
    assertThat(rig.poll().samples()).hasSize(48);
  }

  @Test
  void nodesThatSwapLidsKeepTheirOwnCounts() throws Exception {
    rig.sim.port(HOST).set(Counter.SYMBOL_ERRORS, 500);
    rig.discover();
    rig.sim.port(HOST).swapLidWith(OTHER);

    Survey survey = rig.poll();

    assertThat(survey.samples().get(HOST).value(Counter.SYMBOL_ERRORS)).isEqualTo(500);
    assertThat(survey.samples().get(OTHER).value(Counter.SYMBOL_ERRORS)).isZero();
    assertThat(survey.topology().port(HOST).address().lid().value())
        .isEqualTo(rig.sim.port(HOST).lid());
  }

  @Test
  void anIdleSwitchAndHostThatSwapLidsAreToldApart() throws Exception {
    rig.discover();
    rig.sim.port(HOST).swapLidWith(TREE.downlink(10));

    Survey survey = rig.poll();

    assertThat(survey.samples()).hasSize(48);
    assertThat(survey.topology().port(HOST).address().lid().value())
        .isEqualTo(rig.sim.port(HOST).lid());
  }

  @Test
  void aNodeInheritsNothingFromOneThatSwapsLidsWithItAndThenDies() throws Exception {
    for (int moment = 1; moment < 70; moment++) {
      try (Rig other = new Rig()) {
        other.sim.port(OTHER).set(Counter.RCV_PACKETS, 1000);
        other.discover();
        other.sim.port(HOST).swapLidWith(OTHER);
        other.sim.network().after(moment, other.sim.port(OTHER)::unlink);

        CounterSample sample = other.poll().samples().get(HOST);

        assertThat(sample == null ? 0 : sample.value(Counter.RCV_PACKETS)).isZero();
      }
    }
  }

  @Test
  void aNewMasterMakesItConfirmEveryLid() throws Exception {
    rig.discover();
    rig.sim.port(HOST).swapLidWith(OTHER);
    rig.sim.managers().start(TREE.hostPort(12), 9, SubnetManager.State.STANDBY);
    rig.sim.managers().takeOver(TREE.hostPort(12));

    Survey survey = rig.poll();

    assertThat(survey.topology().port(HOST).address().lid().value())
        .isEqualTo(rig.sim.port(HOST).lid());
    assertThat(survey.management().managers())
        .extracting(SubnetManager::state)
        .containsExactlyInAnyOrder(SubnetManager.State.MASTER, SubnetManager.State.STANDBY);
  }

  @Test
  void findsANodeAtItsNewLidWithinThePoll() throws Exception {
    rig.sim.port(HOST).set(Counter.RCV_ERRORS, 3);
    rig.discover();
    rig.sim.port(HOST).assignLid(900, 0);

    assertThat(rig.poll().samples().get(HOST).value(Counter.RCV_ERRORS)).isEqualTo(3);
  }

  @Test
  void ofTwoPortsWithOneLidOnlyTheOneThatAnswersIsSampled() throws Exception {
    rig.sim.port(OTHER).assignLid(rig.sim.port(HOST).lid(), 0);

    Survey discovered = rig.discover();
    Survey polled = rig.poll();

    assertThat(discovered.samples()).hasSize(47);
    assertThat(polled.samples().keySet()).isEqualTo(discovered.samples().keySet());
    assertThat(polled.mads()).isLessThan(discovered.mads() / 2);
  }

  @ParameterizedTest
  @EnumSource(CounterSupport.class)
  void clearsJustTheCountersAskedFor(CounterSupport support) throws Exception {
    PortId port = TREE.downlink(5);
    rig.sim.node(port.node()).counterSupport(support);
    rig.sim.port(port).set(Counter.SYMBOL_ERRORS, 9).set(Counter.RCV_ERRORS, 4);
    rig.sim.port(port).set(Counter.XMIT_DATA, 1000).set(Counter.RCV_DATA, 2000);
    rig.discover();

    ResetOutcome outcome =
        rig.source()
            .reset(
                Map.of(port, Set.of(Counter.SYMBOL_ERRORS, Counter.XMIT_DATA, Counter.QP1_DROPPED)))
            .get(port);

    List<Counter> four =
        List.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.XMIT_DATA, Counter.RCV_DATA);
    ResetOutcome.Cleared cleared = (ResetOutcome.Cleared) outcome;
    assertThat(four.stream().map(cleared.before()::value)).containsExactly(9L, 4L, 1000L, 2000L);
    assertThat(four.stream().map(cleared.after()::value)).containsExactly(0L, 4L, 0L, 2000L);
  }

  @Test
  void aResetReachesTheRightNodeAfterASwapOfLids() throws Exception {
    rig.sim.port(HOST).set(Counter.SYMBOL_ERRORS, 5);
    rig.sim.port(OTHER).set(Counter.SYMBOL_ERRORS, 6);
    rig.discover();
    rig.sim.port(HOST).swapLidWith(OTHER);

    assertThat(rig.source().reset(Map.of(HOST, Set.copyOf(Counter.ALL))).get(HOST))
        .isInstanceOf(ResetOutcome.Cleared.class);
    assertThat(rig.sim.port(HOST).counter(Counter.SYMBOL_ERRORS)).isZero();
    assertThat(rig.sim.port(OTHER).counter(Counter.SYMBOL_ERRORS)).isEqualTo(6);
  }

  @Test
  void aResetOfEverythingSaysWhichPortsItMissed() throws Exception {
    Set<PortId> ports = Rig.linkedPorts(rig.discover().topology());
    rig.sim.node(HOST.node()).countersSilent(true);

    Map<PortId, ResetOutcome> outcomes =
        rig.source()
            .reset(
                ports.stream().collect(Collectors.toMap(id -> id, id -> Set.copyOf(Counter.ALL))));

    assertThat(outcomes.get(HOST))
        .isEqualTo(new ResetOutcome.Failed("the node does not answer counter requests"));
    assertThat(outcomes.values()).filteredOn(ResetOutcome.Cleared.class::isInstance).hasSize(47);
  }

  @Test
  void samplesCarryTheTimeOfTheGivenClock() throws Exception {
    Instant then = Instant.parse("2031-01-01T00:00:00Z");
    AttachmentFinder finder = new InfinibandFinder(rig.sim, InfinibandSettings.DEFAULT, () -> then);

    try (FabricSource source = finder.scan().usable().get(0).open()) {
      assertThat(source.discover(count -> {}).samples().get(HOST).takenAtMillis())
          .isEqualTo(then.toEpochMilli());
    }
  }

  @Test
  void anOptionalGroupThatANodeRefusesOrIgnoresCostsItNothingElseAndIsNotAskedForAgain()
      throws Exception {
    CounterAttribute.Slot slot =
        new CounterAttribute.Slot(Counter.RCV_FECN, new Field(64, 64), new Field(16, 1));
    CounterGroup vendors =
        new CounterGroup(
            MadClass.VENDOR,
            new Attribute("Made up", 0x0099, 16),
            CounterAttribute.PORT_SELECT,
            List.of(slot),
            true,
            hardware -> hardware.kind() == NodeKind.SWITCH,
            (claims, counter) -> true);
    rig.groups = Stream.concat(CounterGroup.ALL.stream(), Stream.of(vendors)).toList();
    rig.sim.everyNode(node -> node.ignoreVendorClass(true));
    rig.sim.node(TREE.leaf(2)).refuseVendorMads();

    Survey survey = rig.discover();

    assertThat(survey.samples()).hasSize(48);
    assertThat(survey.samples().values()).noneMatch(sample -> sample.has(Counter.RCV_FECN));
    assertThat(rig.source().statistics().timeouts()).as("of the six that ignore it").isEqualTo(18);
    long before = rig.requests().counters();
    rig.poll();
    assertThat(rig.requests().counters() - before).isEqualTo(60);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aResetThatGetsNoReplyIsJudgedByReadingAgain(boolean arrives) throws Exception {
    rig.sim.node(HOST.node()).counterSupport(CounterSupport.NARROW_ONLY);
    rig.sim.port(HOST).set(Counter.SYMBOL_ERRORS, 5);
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofMillis(20), 2))).discover();
    AtomicBoolean set = new AtomicBoolean();
    rig.losing =
        (mad, to) -> {
          set.set(mad.get(Mad.METHOD) == Mad.SET);
          return set.get() && !arrives;
        };
    rig.sim.network().tamper(reply -> set.get() ? List.of() : List.of(reply));

    ResetOutcome outcome =
        rig.source().reset(Map.of(HOST, Set.of(Counter.SYMBOL_ERRORS))).get(HOST);

    assertThat(rig.sim.port(HOST).counter(Counter.SYMBOL_ERRORS)).isEqualTo(arrives ? 0 : 5);
    if (arrives) {
      assertThat(outcome).isInstanceOf(ResetOutcome.Cleared.class);
    } else {
      assertThat(outcome).isEqualTo(new ResetOutcome.Failed("the node ignored the request"));
    }
  }
}
