package io.fabricbeans.health;

/** How bad something is. Declared from best to worst, the way monitoring plugins combine states. */
public enum Status {
  OK(0),
  UNKNOWN(3),
  WARNING(1),
  CRITICAL(2);

  private final int exitCode;

  Status(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  public Status worse(Status other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
