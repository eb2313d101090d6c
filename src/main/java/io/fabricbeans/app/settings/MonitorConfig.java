package io.fabricbeans.app.settings;

import io.fabricbeans.health.RuleScope;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** How often to sweep, what to call things, and what to alert on. */
@ConfigMapping(prefix = "fabricbeans")
public interface MonitorConfig {
  @WithDefault("30s")
  Duration pollInterval();

  @WithDefault("5m")
  Duration discoveryInterval();

  Optional<Path> nodeNameMap();

  /** Each is {@code PORT=NAME}. */
  Optional<List<String>> fabricNames();

  Counters counters();

  Diagnostics diagnostics();

  RouteTables routes();

  Checks checks();

  Traps traps();

  interface Counters {
    OptionalInt autoResetPercent();
  }

  interface Diagnostics {
    @WithDefault("true")
    boolean enabled();

    @WithDefault("15m")
    Duration interval();
  }

  interface RouteTables {
    @WithDefault("true")
    boolean adaptive();

    @WithDefault("true")
    boolean enabled();

    @WithDefault("1h")
    Duration interval();
  }

  interface Checks {
    Optional<Path> errorThresholdsFile();

    /** Ranges by counter. */
    Map<String, String> warning();

    Map<String, String> critical();

    @WithDefault("2m")
    Duration linkGrace();

    @WithDefault("2m")
    Duration congestionGrace();

    @WithDefault("false")
    boolean belowSupported();

    Optional<String> saLatencyWarning();

    Optional<String> saLatencyCritical();

    Optional<Double> rawBer();

    Optional<Double> effectiveBer();

    Optional<Double> symbolBer();

    @WithDefault("3")
    int symbolErrors();

    @WithDefault("1h")
    Duration switchRestart();

    /** By name. */
    Map<String, Rule> rule();
  }

  /** Thresholds for the links of a target, of a class, or of both. */
  interface Rule {
    Optional<String> target();

    Optional<RuleScope.LinkClass> links();

    Map<String, String> warning();

    Map<String, String> critical();

    Optional<Duration> linkGrace();

    Optional<Boolean> belowSupported();

    Optional<Double> rawBer();

    Optional<Double> effectiveBer();

    Optional<Double> symbolBer();

    OptionalInt symbolErrors();
  }

  interface Traps {
    Optional<Path> opensmLog();

    /** The GUID of the port whose OpenSM writes that log. */
    Optional<String> opensmPort();

    @WithDefault("30s")
    Duration suppressInterval();

    @WithDefault("10")
    int thresholdPerMinute();

    @WithDefault("10")
    int thresholdMinCount();

    @WithDefault("report")
    Action thresholdAction();

    @WithDefault("8")
    int maxDisabledPorts();

    /** One text, since a host list has commas of its own. */
    Optional<String> protectedPorts();

    @WithDefault("1000")
    int stormPerMinute();

    enum Action {
      REPORT,
      DISABLE
    }
  }
}
