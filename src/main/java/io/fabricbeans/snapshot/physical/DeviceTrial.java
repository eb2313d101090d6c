package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.Guid;
import java.time.Instant;

/**
 * What happened when the physical layer of the first device of a model and firmware was read.
 *
 * @param begunAt by the wall clock
 */
public record DeviceTrial(Guid device, Instant begunAt, Outcome outcome) {
  /** These names are stored. */
  public enum Outcome {
    /**
     * Recorded before the reading, since the daemon may lose its own way into the fabric if the
     * device fails.
     */
    BEGUN,
    PASSED,
    FELL_SILENT,
    RESTARTED
  }

  public boolean failed() {
    return outcome == Outcome.FELL_SILENT || outcome == Outcome.RESTARTED;
  }

  public DeviceTrial ended(Outcome how) {
    return new DeviceTrial(device, begunAt, how);
  }
}
