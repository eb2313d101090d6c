package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.MonitorConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.monitor.DisablePolicy;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.diagnostics.DiagnosticsSettings;
import io.fabricbeans.monitor.routing.RoutesSettings;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.MemoryStore;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.traps.TrapSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns {@link MonitorConfig} into the fabrics that the daemon watches. */
public final class MonitorWiring {
  private static final int MILLION = 1_000_000;
  private static final Pattern COMMA_OUTSIDE_BRACKETS = Pattern.compile("\\s*,(?![^\\[]*])\\s*");

  private MonitorWiring() {}

  /**
   * Hands whatever must be closed to {@code parts}, in the order of opening. With no {@code
   * stateDirectory}, nothing outlives the daemon.
   */
  public static Fabrics fabrics(
      Configuration configuration,
      List<AttachmentFinder> finders,
      @Nullable Path stateDirectory,
      Consumer<AutoCloseable> parts) {
    MonitorSettings settings = settings(configuration);
    OpenSmWiring openSm = new OpenSmWiring();
    List<NoticeFeed> feeds = openSm.feeds(configuration, parts);
    SqliteStore stored = stateDirectory == null ? null : store(stateDirectory);
    StateStore store = stored != null ? stored : new MemoryStore();
    parts.accept(store);
    HistoryFile history =
        HistoryWiring.file(
            configuration, stateDirectory, stored == null ? null : stored.lock(), parts);
    try {
      Fabrics fabrics = new Fabrics(settings, finders, store, feeds, history, SteadyClock.SYSTEM);
      fabrics.addListener(openSm);
      parts.accept(fabrics);
      return fabrics;
    } catch (FormatException e) {
      throw configuration.bad("node-name-map", String.valueOf(e.getMessage()));
    }
  }

  /** Refuses all the settings that {@link #fabrics} would, and opens nothing. */
  public static void check(Configuration configuration) {
    settings(configuration);
    OpenSmWiring.port(configuration);
    HistoryWiring.settings(configuration);
    configuration.checked("node-name-map", () -> NodeNames.read(configuration));
  }

  private static SqliteStore store(Path directory) {
    try {
      return new SqliteStore(directory);
    } catch (RefusedException e) {
      throw new SetupException(String.valueOf(e.getMessage()));
    }
  }

  public static MonitorSettings settings(Configuration configuration) {
    MonitorConfig config = configuration.get(MonitorConfig.class);
    OptionalInt percent = config.counters().autoResetPercent();
    Duration second = Duration.ofSeconds(1);
    return new MonitorSettings(
        configuration.atLeast("poll-interval", config.pollInterval(), second),
        configuration.atLeast("discovery-interval", config.discoveryInterval(), second),
        NodeNames.file(configuration).orElse(null),
        percent.isPresent()
            ? configuration.within("counters.auto-reset-percent", percent.getAsInt(), 25, 100)
            : null,
        ThresholdWiring.thresholds(configuration),
        traps(configuration, config.traps()),
        disablePolicy(configuration, config.traps()),
        fabricNames(configuration, config.fabricNames().orElse(List.of())),
        new DiagnosticsSettings(
            config.diagnostics().enabled(),
            configuration.atLeast("diagnostics.interval", config.diagnostics().interval(), second)),
        new RoutesSettings(
            config.routes().enabled(),
            configuration.atLeast("routes.interval", config.routes().interval(), second),
            config.routes().adaptive()));
  }

  private static TrapSettings traps(Configuration configuration, MonitorConfig.Traps traps) {
    return new TrapSettings(
        traps.suppressInterval(),
        configuration.within("traps.threshold-per-minute", traps.thresholdPerMinute(), 0, MILLION),
        configuration.within("traps.threshold-min-count", traps.thresholdMinCount(), 2, 100),
        configuration.within("traps.storm-per-minute", traps.stormPerMinute(), 1, 1000 * MILLION));
  }

  private static DisablePolicy disablePolicy(
      Configuration configuration, MonitorConfig.Traps traps) {
    return new DisablePolicy(
        traps.thresholdAction() == MonitorConfig.Traps.Action.DISABLE,
        configuration.within("traps.max-disabled-ports", traps.maxDisabledPorts(), 0, MILLION),
        traps.protectedPorts().stream().flatMap(COMMA_OUTSIDE_BRACKETS::splitAsStream).toList());
  }

  private static Map<String, String> fabricNames(
      Configuration configuration, List<String> entries) {
    Map<String, String> names = new HashMap<>();
    for (String entry : entries) {
      String[] halves = entry.strip().split("\\s*=\\s*", 2);
      if (halves.length < 2 || !MonitorSettings.FABRIC_NAME.matcher(halves[1]).matches()) {
        throw configuration.bad(
            "fabric-names",
            "expected PORT=NAME such as mlx5_0:1=compute, with a name of letters, digits and _.-");
      }
      String port =
          halves[0].matches("0[xX]\\p{XDigit}{1,16}")
              ? new Guid(Long.parseUnsignedLong(halves[0].substring(2), 16)).toString()
              : halves[0];
      if (names.put(port, halves[1]) != null) {
        throw configuration.bad("fabric-names", port + " is named twice");
      }
    }
    return names;
  }
}
