package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.MonitorConfig;
import io.fabricbeans.formats.ErrorThresholdsFile;
import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Range;
import io.fabricbeans.health.RuleScope;
import io.fabricbeans.health.ThresholdRule;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.Counter;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.snapshot.baseline.TargetMatch;
import io.fabricbeans.snapshot.physical.SignalLimits;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The checks' thresholds: the defaults, under an error_thresholds file, under single settings. */
final class ThresholdWiring {
  private ThresholdWiring() {}

  static Thresholds thresholds(Configuration configuration) {
    MonitorConfig.Checks checks = configuration.get(MonitorConfig.class).checks();
    Limits latency =
        new Limits(
            checks
                .saLatencyWarning()
                .map(text -> range(configuration, "checks.sa-latency-warning", text))
                .orElse(null),
            checks
                .saLatencyCritical()
                .map(text -> range(configuration, "checks.sa-latency-critical", text))
                .orElse(null));
    return Thresholds.DEFAULTS
        .withLinkGrace(checks.linkGrace())
        .withCongestionGrace(checks.congestionGrace())
        .withBelowSupported(checks.belowSupported())
        .withSaLatencyMillis(latency.over(Thresholds.DEFAULTS.saLatencyMillis()))
        .withPhysical(physical(configuration, checks))
        .withWarnings(
            checks
                .errorThresholdsFile()
                .map(
                    file ->
                        configuration.checked(
                            "checks.error-thresholds-file", () -> ErrorThresholdsFile.read(file)))
                .orElse(Map.of()))
        .withLimits(counters(configuration, "checks.", checks.warning(), checks.critical()))
        .withRules(
            new TreeMap<>(checks.rule())
                .entrySet().stream()
                    .map(rule -> rule(configuration, rule.getKey(), rule.getValue()))
                    .toList());
  }

  private static ThresholdRule rule(
      Configuration configuration, String name, MonitorConfig.Rule rule) {
    String prefix = "checks.rule." + name + ".";
    if (!MonitorSettings.FABRIC_NAME.matcher(name).matches()
        || (rule.target().isEmpty() && rule.links().isEmpty())) {
      throw configuration.bad(
          configuration.firstUnder(prefix),
          "a rule needs a name of letters, digits, _ and -, and must set target, links or"
              + " both");
    }
    rule.target().ifPresent(target -> checkLists(configuration, prefix + "target", target));
    return new ThresholdRule(
        name,
        new RuleScope(rule.target().orElse(null), rule.links().orElse(null), null),
        counters(configuration, prefix, rule.warning(), rule.critical()),
        rule.linkGrace().orElse(null),
        rule.belowSupported().orElse(null),
        rate(configuration, prefix + "raw-ber", rule.rawBer().orElse(null)),
        rate(configuration, prefix + "effective-ber", rule.effectiveBer().orElse(null)),
        rate(configuration, prefix + "symbol-ber", rule.symbolBer().orElse(null)),
        rule.symbolErrors().isPresent()
            ? Long.valueOf(
                configuration.within(
                    prefix + "symbol-errors", rule.symbolErrors().getAsInt(), 1, 1_000_000))
            : null);
  }

  /** Only a fabric can tell whether the names exist, but a broken list is one anywhere. */
  private static void checkLists(Configuration configuration, String key, String target) {
    try {
      TargetMatch.entriesOf(target).stream()
          .filter(entry -> entry.matches("[\\w.-]*\\[\\S*"))
          .forEach(list -> HostList.forEach(list, name -> {}));
    } catch (IllegalArgumentException e) {
      throw configuration.bad(key, String.valueOf(e.getMessage()));
    }
  }

  private static Map<Counter, Limits> counters(
      Configuration configuration,
      String prefix,
      Map<String, String> warning,
      Map<String, String> critical) {
    Map<Counter, Limits> limits =
        byCounter(configuration, prefix + "warning.", warning, range -> new Limits(range, null));
    byCounter(configuration, prefix + "critical.", critical, range -> new Limits(null, range))
        .forEach((counter, given) -> limits.merge(counter, given, Limits::over));
    return limits;
  }

  private static SignalLimits physical(Configuration configuration, MonitorConfig.Checks checks) {
    return new SignalLimits(
        rate(configuration, "checks.raw-ber", checks.rawBer().orElse(null)),
        rate(configuration, "checks.effective-ber", checks.effectiveBer().orElse(null)),
        rate(configuration, "checks.symbol-ber", checks.symbolBer().orElse(null)),
        configuration.within("checks.symbol-errors", checks.symbolErrors(), 1, 1_000_000),
        checks.switchRestart());
  }

  private static @Nullable Double rate(
      Configuration configuration, String key, @Nullable Double rate) {
    if (rate == null || (rate >= 0 && rate <= 1)) {
      return rate;
    }
    throw configuration.bad(key, "expected a rate from 0 to 1, such as 1e-12");
  }

  private static Map<Counter, Limits> byCounter(
      Configuration configuration,
      String prefix,
      Map<String, String> ranges,
      Function<Range, Limits> limits) {
    Map<Counter, Limits> given = new EnumMap<>(Counter.class);
    ranges.forEach(
        (name, text) -> {
          Counter counter =
              Counter.parse(name)
                  .filter(known -> known.kind() == Counter.Kind.ERROR || known.congestion())
                  .orElseThrow(
                      () ->
                          configuration.bad(
                              prefix + name,
                              "not an error or wait counter, as perfquery names them"));
          given.put(counter, limits.apply(range(configuration, prefix + name, text)));
        });
    return given;
  }

  private static Range range(Configuration configuration, String key, String text) {
    return configuration.checked(key, () -> Range.parse(text));
  }
}
