package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.state.history.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A stretch of a chart's line. Times are milliseconds since 1970, and a gap has no step. */
record ChartStep(double from, double to, double value) {
  private static final double MILLIS_A_MINUTE = 60_000;

  /** Those points that have a value and a length. */
  static List<ChartStep> of(List<Point> points) {
    return points.stream()
        .filter(point -> point.value() != null && !point.span().length().isZero())
        .map(
            point ->
                new ChartStep(
                    (double) point.span().from().toEpochMilli(),
                    (double) point.span().to().toEpochMilli(),
                    requireNonNull(point.value())))
        .toList();
  }

  /**
   * Turns the counts of single readings into a count a minute, over steps of about this width. Each
   * count is spread over its reading's time, so a steady rate is level however the polls fall.
   */
  static List<ChartStep> perMinute(List<ChartStep> counts, Duration width) {
    List<ChartStep> rates = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= counts.size(); next++) {
      if (next == counts.size() || counts.get(next).from > counts.get(next - 1).to) {
        addRates(counts.subList(first, next), (double) width.toMillis(), rates);
        first = next;
      }
    }
    return rates;
  }

  /** Steps end at multiples of the width, so that they stay put while the chart moves on. */
  private static void addRates(List<ChartStep> unbroken, double width, List<ChartStep> rates) {
    double end = unbroken.get(unbroken.size() - 1).to;
    int reading = 0;
    for (double from = unbroken.get(0).from; from < end; ) {
      // No step is under half as wide as the others, where one error would make a spike.
      double cut = Math.ceil(from / width + 0.5) * width;
      double to = end - cut < width / 2 ? end : cut;
      while (unbroken.get(reading).to <= from) {
        reading++;
      }
      double count = 0;
      for (int n = reading; n < unbroken.size() && unbroken.get(n).from < to; n++) {
        ChartStep each = unbroken.get(n);
        count += each.value * each.within(from, to).length() / each.length();
      }
      rates.add(new ChartStep(from, to, count * MILLIS_A_MINUTE / (to - from)));
      from = to;
    }
  }

  /** The part between these times, whose length is 0 if there is none. */
  ChartStep within(double start, double end) {
    double first = Math.max(from, start);
    return new ChartStep(first, Math.max(first, Math.min(to, end)), value);
  }

  double length() {
    return to - from;
  }
}
