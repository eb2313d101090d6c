package io.fabricbeans.health;

import java.util.List;

/**
 * What a check says besides its findings.
 *
 * @param notes lines that inform but do not alert
 */
public record Summary(String text, List<Metric> metrics, List<String> notes) {
  public static Summary of(String text, Metric... metrics) {
    return new Summary(text, List.of(metrics), List.of());
  }
}
