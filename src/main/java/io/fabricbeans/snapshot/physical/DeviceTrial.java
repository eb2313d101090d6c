package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.Guid;
import java.time.Instant;

/**
 * How the first device of a model and firmware bore the reading of its physical layer.
 *
 * @param begunAt by the wall clock
 */
public record DeviceTrial(Guid device, Instant begunAt, Outcome outcome) {
  /** These names are stored. */
  public enum Outcome {
    /** Recorded beforehand, since the daemon may lose its own way in with the device. */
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
