package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.model.Counter;
import io.fabricbeans.queries.gauges.MetricGroup;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The totals of each port whose counters are current: an old total would pass for an idle port. The
 * text goes counter by counter, so they are first sorted into columns, with one look at each port.
 */
final class CounterMetrics {

  private record Stuck(ScrapedPort port, Counter counter) {}

  private CounterMetrics() {}

  static void write(Family<ScrapedPort> family, Set<MetricGroup> groups, OutputStream out)
      throws IOException {
    List<Counter> wanted =
        Counter.ALL.stream().filter(counter -> groups.contains(MetricGroup.of(counter))).toList();
    List<ScrapedPort> ports = wanted.isEmpty() ? List.of() : family.subjects();
    Map<Counter, double[]> columns = new EnumMap<>(Counter.class);
    List<Stuck> stuck = new ArrayList<>();
    for (int row = 0; row < ports.size(); row++) {
      PortCounters counters = ports.get(row).forGauges().currentCounters().orElse(null);
      if (counters == null) {
        continue;
      }
      for (Counter counter : wanted) {
        Long total = counters.total(counter);
        if (total != null) {
          double[] column = columns.get(counter);
          if (column == null) {
            column = new double[ports.size()];
            Arrays.fill(column, Family.UNKNOWN);
            columns.put(counter, column);
          }
          column[row] = total.doubleValue();
          if (counters.raw().saturated(counter)) {
            stuck.add(new Stuck(ports.get(row), counter));
          }
        }
      }
    }
    for (Map.Entry<Counter, double[]> column : columns.entrySet()) {
      Counter counter = column.getKey();
      family.counter(
          counter.metricName(),
          counter.description() + " (" + counter.label() + ")",
          column.getValue());
    }
    new Family<>(stuck, each -> each.port().labels().add("counter", each.counter().label()), out)
        .gauge(
            "port_saturated",
            "1 for each hardware counter that is stuck at its maximum, and so counts no more",
            each -> 1);
  }
}
