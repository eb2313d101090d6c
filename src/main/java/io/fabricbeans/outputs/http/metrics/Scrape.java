package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.queries.gauges.MetricGroup;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What one request asks for. */
record Scrape(Fabrics fabrics, List<FabricMonitor> covered, Set<MetricGroup> groups) {

  /**
   * Each parameter may be repeated or hold a comma-separated list. Throws an
   * IllegalArgumentException for one that names nothing: a typo must not pass for an empty fabric.
   */
  static Scrape parse(List<Map.Entry<String, String>> parameters, Fabrics fabrics) {
    Set<MetricGroup> groups = EnumSet.noneOf(MetricGroup.class);
    Set<FabricMonitor> covered = new LinkedHashSet<>();
    for (Map.Entry<String, String> parameter : parameters) {
      Stream<String> values = Stream.of(parameter.getValue().split(",", -1)).map(String::strip);
      switch (parameter.getKey().toLowerCase(Locale.ROOT)) {
        case "include" -> values.map(MetricGroup::parse).forEach(groups::add);
        case "fabric" -> values.map(name -> fabric(name, fabrics)).forEach(covered::add);
        default ->
            throw new IllegalArgumentException(
                "Unknown parameter '" + parameter.getKey() + "'. There are: [include, fabric]");
      }
    }
    return new Scrape(
        fabrics,
        covered.isEmpty() ? fabrics.all() : List.copyOf(covered),
        groups.isEmpty() ? EnumSet.allOf(MetricGroup.class) : groups);
  }

  private static FabricMonitor fabric(String name, Fabrics fabrics) {
    return fabrics
        .named(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Unknown fabric '"
                        + name
                        + "'. There are: "
                        + fabrics.all().stream().map(FabricMonitor::name).toList()));
  }

  boolean coversPorts() {
    return groups.stream().anyMatch(group -> group != MetricGroup.FABRIC);
  }

  private List<Verdict> daemonChecks() {
    Verdict monitor = fabrics.judge(covered, Limits.NONE);
    return fabrics.localPorts().isEmpty()
        ? List.of(monitor)
        : List.of(monitor, fabrics.local().judge(LocalCheck.Demands.NONE, Limits.NONE));
  }

  /** {@code out} gets many small writes. */
  void writeTo(OutputStream out) throws IOException {
    List<FabricReading> readings = covered.stream().map(FabricReading::of).toList();
    if (groups.contains(MetricGroup.FABRIC)) {
      FabricMetrics.write(readings, out);
      CheckMetrics.write(daemonChecks(), readings, out);
      AlertMetrics.write(readings, out);
    }
    if (coversPorts()) {
      PortMetrics.write(readings.stream().flatMap(ScrapedPort::all).toList(), groups, out);
    }
    if (groups.contains(MetricGroup.STATE)) {
      NodeMetrics.write(readings, out);
    }
    if (groups.contains(MetricGroup.HARDWARE)) {
      HardwareMetrics.write(readings, out);
    }
  }
}
