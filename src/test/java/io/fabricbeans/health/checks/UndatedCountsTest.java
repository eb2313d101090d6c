package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.model.Counter;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class UndatedCountsTest extends WatchedTest {
  private Situation oneLook() {
    Situation live = watch.fabric().situation();
    return new Situation(
        live.snapshot(),
        live.traps(),
        live.trapSources(),
        live.seesPortTraps(),
        live.thresholds(),
        live.pollInterval(),
        live.now(),
        live.traits().withUndatedCounts());
  }

  private List<Finding> errors() {
    return CountersExamination.ERRORS.findings(oneLook(), Limits.NONE);
  }

  @Test
  void whatWasHeldBeforeIsToldApartFromWhatGrew() {
    sim.port(UPLINK).set(Counter.SYMBOL_ERRORS, 50_000);
    watch.start();
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 12);
    watch.poll();
    assertThat(errors())
        .extracting(Finding::kind, Finding::status, Finding::detail)
        .containsExactly(
            tuple(Kind.ERRORS, Status.WARNING, "SymbolErrorCounter +12 at leaf02[5]"),
            tuple(
                Kind.ERRORS_UNDATED,
                Status.CRITICAL,
                "SymbolErrorCounter 50000 at leaf02[5], of unknown age"));
    assertThat(new AuditExamination().findings(watch.fabric().situation(), Limits.NONE)).hasSize(1);
    assertThat(new AuditExamination().findings(oneLook(), Limits.NONE)).isEmpty();
  }

  @Test
  void whatRebootsLeaveAndSmallCountsAreNoFinding() {
    sim.port(DOWNLINK).set(Counter.LINK_DOWNED, 100);
    sim.port(DOWNLINK).set(Counter.RCV_SWITCH_RELAY_ERRORS, 60_000);
    sim.port(DOWNLINK).set(Counter.SYMBOL_ERRORS, 10);
    watch.start();
    assertThat(errors()).isEmpty();
    assertThat(
            new Verdicts(oneLook(), OpenFindings.NONE, Duration.ZERO)
                .of(FabricCheck.ERRORS)
                .status())
        .isEqualTo(Status.OK);
  }
}
