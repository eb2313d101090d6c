package io.fabricbeans.outputs.http.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot;
import io.prometheus.metrics.model.snapshots.InfoSnapshot.InfoDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FamilyTest {
  private static final String AWKWARD = "a\"b\\n\n} 1 é 𝄞";
  private static final Map<Labels, Double> VALUES =
      Map.of(
          Labels.EMPTY,
          0.0,
          Labels.of("node", AWKWARD, "port", "1"),
          7.0,
          Labels.of("node", "", "port", "2"),
          (double) Long.MAX_VALUE,
          Labels.of("node", "z"),
          1.5e-12);

  @Test
  void writesWhatPrometheusOwnLibraryWrites() throws IOException {
    Labels facts = Labels.of("lid", AWKWARD);
    ByteArrayOutputStream ours = new ByteArrayOutputStream();
    Family<Labels> family = new Family<>(List.copyOf(VALUES.keySet()), labels -> labels, ours);
    family.counter("a", AWKWARD, VALUES::get);
    family.gauge("b", AWKWARD, VALUES::get);
    family.gauge("c", "never known", labels -> null);
    family.info("d", AWKWARD, labels -> facts);

    ByteArrayOutputStream theirs = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create()
        .write(
            theirs,
            MetricSnapshots.of(
                new CounterSnapshot(
                    metadata("a"),
                    VALUES.keySet().stream()
                        .map(each -> new CounterDataPointSnapshot(VALUES.get(each), each, null, 0))
                        .toList()),
                new GaugeSnapshot(
                    metadata("b"),
                    VALUES.keySet().stream()
                        .map(each -> new GaugeDataPointSnapshot(VALUES.get(each), each, null))
                        .toList()),
                new GaugeSnapshot(metadata("c"), List.of()),
                new InfoSnapshot(
                    metadata("d"),
                    VALUES.keySet().stream()
                        .map(each -> new InfoDataPointSnapshot(each.merge(facts)))
                        .toList())),
            EscapingScheme.ALLOW_UTF8);

    assertThat(ours.toString(StandardCharsets.UTF_8))
        .isEqualTo(theirs.toString(StandardCharsets.UTF_8));
  }

  private static MetricMetadata metadata(String name) {
    return new MetricMetadata("fabricbeans_" + name, AWKWARD);
  }
}
