package io.fabricbeans.http.metrics;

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
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes metrics about some subjects, each as soon as it is read. A registry would hold the series
 * of all metrics at once, and a large fabric has over half a million.
 */
final class Family<T> {
  private static final PrometheusTextFormatWriter WRITER = PrometheusTextFormatWriter.create();

  /** Reads a subject's value, which is null if it is not known. */
  interface Figure<T> {
    @Nullable Number of(T subject);
  }

  private final List<T> subjects;
  private final Function<T, Labels> labels;
  private final OutputStream out;

  Family(List<T> subjects, Function<T, Labels> labels, OutputStream out) {
    this.subjects = subjects;
    this.labels = labels;
    this.out = out;
  }

  static int flag(boolean value) {
    return value ? 1 : 0;
  }

  void gauge(String name, String help, Figure<T> figure) throws IOException {
    write(
        new GaugeSnapshot(
            metadata(name, help),
            known(figure, (value, about) -> new GaugeDataPointSnapshot(value, about, null))));
  }

  /** The name gets {@code _total} added. */
  void counter(String name, String help, Figure<T> figure) throws IOException {
    write(
        new CounterSnapshot(
            metadata(name, help),
            known(figure, (value, about) -> new CounterDataPointSnapshot(value, about, null, 0))));
  }

  /** The name gets {@code _info} added. */
  void info(String name, String help, Function<T, Labels> facts) throws IOException {
    write(
        new InfoSnapshot(
            metadata(name, help),
            subjects.stream()
                .map(each -> new InfoDataPointSnapshot(labels.apply(each).merge(facts.apply(each))))
                .toList()));
  }

  private <P> List<P> known(Figure<T> figure, BiFunction<Double, Labels, P> point) {
    List<P> points = new ArrayList<>();
    for (T subject : subjects) {
      Number value = figure.of(subject);
      if (value != null) {
        points.add(point.apply(value.doubleValue(), labels.apply(subject)));
      }
    }
    return points;
  }

  private static MetricMetadata metadata(String name, String help) {
    return new MetricMetadata("fabricbeans_" + name, help);
  }

  private void write(MetricSnapshot metric) throws IOException {
    // Our names need no escaping, and any other scheme copies every series to look.
    WRITER.write(out, MetricSnapshots.of(metric), EscapingScheme.ALLOW_UTF8);
  }
}
