package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * A unicast address that the subnet manager assigned. It may change or be given to another port.
 */
public record Lid(int value) {
  /** The highest unicast LID on InfiniBand. */
  public static final int LAST_UNICAST = 0xBFFF;

  /** Null unless the number is a unicast LID on InfiniBand. */
  public static @Nullable Lid unicast(int number) {
    return number >= 1 && number <= LAST_UNICAST ? new Lid(number) : null;
  }

  @Override
  public String toString() {
    return Integer.toUnsignedString(value);
  }
}
