package io.fabricbeans.infiniband.mad;

/** A block of a switch's multicast table: for each of 32 groups, a mask of 16 of its ports. */
public final class MulticastForwardingTable {
  public static final Attribute ATTRIBUTE = new Attribute("MulticastForwardingTable", 0x001B, 64);
  public static final int GROUPS = 32;
  public static final int PORTS = 16;

  /** In the modifier, above the block's number: which 16 ports. */
  public static final int POSITION_SHIFT = 28;

  public static final int MOST_BLOCKS = 512;

  private MulticastForwardingTable() {}

  public static Field mask(int index) {
    return Field.bytes(2 * index, 2);
  }
}
