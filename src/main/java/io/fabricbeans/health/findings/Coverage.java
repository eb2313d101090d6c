package io.fabricbeans.health.findings;

import io.fabricbeans.model.Text;

/**
 * How many of its subjects a check has read.
 *
 * @param noun what it counts, in the singular
 */
public record Coverage(int read, int total, String noun) {
  /** Of a check that could not look at all. */
  public static final Coverage NONE = new Coverage(0, 0, "subject");

  /** Such as {@code 70 of 72 links read}. */
  @Override
  public String toString() {
    return read + " of " + Text.count(total, noun) + " read";
  }

  Coverage plus(Coverage other) {
    return new Coverage(read + other.read, total + other.total, total == 0 ? other.noun : noun);
  }
}
