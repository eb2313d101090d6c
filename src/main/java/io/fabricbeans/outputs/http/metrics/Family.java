package io.fabricbeans.outputs.http.metrics;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fabricbeans.queries.gauges.Gauge;
import io.fabricbeans.queries.gauges.IndexedGauge;
import io.fabricbeans.queries.gauges.MetricGroup;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes metrics about some subjects in Prometheus's text format, each series as soon as it is
 * read. The client library's writer would check, sort and escape a port's labels again for each of
 * its 28 series; here they are encoded once.
 */
final class Family<T> {
  static final double UNKNOWN = Double.NaN;

  private static final byte[] ONE = "1\n".getBytes(US_ASCII);

  /** Reads a subject's value, which is null if it is not known. */
  interface Figure<T> {
    @Nullable Number of(T subject);
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Labelled<T>(T subject, Labels labels, byte[] encoded) {
    Labelled(T subject, Labels labels) {
      this(subject, labels, encode(labels));
    }
  }

  private final List<Labelled<T>> subjects;
  private final OutputStream out;

  /** {@code out} gets many small writes. */
  Family(List<T> subjects, Function<T, Labels> labels, OutputStream out) {
    this(
        subjects.stream()
            .map(subject -> new Labelled<>(subject, labels.apply(subject)))
            .sorted(Comparator.comparing(Labelled::labels))
            .toList(),
        out);
  }

  private Family(List<Labelled<T>> subjects, OutputStream out) {
    this.subjects = subjects;
    this.out = out;
  }

  static int flag(boolean value) {
    return value ? 1 : 0;
  }

  /** In the order of their rows. */
  List<T> subjects() {
    return subjects.stream().map(Labelled::subject).toList();
  }

  Family<T> only(Predicate<T> wanted) {
    return new Family<>(
        subjects.stream().filter(each -> wanted.test(each.subject())).toList(), out);
  }

  void gauge(String name, String help, Figure<T> figure) throws IOException {
    write(name, "gauge", help, column(figure));
  }

  /** Those of the declared gauges that have a series in one of the groups. */
  <S> void gauges(List<Gauge<? super S, ?>> gauges, Set<MetricGroup> groups, Function<T, S> subject)
      throws IOException {
    List<Gauge<? super S, ?>> wanted =
        gauges.stream()
            .filter(gauge -> gauge.series() != null && groups.contains(gauge.series().group()))
            .toList();
    // The text goes gauge by gauge, but a subject is far cheaper to read once for all of them.
    double[][] columns = new double[wanted.size()][subjects.size()];
    for (int row = 0; row < subjects.size(); row++) {
      S reading = subject.apply(subjects.get(row).subject());
      for (int n = 0; n < columns.length; n++) {
        columns[n][row] = orUnknown(wanted.get(n).read(reading));
      }
    }
    for (int n = 0; n < columns.length; n++) {
      Gauge.Series series = requireNonNull(wanted.get(n).series());
      write(series.name(), "gauge", series.help(), columns[n]);
    }
  }

  /** The same for gauges that have a value for each part of a subject. */
  <S> void indexedGauges(
      List<IndexedGauge<S, ?>> gauges, Set<MetricGroup> groups, Function<T, S> subject)
      throws IOException {
    for (IndexedGauge<S, ?> gauge : gauges) {
      Gauge.Series series = gauge.series();
      if (series != null && groups.contains(series.group())) {
        gaugeByPart(
            series.name(), series.help(), gauge.part(), each -> gauge.read(subject.apply(each)));
      }
    }
  }

  /** A series for each numbered part of a subject, whose number is in the label {@code part}. */
  void gaugeByPart(
      String name,
      String help,
      String part,
      Function<T, @Nullable Map<Integer, ? extends Number>> parts)
      throws IOException {
    byte[] start = null;
    for (Labelled<T> each : subjects) {
      Map<Integer, ? extends Number> values = parts.apply(each.subject());
      if (values == null) {
        continue;
      }
      for (Map.Entry<Integer, ? extends Number> value : values.entrySet()) {
        start = start == null ? begin(name, "gauge", help) : start;
        out.write(start);
        out.write(each.encoded(), 0, each.encoded().length - "} ".length());
        out.write(
            ("," + part + "=\"" + value.getKey() + "\"} " + value.getValue().doubleValue() + "\n")
                .getBytes(US_ASCII));
      }
    }
  }

  /** The name gets {@code _total} added. */
  void counter(String name, String help, Figure<T> figure) throws IOException {
    counter(name, help, column(figure));
  }

  /** The same with a value for each row, which is {@link #UNKNOWN} where there is no series. */
  void counter(String name, String help, double[] column) throws IOException {
    write(name + "_total", "counter", help, column);
  }

  /** The name gets {@code _info} added. A subject whose facts are null has no series. */
  void info(String name, String help, Function<T, @Nullable Labels> facts) throws IOException {
    byte[] start = null;
    for (Labelled<T> each : subjects) {
      Labels known = facts.apply(each.subject());
      if (known != null) {
        start = start == null ? begin(name + "_info", "gauge", help) : start;
        out.write(start);
        out.write(encode(each.labels().merge(known)));
        out.write(ONE);
      }
    }
  }

  private double[] column(Figure<T> figure) {
    return subjects.stream().mapToDouble(each -> orUnknown(figure.of(each.subject()))).toArray();
  }

  private static double orUnknown(@Nullable Number value) {
    return value == null ? UNKNOWN : value.doubleValue();
  }

  private void write(String name, String type, String help, double[] column) throws IOException {
    byte[] start = null;
    double last = UNKNOWN;
    byte[] text = ONE;
    for (int row = 0; row < column.length; row++) {
      if (!Double.isNaN(column[row])) {
        // Most values equal the one before, and spelling a number costs more than all the rest.
        if (column[row] != last) {
          last = column[row];
          text = (last + "\n").getBytes(US_ASCII);
        }
        start = start == null ? begin(name, type, help) : start;
        out.write(start);
        out.write(subjects.get(row).encoded());
        out.write(text);
      }
    }
  }

  /** Writes what precedes a metric's first series, and returns how each of them starts. */
  private byte[] begin(String name, String type, String help) throws IOException {
    String full = "fabricbeans_" + name;
    out.write(
        ("# HELP " + full + " " + escape(help) + "\n# TYPE " + full + " " + type + "\n")
            .getBytes(UTF_8));
    return full.getBytes(US_ASCII);
  }

  private static byte[] encode(Labels labels) {
    StringBuilder text = new StringBuilder();
    for (int n = 0; n < labels.size(); n++) {
      text.append(n == 0 ? '{' : ',').append(labels.getName(n)).append("=\"");
      text.append(escape(labels.getValue(n)).replace("\"", "\\\"")).append('"');
    }
    return text.append(labels.isEmpty() ? " " : "} ").toString().getBytes(UTF_8);
  }

  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\n", "\\n");
  }
}
