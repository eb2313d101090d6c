package io.fabricbeans.model;

/**
 * A unicast address that the subnet manager assigned. It may change or be given to another port.
 */
public record Lid(int value) {
  @Override
  public String toString() {
    return Integer.toUnsignedString(value);
  }
}
