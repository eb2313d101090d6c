package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.Mad;

/** Why a request ended with no usable reply. */
public enum Failure {
  /** Every attempt timed out. */
  SILENT,
  /** The agent does not have the method or the attribute. */
  UNSUPPORTED,
  /** The agent said that it was busy for as long as a timeout. */
  BUSY,
  /** The agent answered with another error. */
  REFUSED,
  /** The request was no longer wanted when its turn came. */
  SKIPPED;

  /** For the status of a reply that refuses. */
  static Failure ofStatus(int status) {
    if ((status & Mad.STATUS_BUSY) != 0) {
      return BUSY;
    }
    int code = status & Mad.STATUS_INVALID_VALUE;
    return code != 0 && code <= Mad.STATUS_UNSUPPORTED ? UNSUPPORTED : REFUSED;
  }
}
