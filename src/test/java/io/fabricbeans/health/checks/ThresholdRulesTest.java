package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Location;
import io.fabricbeans.state.saved.Anonymizer;
import io.fabricbeans.state.saved.SavedFabric;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules as a user writes them, on the simulator. */
class ThresholdRulesTest extends WatchedTest {

  private static final FatTree FABRIC = Watch.TREE;

  private static Thresholds thresholds(String... settings) {
    List<String> given = Stream.of(settings).map(each -> "checks." + each).toList();
    return MonitorWiring.settings(Configuration.load(null, Map.of(), given)).thresholds();
  }

  private void startWith(String... settings) {
    watch.withSettings(MonitorSettings.DEFAULTS.withThresholds(thresholds(settings))).start();
  }

  private String warningAt(PortId port) {
    return "" + watch.fabric().situation().thresholdsAt(port).of(Counter.SYMBOL_ERRORS).warning();
  }

  @Test
  void theNarrowestRuleThatSetsAThresholdHoldsAtBothEndsWhateverItsName() {
    startWith(
        "rule.a.target=node0005:1",
        "rule.a.warning.SymbolErrorCounter=1",
        "rule.b.target=leaf03",
        "rule.b.links=between-switches",
        "rule.b.warning.SymbolErrorCounter=2",
        "rule.c.target=node[0005-0006,0900-0999],leaf03",
        "rule.c.warning.SymbolErrorCounter=3",
        "rule.d.links=to-hosts",
        "rule.d.warning.SymbolErrorCounter=4",
        "rule.d.link-grace=9m",
        "rule.e.target=node0009",
        "rule.e.warning.SymbolErrorCounter=5");

    assertThat(
            Stream.of(
                    FABRIC.downlink(5),
                    FABRIC.hostPort(5),
                    FABRIC.uplink(3, 1),
                    FABRIC.hostPort(6),
                    FABRIC.downlink(10),
                    FABRIC.downlink(7),
                    FABRIC.downlink(9),
                    FABRIC.uplink(1, 1))
                .map(this::warningAt))
        .containsExactly("1", "1", "2", "3", "3", "4", "5", "10");
    assertThat(watch.fabric().situation().thresholdsAt(FABRIC.downlink(5)).linkGrace())
        .hasMinutes(9);
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
  }

  @Test
  void aRackIsNarrowerThanAClassAndWiderThanAHost() {
    Inventory bare = Inventory.of(FABRIC.topology(), Baseline.EMPTY, Map.of());
    Baseline baseline = bare.baseline();
    Inventory racked =
        bare.against(
            baseline.with(
                baseline.remarks().located(Map.of(FABRIC.leaf(2), new Location("A01", "40")))));
    Thresholds rules =
        thresholds(
            "rule.a.target=node0005", "rule.a.link-grace=1m",
            "rule.b.target=rack:A[01-09]", "rule.b.link-grace=2h",
            "rule.c.links=to-hosts", "rule.c.link-grace=3m");

    assertThat(
            Stream.of(5, 6, 9)
                .map(host -> rules.at(racked, FABRIC.hostPort(host)).linkGrace().toMinutes()))
        .containsExactly(1L, 120L, 3L);
  }

  @Test
  void linksHaveTheGraceAndTheRateThatTheirRuleAsks() {
    limitToEdr(UPLINK);
    limitToEdr(FABRIC.downlink(7));
    startWith(
        "rule.hosts.links=to-hosts",
        "rule.hosts.link-grace=10m",
        "rule.hosts.below-supported=true");
    sim.port(DOWNLINK).stickInInit();
    sim.port(FABRIC.uplink(3, 3)).stickInInit();
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(3));

