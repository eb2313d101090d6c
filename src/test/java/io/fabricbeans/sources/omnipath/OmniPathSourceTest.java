package io.fabricbeans.sources.omnipath;

import static io.fabricbeans.sources.omnipath.Bench.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.ScriptedTraps;
import io.fabricbeans.sources.omnipath.records.CostRecord;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.Struct;
import io.fabricbeans.sources.omnipath.sim.BadReply;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OmniPathSourceTest {
  private static final PortId UPLINK = TREE.uplink(1, 1);

  private final Bench bench = new Bench();
  private FabricSource source;

  @BeforeEach
  void connect() throws FabricException {
    source = bench.open();
  }

  @AfterEach
  void disconnect() {
    source.close();
    bench.close();
  }

  private Survey poll() throws FabricException {
    return source.poll(Set.of(), Set.of());
  }

  @Test
  void findsEveryNodeAndCableAndInfersThePortsThatAreDown() throws FabricException {
    Survey survey = source.discover(count -> {});

    Topology found = survey.topology();
    assertThat(found.nodes().keySet()).isEqualTo(TREE.topology().nodes().keySet());
    assertThat(found.links()).containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
    assertThat(found.port(UPLINK).link().rate()).hasToString("4X 25G");
    assertThat(found.node(TREE.leaf(1)).ports())
        .hasSize(8)
        .filteredOn(port -> port.peer() == null)
        .extracting(port -> port.link().state())
        .hasSize(4)
        .containsOnly(PortState.DOWN);
    assertThat(survey.samples()).hasSize(24);
    assertThat(survey.management().masters())
        .extracting(SubnetManager::node)
        .containsExactly(TREE.host(1));
    assertThat(bench.frontEnd.performance().frozenImages()).isZero();
  }

  @Test
  void whatDidNotChangeStaysTheSameObject() throws FabricException {
    Topology first = source.discover(count -> {}).topology();
    assertThat(poll().topology()).isSameAs(first);

    bench.fabric.unlink(UPLINK);

    Topology changed = source.refresh(Set.of()).topology();
    assertThat(changed.port(UPLINK).link().up()).isFalse();
    assertThat(changed.node(TREE.leaf(2))).isSameAs(first.node(TREE.leaf(2)));
  }

  @Test
  void aDescriptionMayFillItsWholeField() throws FabricException {
    String longest = "x".repeat(63) + "y";
    List<Node> nodes =
        Bench.backToBack().nodes().values().stream()
            .map(node -> new Node(node.guid(), longest, node.hardware(), node.ports()))
            .toList();
    try (Bench pair = new Bench(Topology.of(nodes, null));
        FabricSource direct = pair.open()) {
      assertThat(direct.discover(count -> {}).topology().nodes().values())
          .extracting(Node::description)
          .containsExactly(longest, longest);
    }
  }

  @Test
  void neverAsksForTheCostsOfAFabricWithoutSwitches() throws FabricException {
    try (Bench pair = new Bench(Bench.backToBack());
        FabricSource direct = pair.open()) {
      List<Integer> asked = pair.requestsTo(Frame.SUBNET_ADMINISTRATION);

      assertThat(direct.discover(count -> {}).topology().links()).hasSize(1);

      assertThat(asked)
          .contains(ManagerTable.NODES.attribute())
          .doesNotContain(ManagerTable.COSTS.attribute());
      assertThat(direct.switchCosts()).isNull();
    }
  }

  @Test
  void costsGoBothWaysAndSpanSeveralRecords() throws FabricException {
    FatTree wide = FatTree.of(1, 70, 1);
    try (Bench large = new Bench(wide.topology());
        FabricSource costly = large.open()) {
      large.fabric.retrain(wide.uplink(70, 1), Width.X3);
      costly.discover(count -> {});

      assertThat(costly.switchCosts().from(wide.leaf(70)))
          .hasSize(71)
          .containsEntry(wide.leaf(70), 0)
          .containsEntry(wide.spine(1), 16)
          .containsEntry(wide.leaf(69), 28);
      assertThat(costly.switchCosts().from(wide.leaf(1)))
          .containsEntry(wide.leaf(70), 28)
          .containsEntry(wide.leaf(2), 24);
      assertThat(costly.switchCosts().from(wide.host(1))).isEmpty();
    }
  }

  @Test
  void whileTrapsComeTheCostsAreRereadOn2049AndNotAtEachPoll() throws FabricException {
    ScriptedTraps traps = new ScriptedTraps(NoticeSource.Reach.FORWARDED);
    AtomicReference<Consumer<Notice>> sink = new AtomicReference<>();
    ManagerSession plain = bench.way(Duration.ofSeconds(30)).connect();
    var inBand =
        (ManagerSession)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ManagerSession.class},
                (proxy, method, arguments) -> {
                  if (!method.getName().equals("subscribe")) {
                    return method.invoke(plain, arguments);
                  }
                  @SuppressWarnings("unchecked")
                  var given = (Consumer<Notice>) arguments[0];
                  sink.set(given);
                  return traps.attach(null, given);
                });
    try (FabricSource told = new OmniPathSource(inBand, bench::now)) {
      told.discover(count -> {});
      told.subscribe(notice -> {});
      bench.fabric.retrain(UPLINK, Width.X2);
      told.poll(Set.of(), Set.of());
      assertThat(told.switchCosts().from(TREE.leaf(1))).containsEntry(TREE.spine(1), 12);

      sink.get().accept(new Notice(TrapKind.COST_MATRIX_CHANGE, 2049, null, null, null));
      told.refresh(Set.of());

      assertThat(told.switchCosts().from(TREE.leaf(1))).containsEntry(TREE.spine(1), 24);
    }
  }

  @Test
  void anUnreachableOrUnlistedPairHasNoCost() {
    Map<Integer, PortId> owners =
        IntStream.of(1, 2, 3)
            .boxed()
            .collect(Collectors.toMap(lid -> lid, lid -> new PortId(TREE.leaf(lid), 0)));
    Struct row = ManagerTable.COSTS.blank().set(CostRecord.FROM_LID, 2);
    CostRecord.entries(row).get(0).set(CostRecord.TO_LID, 1).set(CostRecord.COST, 32767);

    assertThat(new CostMatrix(List.of(row), owners).from(TREE.leaf(2)))
        .isEqualTo(Map.of(TREE.leaf(2), 0));
  }

  @Test
  void tablesFromBothSidesOfAManagersSweepAreReadAgain() throws FabricException {
    AtomicBoolean once = new AtomicBoolean();
    bench.frontEnd.inject(
        request -> {
          if (request.attribute() == ManagerTable.PORTS.attribute() && !once.getAndSet(true)) {
            bench.fabric.swapLids(TREE.hostPort(2), TREE.hostPort(5));
          }
          return Optional.empty();
        });

    assertThat(source.discover(count -> {}).topology().links())
        .containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
  }

  @Test
  void aCablePulledBetweenTwoTablesIsDownAndNotUnresponsive() throws FabricException {
    AtomicBoolean once = new AtomicBoolean();
    bench.frontEnd.inject(
        request -> {
          if (request.attribute() == ManagerTable.LINKS.attribute() && !once.getAndSet(true)) {
            bench.fabric.unlink(UPLINK);
          }
          return Optional.empty();
        });

    Topology topology = source.discover(count -> {}).topology();

    assertThat(topology.unresponsive()).isEmpty();
    assertThat(topology.port(UPLINK).link().up()).isFalse();
  }

  @Test
  void anImageThatIsReadTwiceIsCopiedOnceAndKeepsItsTime() throws FabricException {
    Instant made = bench.now();
    source.discover(count -> {});
    bench.pass(Duration.ofSeconds(7));
    List<Integer> asked = bench.requestsTo(Frame.PERFORMANCE_ADMINISTRATION);

    assertThat(poll().samples().get(UPLINK).takenAtMillis()).isEqualTo(made.toEpochMilli());
    assertThat(asked).containsExactly(ImageRecord.ATTRIBUTE);
  }

  @Test
  void allCountersComeFromOneImageWhoseLeaseIsRenewed() throws FabricException {
    List<Integer> asked = new CopyOnWriteArrayList<>();
    bench.frontEnd.inject(
        request -> {
          asked.add(request.attribute());
          if (request.service() == Frame.PERFORMANCE_ADMINISTRATION
              && request.method() == Frame.GET) {
            TREE.topology()
                .ports()
                .forEach(port -> bench.fabric.count(port.id(), Counter.RCV_ERRORS, 1));
            bench.nextImage();
          }
          return Optional.empty();
        });

    assertThat(source.discover(count -> {}).samples().values())
        .hasSize(24)
        .allMatch(sample -> sample.value(Counter.RCV_ERRORS) == 0);
    assertThat(asked).contains(ImageRecord.RENEW);
  }

  @Test
  void aStalledManagerGivesNoSamplesAndNoLinkQuality() throws FabricException {
    assertThat(source.discover(count -> {}).topology().port(UPLINK).link().detail().quality())
        .isEqualTo(5);
    bench.pass(Duration.ofMinutes(1));

    Survey stalled = poll();

    assertThat(stalled.samples()).isEmpty();
    assertThat(stalled.image().whyNoNewer()).contains("makes no new image");
    assertThat(stalled.topology().port(UPLINK).link().detail().quality()).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {-7200, -25, 0, 4, 7200})
  void samplesKeepTheManagersSpacingWhateverItsClockSays(int skewSeconds) throws FabricException {
    List<Long> times = new ArrayList<>();
    for (int image = 0; image < 6; image++) {
      bench.frontEnd.performance().sweep(bench.now().plusSeconds(skewSeconds));
      Duration lag = Duration.ofSeconds(1 + image % 3);
      bench.pass(lag);
      CounterSample sample = poll().samples().get(UPLINK);
      if (image >= 2) {
        assertThat(bench.now().toEpochMilli() - sample.takenAtMillis()).isBetween(0L, 20_000L);
        times.add(sample.takenAtMillis() - image * Bench.INTERVAL.toMillis());
      }
      bench.pass(Bench.INTERVAL.minus(lag));
    }
    assertThat(Set.copyOf(times)).hasSize(1);
  }

  @Test
  void portsThatSwapLidsDoNotInheritEachOthersCounts() throws FabricException {
    bench.fabric.count(TREE.hostPort(2), Counter.RCV_ERRORS, 500);
    source.discover(count -> {});
    bench.nextImage();
    bench.fabric.swapLids(TREE.hostPort(2), TREE.hostPort(5));

    assertThat(poll().samples()).hasSize(22).doesNotContainKeys(TREE.hostPort(2), TREE.hostPort(5));

    bench.nextImage();
    Map<PortId, CounterSample> samples = poll().samples();
    assertThat(samples.get(TREE.hostPort(2)).value(Counter.RCV_ERRORS)).isEqualTo(500);
    assertThat(samples.get(TREE.hostPort(5)).value(Counter.RCV_ERRORS)).isZero();
  }

  @Test
  void aPortThatIsSilentToTheManagerCostsOnlyItsOwnSample() throws FabricException {
    bench.fabric.setSilent(UPLINK, true);
    bench.nextImage();

    assertThat(source.discover(count -> {}).samples()).hasSize(23).doesNotContainKey(UPLINK);
  }

  @Test
  void withoutAPerformanceManagerTheTopologyIsStillRead() throws FabricException {
    bench.frontEnd.inject(
        request ->
            Optional.of(BadReply.UNAVAILABLE)
                .filter(fault -> request.service() == Frame.PERFORMANCE_ADMINISTRATION));

    Survey survey = source.discover(count -> {});

    assertThat(survey.topology().nodes()).hasSize(11);
    assertThat(survey.samples()).isEmpty();
    assertThat(survey.image().whyNoNewer()).contains("unavailable");
  }

  @Test
  void withoutASubnetAdministratorThereIsNoSurveyAtAll() {
    bench.frontEnd.inject(request -> Optional.of(BadReply.UNAVAILABLE));

    assertThatThrownBy(this::poll)
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("does not list the nodes");
  }

  @Test
  void aResetSaysWhichPortsItCouldNotClear() throws FabricException {
    source.discover(count -> {});
    bench.fabric.unlink(TREE.uplink(2, 1));
    Set<Counter> all = Set.copyOf(Counter.ALL);

    Map<PortId, ResetOutcome> outcomes = source.reset(Map.of(UPLINK, all, TREE.uplink(2, 1), all));

    assertThat(outcomes.get(UPLINK)).isInstanceOf(ResetOutcome.Cleared.class);
    assertThat(outcomes.get(TREE.uplink(2, 1))).isEqualTo(new ResetOutcome.Failed("it is down"));
    assertThatThrownBy(() -> source.setEnabled(UPLINK, false))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("opaportconfig disable");
  }
}
