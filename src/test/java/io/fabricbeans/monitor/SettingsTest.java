package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.DiscoveryMethod;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.KeySettings;
import io.fabricbeans.infiniband.VendorKeys;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.monitor.diagnostics.DiagnosticsSettings;
import io.fabricbeans.monitor.routing.RoutesSettings;
import io.fabricbeans.traps.TrapSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The methods by which embedders make their settings. */
class SettingsTest {
  private static final Duration POLL = Duration.ofSeconds(7);
  private static final Duration DISCOVERY = Duration.ofSeconds(70);

  @Test
  void eachOfTheMonitorsSettingsOutlastsTheNextChange() {
    Limits latency = Limits.above(1, 2);
    Thresholds thresholds =
        Thresholds.DEFAULTS
            .withLinkGrace(POLL)
            .withBelowSupported(true)
            .withSaLatencyMillis(latency);
    TrapSettings traps = new TrapSettings(POLL, 1, 2, 3);
    DisablePolicy policy = new DisablePolicy(true, 1, List.of());

    assertThat(thresholds)
        .isEqualTo(
            new Thresholds(
                Thresholds.DEFAULTS.counters(),
                POLL,
                Thresholds.DEFAULTS.congestionGrace(),
                true,
                latency,
                Thresholds.DEFAULTS.physical(),
                List.of()));
    assertThat(
            MonitorSettings.DEFAULTS
                .withIntervals(POLL, DISCOVERY)
                .withNodeNameMap(Path.of("map"))
                .withAutoResetPercent(50)
                .withThresholds(thresholds)
                .withTraps(traps)
                .withDisablePolicy(policy)
                .withFabricNames(Map.of("mlx5_0:1", "compute"))
                .withRoutes(false, DISCOVERY, false)
                .withDiagnostics(false, POLL))
        .isEqualTo(
            new MonitorSettings(
                POLL,
                DISCOVERY,
                Path.of("map"),
                50,
                thresholds,
                traps,
                policy,
                Map.of("mlx5_0:1", "compute"),
                new DiagnosticsSettings(false, POLL),
                new RoutesSettings(false, DISCOVERY, false)));
  }

  @Test
  void eachOfInfinibandsSettingsOutlastsTheNextChange() {
    MadLimits limits = new MadLimits(1, 2, 3, POLL, 4);

    assertThat(
            InfinibandSettings.DEFAULT
                .withPorts(List.of("mlx5_1"))
                .withMaxHops(5)
                .withLimits(limits)
                .withMKey(6)
                .withPKey(7)
                .withServiceLevel(8))
        .isEqualTo(
            new InfinibandSettings(
                List.of("mlx5_1"),
                5,
                limits,
                new KeySettings(6L, VendorKeys.NONE, List.of()),
                7,
                8,
                DiscoveryMethod.AUTO));
  }
}
