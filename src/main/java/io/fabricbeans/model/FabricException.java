package io.fabricbeans.model;

/** The fabric cannot be read or changed. The message is one line: the cause, then the remedy. */
public final class FabricException extends Exception {
  private static final long serialVersionUID = 1L;

  public FabricException(String message) {
    super(message);
  }

  public FabricException(String message, Throwable cause) {
    super(message, cause);
  }
}
