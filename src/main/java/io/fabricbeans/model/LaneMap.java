package io.fabricbeans.model;

/**
 * An SL-to-VL table: the virtual lane of each service level.
 *
 * @param nibbles as on the wire, with level 0 in the highest
 */
public record LaneMap(long nibbles) {
  /** Packets that are mapped to this lane are dropped. */
  public static final int DROP = 15;

  public int lane(int serviceLevel) {
    return (int) (nibbles >>> (60 - 4 * serviceLevel)) & 0xF;
  }
}
