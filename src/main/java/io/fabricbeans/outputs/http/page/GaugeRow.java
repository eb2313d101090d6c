package io.fabricbeans.outputs.http.page;

import io.fabricbeans.queries.gauges.Gauge;
import java.util.ArrayList;
import java.util.List;

/** A gauge's value, as a row among the facts of its subject. */
record GaugeRow(String label, double value, String units) {
  /** Those that have a row, and are known. */
  static <S> List<GaugeRow> of(List<Gauge<? super S, ?>> gauges, S subject) {
    List<GaugeRow> rows = new ArrayList<>();
    for (Gauge<? super S, ?> gauge : gauges) {
      Number value = gauge.read(subject);
      if (gauge.row() != null && value != null) {
        rows.add(new GaugeRow(gauge.row(), value.doubleValue(), gauge.units()));
      }
    }
    return rows;
  }
}
