package io.fabricbeans.monitor;

import io.fabricbeans.health.Thresholds;
import io.fabricbeans.monitor.diagnostics.DiagnosticsSettings;
import io.fabricbeans.monitor.routing.RoutesSettings;
import io.fabricbeans.traps.TrapSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How fabrics are watched.
 *
 * @param nodeNameMap reread when it changes; null for none
 * @param autoResetPercent clear the hardware counters that are fuller than this; null for never
 * @param fabricNames the name to give the fabric behind an attachment, by its label or key
 */
public record MonitorSettings(
    Duration pollInterval,
    Duration discoveryInterval,
    @Nullable Path nodeNameMap,
    @Nullable Integer autoResetPercent,
    Thresholds thresholds,
    TrapSettings traps,
    DisablePolicy disablePolicy,
    Map<String, String> fabricNames,
    DiagnosticsSettings diagnostics,
    RoutesSettings routes) {

  /** A fabric's name goes unquoted into MBean names, URLs and performance data. */
  public static final Pattern FABRIC_NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}");

  public static final MonitorSettings DEFAULTS =
      new MonitorSettings(
          Duration.ofSeconds(30),
          Duration.ofMinutes(5),
          null,
          null,
          Thresholds.DEFAULTS,
          TrapSettings.DEFAULTS,
          DisablePolicy.DEFAULTS,
          Map.of(),
          DiagnosticsSettings.DEFAULTS,
          RoutesSettings.DEFAULTS);

  public MonitorSettings {
    fabricNames = Map.copyOf(fabricNames);
    if (pollInterval.toSeconds() < 1 || discoveryInterval.toSeconds() < 1) {
      throw new IllegalArgumentException("an interval is at least one second");
    }
    if (autoResetPercent != null && (autoResetPercent < 25 || autoResetPercent > 100)) {
      throw new IllegalArgumentException("the automatic reset's percentage is from 25 to 100");
    }
    for (String name : fabricNames.values()) {
      if (!FABRIC_NAME.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "a fabric's name has only letters, digits, '_', '.' and '-'");
      }
    }
  }

  public MonitorSettings withIntervals(Duration poll, Duration discovery) {
    return new MonitorSettings(
        poll,
        discovery,
        nodeNameMap,
        autoResetPercent,
        thresholds,
        traps,
        disablePolicy,
        fabricNames,
        diagnostics,
        routes);
  }

  public MonitorSettings withNodeNameMap(@Nullable Path file) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        file,
        autoResetPercent,
        thresholds,
        traps,
        disablePolicy,
        fabricNames,
        diagnostics,
        routes);
  }

  public MonitorSettings withAutoResetPercent(@Nullable Integer percent) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        percent,
        thresholds,
        traps,
        disablePolicy,
        fabricNames,
        diagnostics,
        routes);
  }

  public MonitorSettings withThresholds(Thresholds other) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        autoResetPercent,
        other,
        traps,
        disablePolicy,
        fabricNames,
        diagnostics,
        routes);
  }

  public MonitorSettings withTraps(TrapSettings other) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        autoResetPercent,
        thresholds,
        other,
        disablePolicy,
        fabricNames,
        diagnostics,
        routes);
  }

  public MonitorSettings withDisablePolicy(DisablePolicy other) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        autoResetPercent,
        thresholds,
        traps,
        other,
        fabricNames,
        diagnostics,
        routes);
  }

  public MonitorSettings withFabricNames(Map<String, String> names) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        autoResetPercent,
        thresholds,
        traps,
        disablePolicy,
        names,
        diagnostics,
        routes);
  }

  public MonitorSettings withDiagnostics(boolean enabled, Duration interval) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        autoResetPercent,
        thresholds,
        traps,
        disablePolicy,
        fabricNames,
        new DiagnosticsSettings(enabled, interval),
        routes);
  }

  public MonitorSettings withRoutes(boolean enabled, Duration interval, boolean adaptive) {
    return new MonitorSettings(
        pollInterval,
        discoveryInterval,
        nodeNameMap,
        autoResetPercent,
        thresholds,
        traps,
        disablePolicy,
        fabricNames,
        diagnostics,
        new RoutesSettings(enabled, interval, adaptive));
  }
}
