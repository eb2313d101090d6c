package io.fabricbeans.queries.gauges;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A figure of some subject, such as a port, that can rise and fall. It is null while not known.
 *
 * @param attribute its name in the subject's MBean
 * @param units as that attribute's descriptor gives them; the page formats a value by them
 * @param series null if {@code /metrics} leaves it out
 * @param row its label on the subject's page, or null if it has no row of its own
 */
public record Gauge<S, V extends Number>(
    String attribute,
    Class<V> type,
    String units,
    String description,
    Function<S, @Nullable V> reader,
    @Nullable Series series,
    @Nullable String row) {

  /** A metric, whose name gets {@code fabricbeans_} put before it. */
  public record Series(MetricGroup group, String name, String help) {}

  static <S, V extends Number> Gauge<S, V> of(
      String attribute,
      Class<V> type,
      String units,
      String description,
      Function<S, @Nullable V> reader) {
    return new Gauge<>(attribute, type, units, description, reader, null, null);
  }

  Gauge<S, V> withSeries(MetricGroup group, String name, String help) {
    return new Gauge<>(
        attribute, type, units, description, reader, new Series(group, name, help), row);
  }

  Gauge<S, V> withRow(String label) {
    return new Gauge<>(attribute, type, units, description, reader, series, label);
  }

  public @Nullable V read(S subject) {
    return reader.apply(subject);
  }
}
