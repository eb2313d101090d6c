package io.fabricbeans.model;

/** The fabric cannot be read or changed. The message is one line: the cause, then the remedy. */
public final class FabricException extends Exception {
  private static final long serialVersionUID = 1L;

  /** Where management packets met silence, which is also what a wrong key gets. */
  public enum Ignored {
    NOWHERE,
    BY_OUR_PORT,
    BY_ITS_PEER,
    /** By either, with a key from files that may have fallen behind. */
    WITH_A_LISTED_KEY
  }

  private final Ignored ignored;

  public FabricException(String message) {
    this(message, Ignored.NOWHERE);
  }

  public FabricException(String message, Ignored ignored) {
    super(message);
    this.ignored = ignored;
  }

  public FabricException(String message, Throwable cause) {
    super(message, cause);
    this.ignored = Ignored.NOWHERE;
  }

  public Ignored ignored() {
    return ignored;
  }
}
