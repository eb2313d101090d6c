package io.fabricbeans.infiniband.transport;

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
  SKIPPED
}
