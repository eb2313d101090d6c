package io.fabricbeans.outputs.nagios.passive;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.WatchedTest;
import io.fabricbeans.outputs.nagios.ServicePlan;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServiceVerdictsTest extends WatchedTest {
  private List<Verdict> sent(FabricCheck... extra) {
    Duration minute = Duration.ofMinutes(1);
    ServicePlan plan = new ServicePlan("host", "node", minute, minute, null, List.of(extra));
    return List.copyOf(new ServiceVerdicts(watch.fabrics(), plan).checks().values());
  }

  @Test
  void anOptionalCheckIsSentOnlyWhenConfigured() {
    watch.start().call("inspect", "all");
    assertThat(sent()).hasSameSizeAs(FabricCheck.sentByDefault());
    assertThat(sent(FabricCheck.SIGNAL))
        .extracting(Verdict::check)
        .contains("signal")
        .doesNotContain("hardware");
  }

  @Test
  void aRestartDoesNotTurnItUnknownButLackOfDataDoes() {
    watch.start();
    assertThat(sent(FabricCheck.SIGNAL)).hasSameSizeAs(FabricCheck.sentByDefault());
    watch.pollAfter(Duration.ofMinutes(3));
    assertThat(sent(FabricCheck.SIGNAL))
        .last()
        .extracting(Verdict::status)
        .isEqualTo(Status.UNKNOWN);
  }
}
