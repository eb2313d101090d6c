package io.fabricbeans.app;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.NodeNames;
import io.fabricbeans.app.wiring.StateDirectory;
import io.fabricbeans.health.Range;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.jmx.SettingsMXBean.SettingInfo;
import io.fabricbeans.model.Counter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings as {@code config show} lists them. */
public final class SettingsList {

  private static final Map<String, String> USUAL = ranges(Thresholds.DEFAULTS);

  private SettingsList() {}

  /** In order of key, with the defaults that are worked out, such as each counter's limits. */
  public static List<SettingInfo> of(Configuration configuration) {
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.put("state-dir", StateDirectory.of(configuration).toString());
    NodeNames.file(configuration).ifPresent(file -> values.put("node-name-map", file.toString()));
    values.putAll(ranges(MonitorWiring.settings(configuration).thresholds()));
    configuration.values().forEach((key, value) -> values.putIfAbsent(spelled(key), value));
    return values.entrySet().stream()
        .map(
            each ->
                new SettingInfo(
                    each.getKey(),
                    each.getValue(),
                    origin(configuration, each.getKey(), each.getValue()),
                    false))
        .toList();
  }

  /** Keys are kept in small letters, and a counter has its own spelling. */
  private static String spelled(String key) {
    int last = key.lastIndexOf('.') + 1;
    return Counter.parse(key.substring(last))
        .map(counter -> key.substring(0, last) + counter.label())
        .orElse(key);
  }

  private static String origin(Configuration configuration, String key, String value) {
    String given = configuration.origin(key.toLowerCase(Locale.ROOT));
    boolean workedOut =
        given.equals(Configuration.DEFAULT)
            && key.matches("checks\\.(warning|critical)\\..*")
            && !value.equals(USUAL.get(key));
    return workedOut ? "derived" : given;
  }

  private static Map<String, String> ranges(Thresholds thresholds) {
    Map<String, @Nullable Range> ranges = new HashMap<>();
    ranges.put("checks.sa-latency-warning", thresholds.saLatencyMillis().warning());
    thresholds
        .counters()
        .forEach(
            (counter, limits) -> {
              ranges.put("checks.warning." + counter.label(), limits.warning());
              ranges.put("checks.critical." + counter.label(), limits.critical());
            });
    ranges.values().removeIf(Objects::isNull);
    return ranges.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, each -> "" + each.getValue()));
  }

  /** The keys whose values differ, or that only one of the lists has. */
  static Set<String> differences(List<SettingInfo> one, List<SettingInfo> other) {
    Map<String, String> before = valuesOf(one);
    Map<String, String> after = valuesOf(other);
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(key -> !before.getOrDefault(key, "").equals(after.getOrDefault(key, "")))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The list with these keys marked, and with a row for each that has no value yet. */
  static List<SettingInfo> awaitingRestart(List<SettingInfo> settings, Set<String> keys) {
    SortedMap<String, SettingInfo> rows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    keys.forEach(key -> rows.put(key, new SettingInfo(key, "", Configuration.DEFAULT, true)));
    settings.forEach(
        each ->
            rows.put(
                each.key(),
                new SettingInfo(
                    each.key(), each.value(), each.origin(), keys.contains(each.key()))));
    return List.copyOf(rows.values());
  }

  private static Map<String, String> valuesOf(List<SettingInfo> settings) {
    return settings.stream().collect(Collectors.toMap(SettingInfo::key, SettingInfo::value));
  }
}
