package io.fabricbeans.model;

/**
 * How a trap source, a sender or the store is doing.
 *
 * @param detail one line: what it does if it works, else the cause and the remedy
 */
public record ComponentHealth(String name, boolean working, String detail) {
  @Override
  public String toString() {
    return name + (working ? ": working, " : ": not working, ") + detail;
  }
}
