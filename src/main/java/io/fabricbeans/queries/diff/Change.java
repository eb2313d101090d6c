package io.fabricbeans.queries.diff;

import org.jspecify.annotations.Nullable;

/**
 * One difference between two moments of a fabric.
 *
 * @param kind switch, host, adapter, router or cable
 * @param change added, retired, gone, replaced, renamed, moved, changed, rate, firmware or errors
 * @param subject as it is called at the later moment, or was last called
 * @param before the GUID, name, cable, serial numbers, rate or firmware that it had
 * @param port where the errors were counted. This and the next two are null for any other change.
 */
public record Change(
    String kind,
    String change,
    String subject,
    @Nullable String before,
    @Nullable String after,
    @Nullable String port,
    @Nullable String counter,
    @Nullable Long count) {
  static Change of(
      String kind, String change, String subject, @Nullable String before, @Nullable String after) {
    return new Change(kind, change, subject, before, after, null, null, null);
  }

  static Change errors(String cable, String port, String counter, long count) {
    return new Change("cable", "errors", cable, null, null, port, counter, count);
  }
}
