package io.fabricbeans.monitor;

import io.fabricbeans.health.Thresholds;
import io.fabricbeans.monitor.diagnostics.DiagnosticsSettings;
import io.fabricbeans.monitor.routing.RoutesSettings;
import io.fabricbeans.traps.TrapSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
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
    return with(draft -> draft.pollInterval = poll)
        .with(draft -> draft.discoveryInterval = discovery);
  }

  public MonitorSettings withNodeNameMap(@Nullable Path file) {
    return with(draft -> draft.nodeNameMap = file);
  }

  public MonitorSettings withAutoResetPercent(@Nullable Integer percent) {
    return with(draft -> draft.autoResetPercent = percent);
  }

  public MonitorSettings withThresholds(Thresholds other) {
    return with(draft -> draft.thresholds = other);
  }

  public MonitorSettings withTraps(TrapSettings other) {
    return with(draft -> draft.traps = other);
  }

  public MonitorSettings withDisablePolicy(DisablePolicy other) {
    return with(draft -> draft.disablePolicy = other);
  }

  public MonitorSettings withFabricNames(Map<String, String> names) {
    return with(draft -> draft.fabricNames = names);
  }

  public MonitorSettings withDiagnostics(boolean enabled, Duration interval) {
    return with(draft -> draft.diagnostics = new DiagnosticsSettings(enabled, interval));
  }

  public MonitorSettings withRoutes(boolean enabled, Duration interval, boolean adaptive) {
    return with(draft -> draft.routes = new RoutesSettings(enabled, interval, adaptive));
  }

  private MonitorSettings with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new MonitorSettings(
        draft.pollInterval,
        draft.discoveryInterval,
        draft.nodeNameMap,
        draft.autoResetPercent,
        draft.thresholds,
        draft.traps,
        draft.disablePolicy,
        draft.fabricNames,
        draft.diagnostics,
        draft.routes);
  }

  /** A copy of these settings that can be changed. */
  private final class Draft {
    Duration pollInterval = pollInterval();
    Duration discoveryInterval = discoveryInterval();
    @Nullable Path nodeNameMap = nodeNameMap();
    @Nullable Integer autoResetPercent = autoResetPercent();
    Thresholds thresholds = thresholds();
    TrapSettings traps = traps();
    DisablePolicy disablePolicy = disablePolicy();
    Map<String, String> fabricNames = fabricNames();
    DiagnosticsSettings diagnostics = diagnostics();
    RoutesSettings routes = routes();
  }
}
