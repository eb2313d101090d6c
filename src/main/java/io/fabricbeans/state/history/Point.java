package io.fabricbeans.state.history;

import io.fabricbeans.model.TimeSpan;
import org.jspecify.annotations.Nullable;

/**
 * One step of a series.
 *
 * @param value null for a gap
 */
public record Point(TimeSpan span, @Nullable Double value) {
  static Point of(TimeSpan span, double mean) {
    return new Point(span, Double.isNaN(mean) ? null : mean);
  }
}
