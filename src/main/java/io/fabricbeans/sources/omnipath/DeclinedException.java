package io.fabricbeans.sources.omnipath;

import io.fabricbeans.sources.omnipath.records.MadStatus;

/** The fabric manager would not answer one request. The session can go on. */
public final class DeclinedException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int status;

  /** Takes a {@link MadStatus}. */
  public DeclinedException(int status) {
    super(MadStatus.describe(status));
    this.status = status;
  }

  int status() {
    return status;
  }
}
