package io.fabricbeans.model;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Traps that are an alarm for a while after the last of them: security traps of one kind, or the
 * fault traps that hold a port over the threshold.
 *
 * @param origin the port or node that raised them, or null if its LID was unknown
 */
public record TrapRun(
    @Nullable PortId origin, TrapKind kind, long count, Instant first, Instant last) {
  public TrapRun shifted(Duration by) {
    return new TrapRun(origin, kind, count, first.plus(by), last.plus(by));
  }
}
