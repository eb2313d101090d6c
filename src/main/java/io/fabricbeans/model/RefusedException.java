package io.fabricbeans.model;

/** A command was not carried out, though the fabric can still be read. The message says why. */
public final class RefusedException extends Exception {
  private static final long serialVersionUID = 1L;

  private final boolean uncertain;

  public RefusedException(String message) {
    this(message, false);
  }

  /** {@code uncertain}: whether the command was sent, and may have been carried out after all. */
  public RefusedException(String message, boolean uncertain) {
    super(message);
    this.uncertain = uncertain;
  }

  public boolean uncertain() {
    return uncertain;
  }
}
