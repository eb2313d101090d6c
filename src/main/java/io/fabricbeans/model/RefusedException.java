package io.fabricbeans.model;

/** A command was not carried out, though the fabric can still be read. The message says why. */
public final class RefusedException extends Exception {
  private static final long serialVersionUID = 1L;

  public RefusedException(String message) {
    super(message);
  }
}
