package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.MonitorConfig;
import io.fabricbeans.formats.ErrorThresholdsFile;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Range;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.Counter;
import io.fabricbeans.snapshot.physical.SignalLimits;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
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
        .withBelowSupported(checks.belowSupported())
        .withSaLatencyMillis(latency.over(Thresholds.DEFAULTS.saLatencyMillis()))
        .withPhysical(physical(configuration, checks))
        .withWarnings(
            checks.errorThresholdsFile().map(file -> read(configuration, file)).orElse(Map.of()))
        .withLimits(
            byCounter(
                configuration,
                "checks.warning.",
                checks.warning(),
                range -> new Limits(range, null)))
        .withLimits(
            byCounter(
                configuration,
                "checks.critical.",
                checks.critical(),
                range -> new Limits(null, range)));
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

  private static Map<Counter, Long> read(Configuration configuration, Path file) {
    try {
      return ErrorThresholdsFile.read(file);
    } catch (FormatException e) {
      throw configuration.bad("checks.error-thresholds-file", String.valueOf(e.getMessage()));
    }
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
    try {
      return Range.parse(text);
    } catch (IllegalArgumentException e) {
      throw configuration.bad(key, String.valueOf(e.getMessage()));
    }
  }
}
