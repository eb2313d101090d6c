package io.fabricbeans.monitor.routing;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.infiniband.mad.LinearForwardingTable;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MulticastForwardingTable;
import io.fabricbeans.infiniband.mad.PKeyTableAttribute;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RoutesPassTest {
  private Watch watch = new Watch();

  @AfterEach
  void stop() {
    watch.close();
  }

  private RoutingState routing() {
    return watch.fabric().snapshot().routing();
  }

  private long requests() {
    return watch.sim.network().requests().total();
  }

  private long costOfACleanPass() {
    long before = requests();
    watch.readRoutes();
    return requests() - before;
  }

  @Test
  void theFirstTickReadsEverythingAndWritesNothing() {
    watch.withRoutesPasses().start();
    assertThat(routing().interval()).isEqualTo(Duration.ofHours(1));

    watch.fabrics().tick();
    Watch.until(() -> routing().isCurrent());

    assertThat(routing().tables().switches()).hasSize(7);
    assertThat(routing().tables().keys()).hasSize(12);
    assertThat(routing().tables().origin()).isEqualTo(RoutingTables.Origin.SWITCHES);
    assertThat(routing().analysis().faults()).isEmpty();
    assertThat(routing().analysis().multicastFaults()).isEmpty();
    assertThat(watch.sim.network().requests().sets()).isZero();
  }

  @Test
  void aSiteThatKnowsAdaptiveRoutingToBeOffHasEveryMakeJudged() {
    watch.start();
    assertThat(watch.readRoutes().switches().values()).allMatch(SwitchTables::adaptive);
    watch.close();

    watch = new Watch();
    watch.withSettings(MonitorSettings.DEFAULTS.withRoutes(false, Duration.ofHours(1), false));
    watch.start();

    assertThat(watch.readRoutes().switches().values()).hasSize(7).noneMatch(SwitchTables::adaptive);
  }

  @Test
  void aFaultIsBelievedOnlyIfItIsStillThereWhenReadAgain() {
    watch.start();
    long firstReading = costOfACleanPass();
    watch.sim.tables().misroute(TREE.leaf(2), TREE.host(12), FabricSource.NO_PORT);
    watch.readRoutes();
    assertThat(routing().analysis().faults()).hasSize(1);

    watch.sim.network().after(firstReading, watch.sim.tables()::mend);
    watch.readRoutes();

    assertThat(routing().analysis().faults()).isEmpty();
  }

  @Test
  void tablesThatNeverReadTheSameTwiceAreNotPublished() {
    watch.start();
    RoutingTables clean = watch.readRoutes();
    AtomicInteger readings = new AtomicInteger();
    watch
        .sim
        .network()
        .tamper(
            reply -> {
              if (reply.carries(LinearForwardingTable.ATTRIBUTE)) {
                reply
                    .data()
                    .set(
                        LinearForwardingTable.portFor(new Lid(lidOf(12))),
                        20 + readings.incrementAndGet() % 229);
              }
              return List.of(reply);
            });

    assertThatThrownBy(watch::readRoutes).hasMessageContaining("keeps rewriting");
    assertThat(routing().tables()).isSameAs(clean);
  }

  @Test
  void groupsThatNeverStandStillLeaveTheUnicastTablesToBeJudged() {
    watch.start();
    AtomicInteger readings = new AtomicInteger();
    watch
        .sim
        .network()
        .tamper(
            reply -> {
              // Each reading finds another group, whose members on the leaves no cable joins.
              if (reply.carries(MulticastForwardingTable.ATTRIBUTE)) {
                reply
                    .data()
                    .set(MulticastForwardingTable.mask(1 + readings.getAndIncrement() / 7), 1 << 2);
              }
              return List.of(reply);
            });

    assertThat(watch.readRoutes().switches()).hasSize(7);
    assertThat(routing().tables().switches().get(TREE.leaf(2)).multicast()).isNull();
    assertThat(routing().analysis().multicastFaults()).isEmpty();
  }

  private int lidOf(int host) {
    return watch.fabric().snapshot().topology().port(TREE.hostPort(host)).address().lid().value();
  }

  @Test
  void aHostThatHasDiedUnseenIsNoFaultOfTheTables() {
    watch.start();
    watch.sim.port(TREE.downlink(12)).unlink();

    assertThat(watch.readRoutes().topology().node(TREE.host(12))).isNull();
    assertThat(routing().analysis().faults()).isEmpty();
  }

  @Test
  void aLeafThatHasDiedUnseenIsNoFaultOfTheTables() {
    watch.start();
    watch.sim.node(TREE.leaf(3)).unlink();

    RoutingTables tables = watch.readRoutes();

    assertThat(routing().analysis().faults()).isEmpty();
    assertThat(tables.topology().node(TREE.leaf(3))).isNull();
  }

  @Test
  void oldTablesKeepTheirOwnTopologyUntilTheManagerHasRerouted() {
    watch.withRoutesPasses().start();
    RoutingTables old = watch.readRoutes();
    watch.sim.tables().frozen(true);
    watch.sim.port(TREE.uplink(2, 1)).unlink();
    watch.sweep();

    assertThat(routing().outdatedSince()).isEqualTo(watch.now());
    assertThat(routing().tables()).isSameAs(old);
    assertThat(old.topology().port(TREE.uplink(2, 1)).peer()).isNotNull();

    watch.sim.tables().frozen(false);
    watch.tickUntil(() -> routing().isCurrent());

    assertThat(routing().tables().topology().port(TREE.uplink(2, 1)).peer()).isNull();
    assertThat(routing().analysis().faults()).isEmpty();
  }

  @Test
  void aHostThatComesBackCostsOneBlockOfEachSwitchAndItsOwnKeys() {
    FatTree tree = FatTree.of(2, 5, 40);
    watch = new Watch(tree.topology()).withRoutesPasses().start();
    watch.sim.port(tree.downlink(77)).unlink();
    watch.sweep();
    RoutingTables without = watch.readRoutes();
    watch.sim.port(tree.downlink(77)).relink();
    watch.sweep();
    assertThat(routing().isCurrent()).isTrue();
    List<Integer> attributes = new CopyOnWriteArrayList<>();
    watch
        .sim
        .network()
        .tamper(
            reply -> {
              attributes.add(reply.get(Mad.ATTRIBUTE_ID));
              return List.of(reply);
            });

    watch.fabrics().tick();
    Watch.until(() -> routing().keys().containsKey(tree.hostPort(77)));

    assertThat(Collections.frequency(attributes, LinearForwardingTable.ATTRIBUTE.id()))
        .isEqualTo(7);
    assertThat(Collections.frequency(attributes, PKeyTableAttribute.ATTRIBUTE.id())).isEqualTo(4);
    assertThat(routing().tables().topology().node(tree.host(77))).isNotNull();
    assertThat(routing().analysis().faults()).isEmpty();
    assertThat(routing().tables().readAt()).isEqualTo(without.readAt());
  }

  @Test
  void keysThatAreBeingChangedAreReadUntilTheyStandStill() {
    watch.start();
    long firstReading = costOfACleanPass();
    List<Integer> tenant = List.of(0xFFFF, 0x8010);
    watch.sim.tables().keys(TREE.hostPort(2), tenant);
    watch
        .sim
        .network()
        .after(firstReading, () -> watch.sim.tables().keys(TREE.hostPort(3), tenant));

    assertThat(watch.readRoutes().keys().get(TREE.hostPort(3)).keys()).isEqualTo(tenant);
  }

  @Test
  void anOperatorIsToldWhatWasReadOrWhyNothingCanBe() {
    watch.start();
    assertThatThrownBy(() -> watch.call("readRoutes")).hasMessage(routing().notOffered());

    watch.withRoutesPasses();
    watch.sim.node(TREE.leaf(3)).loss(1);

    assertThat(watch.call("readRoutes")).isEqualTo("Read the tables of 6 of 7 switches.");
  }

  private List<String> opened() {
    return watch.events("finding.opened").stream().map(text -> text.split(" ")[0]).toList();
  }

  private String headline(String check) {
    return watch.check(check, "").verdict().headline();
  }

  @Test
  void countersThatARouteKeepsFromUsAreNoAlertOfTheirOwnHoweverShortThePolls() {
    watch.withSettings(
        MonitorSettings.DEFAULTS.withIntervals(Duration.ofSeconds(5), Duration.ofHours(1)));
    watch.withRoutesPasses().start().readRoutes();
    watch.sim.tables().misroute(TREE.leaf(3), TREE.host(12), FabricSource.NO_PORT);
    watch.pollAfter(Duration.ofSeconds(20));
    assertThat(opened()).isEmpty();

    watch.pollAfter(Duration.ofSeconds(20));
    watch.readRoutes();
    watch.pollAfter(Duration.ofMinutes(5));

    assertThat(opened()).containsExactly("routes");
    assertThat(watch.findings("monitor")).noneMatch(text -> text.contains("cannot be read"));
    assertThat(List.of(headline("errors"), headline("congestion"), headline("monitor")))
        .allMatch(text -> text.contains("of a route: leaf03 has no route to LID " + lidOf(12)));
    assertThat(headline("errors")).contains("47 of 48 ports read");
    assertThat(watch.check("node", "node=node0012").verdict().coverage().read()).isZero();

    watch.sim.tables().mend();
    watch.readRoutes();
    assertThat(opened()).containsExactly("routes");
  }

  @Test
  void aPortThatFallsSilentHasItsRoutesReadBeforeTheNextPass() {
    watch.withRoutesPasses().start().readRoutes();
    Instant began = watch.now();
    watch.sim.tables().misroute(TREE.leaf(3), TREE.host(12), FabricSource.NO_PORT);
    watch.poll();

    watch.tickUntil(() -> !routing().analysis().faults().isEmpty());

    assertThat(watch.now()).isBefore(began.plus(Duration.ofMinutes(59)));
  }

  @Test
  void countersThatNoOtherFindingAccountsForAreAnAlert() {
    watch.withRoutesPasses().start();
    watch.sim.tables().misroute(TREE.leaf(1), TREE.spine(2), FabricSource.NO_PORT);
    watch.sim.node(TREE.host(2)).countersSilent(true);
    watch.readRoutes();
    watch.pollAfter(Duration.ofMinutes(5));

    assertThat(watch.fabric().verdicts().of(FabricCheck.ERRORS).findings().map(Finding::detail))
        .contains("counters cannot be read")
        .anyMatch(text -> text.contains("because of a route: leaf01 has no route"));
  }

  @Test
  void countersThatPartitionsKeepFromUsAreNoAlertOfTheirOwn() {
    watch.withRoutesPasses().start().readRoutes();
    for (int host = 1; host <= TREE.hosts(); host++) {
      watch.sim.tables().keys(TREE.hostPort(host), List.of(0x7FFF));
    }
    watch.fabric().snapshot().topology().nodes().keySet().stream()
        .filter(node -> !node.equals(TREE.host(1)))
        .forEach(node -> watch.sim.node(node).countersSilent(true));
    watch.readRoutes();
    watch.pollAfter(Duration.ofMinutes(5));

    assertThat(opened()).containsExactly("partitions");
    assertThat(watch.findings("monitor")).noneMatch(text -> text.contains("cannot be read"));
    assertThat(headline("errors")).contains("1 of 48 ports read", "because of partitions");
    assertThat(watch.status("errors")).isEqualTo(Status.UNKNOWN);
  }

  @Test
  void aMendedRouteIsSeenWithinMinutesAndALastingFaultIsNotAnalysedAgain() {
    watch.withRoutesPasses().start();
    watch.sim.tables().misroute(TREE.leaf(2), TREE.host(12), FabricSource.NO_PORT);
    watch.readRoutes();
    RouteAnalysis faulty = routing().analysis();
    Instant began = watch.now();

    watch.tickUntil(() -> watch.now().isAfter(began.plusSeconds(70)));
    assertThat(routing().analysis()).isSameAs(faulty);
    watch.sim.tables().mend();
    watch.tickUntil(() -> routing().analysis().faults().isEmpty());

    assertThat(watch.now()).isBefore(began.plus(Duration.ofMinutes(59)));
  }

  @Test
  void aMendedPartitionIsSeenBeforeTheNextPass() {
    watch.withRoutesPasses().start().readRoutes();
    watch.sim.tables().keys(TREE.hostPort(5), List.of(0x7FFF));
    watch.readRoutes();
    Instant began = watch.now();

    watch.sim.tables().keys(TREE.hostPort(5), List.of(0xFFFF));
    watch.tickUntil(() -> routing().keys().get(TREE.hostPort(5)).keys().contains(0xFFFF));

    assertThat(watch.now()).isBefore(began.plus(Duration.ofMinutes(59)));
  }

  @Test
  void aPortThatTwoChecksCannotReadIsShownOnce() {
    watch.start();
    watch.sim.node(TREE.host(2)).countersSilent(true);
    watch.pollAfter(Duration.ofMinutes(5));

    assertThat(Shown.of(watch.fabric().verdicts(), List.of(), "node0002").findings())
        .extracting(StatusLine::text)
        .containsExactly("node0002 mlx5_0[1]: counters cannot be read");
  }

  @Test
  void anEngineThatFellBackIsAFindingOfTheManager() {
    watch.withLog().start();
    watch.log.fallback(new EngineFallback(List.of("ftree"), "minhop"));
    watch.fabrics().tick();

    assertThat(watch.findings("sm"))
        .containsExactly(
            "WARNING switch leaf01: its routing engine ftree failed, so it routes with minhop");
  }
}
