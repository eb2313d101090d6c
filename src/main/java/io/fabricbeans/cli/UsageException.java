package io.fabricbeans.cli;

/** A mistake in a command's arguments that picocli cannot see by itself. The exit status is 2. */
final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UsageException(String message) {
    super(message);
  }
}