    assertThat(watch.findings("links"))
        .satisfiesExactly(
            stuck -> assertThat(stuck).contains("leaf03", "spine03", "Init"),
            slow -> assertThat(slow).contains("node0007", "both ends support"));
  }

  @Test
  void theChecksTheHostAndASavedFileAgree() throws Exception {
    startWith("rule.old.target=node0005", "rule.old.warning.SymbolErrorCounter=1000");
    sim.port(FABRIC.downlink(5)).add(Counter.SYMBOL_ERRORS, 500);
    sim.port(FABRIC.downlink(6)).add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();

    assertThat(watch.findings("errors")).singleElement().asString().contains("node0006");
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.OK);
    assertThat(watch.check("node", "node=node0006").verdict().status()).isEqualTo(Status.CRITICAL);
    SavedFabric saved = watch.fabric().saved();
    SavedFabric anonymous = new Anonymizer(List.of(saved)).of(saved);
    assertThat(anonymous.verdicts().of(FabricCheck.ERRORS).groups())
        .singleElement()
        .satisfies(group -> assertThat(group.status()).isEqualTo(Status.CRITICAL));
    assertThat(anonymous.situation().thresholds().toString()).doesNotContain("node0005");

    sim.port(FABRIC.downlink(5)).add(Counter.SYMBOL_ERRORS, 600);
    watch.poll();
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.WARNING);
  }

  @Test
  void aRuleCanWatchWhatNoOtherLinkIsJudgedBy() {
    sim.port(UPLINK).bitErrorRates(1e-7, 0, 0);
    sim.port(DOWNLINK).bitErrorRates(1e-7, 0, 0);
    startWith(
        "rule.core.links=between-switches",
        "rule.core.warning.VL15Dropped=5",
        "rule.core.raw-ber=1e-8");
    sim.port(UPLINK).add(Counter.VL15_DROPPED, 6);
    sim.port(DOWNLINK).add(Counter.VL15_DROPPED, 70_000);
    watch.call("inspect", "all");
    watch.poll();

    assertThat(watch.findings("errors")).singleElement().asString().contains("spine01");
    assertThat(watch.findings("signal"))
        .singleElement()
        .asString()
        .contains("spine01", "above 1e-8");
  }

  @Test
  void newThresholdsHoldAtOnceAndATargetThatNamesNothingIsTold() {
    watch.start();
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 5);
    watch.poll();
    assertThat(watch.status("errors")).isEqualTo(Status.OK);

    watch
        .fabrics()
        .judgeBy(thresholds("rule.x.target=leaf02,laef03", "rule.x.critical.SymbolErrorCounter=4"));

    assertThat(watch.status("errors")).isEqualTo(Status.CRITICAL);
    assertThat(watch.findings("monitor"))
        .containsExactly("WARNING thresholds: no fabric has 'laef03' in the rule x");

    watch.judge();
    watch.fabrics().judgeBy(Thresholds.DEFAULTS);
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
  }

  @Test
  void aWarningLimitAboveTheCriticalOneTakesThatAlong() {
    Limits limits = thresholds("warning.SymbolErrorCounter=1000").of(Counter.SYMBOL_ERRORS);

    assertThat(Stream.of(500, 1001, 10_001).map(increase -> limits.judge(increase)))
        .containsExactly(Status.OK, Status.WARNING, Status.CRITICAL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rule.x.link-grace=1m       | must set target, links or both
          rule.x.links=spines        | between-switches
          rule.x.target=node[1-      | rule.x.target=node[1-:
          rule.x.taget=leaf01        | did you mean fabricbeans.checks.rule.x.target
          """)
  void aBadRuleIsRefused(String setting, String complaint) {
    assertThatThrownBy(() -> thresholds(setting)).hasMessageContaining(complaint);
  }

  @Test
  void aRuleMayComeFromTheEnvironment() {
    Map<String, String> variables =
        Map.of(
            "FABRICBEANS_CHECKS_RULE_GPU_LINKS", "to-hosts",
            "FABRICBEANS_CHECKS_RULE_GPU_WARNING_PORTXMITWAIT", "7");

    assertThat(
            MonitorWiring.settings(Configuration.load(null, variables, List.of()))
                .thresholds()
                .rules())
        .singleElement()
        .satisfies(rule -> assertThat(rule.counters()).containsOnlyKeys(Counter.XMIT_WAIT));
  }
}
