package io.fabricbeans.infiniband.mad;

import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinearTable;

/**
 * A block of a switch's unicast table: the port for each of 64 LIDs. The modifier is its number.
 */
public final class LinearForwardingTable {

  public static final Attribute ATTRIBUTE =
      new Attribute("LinearForwardingTable", 0x0019, LinearTable.BLOCK_SIZE);

  private LinearForwardingTable() {}

  public static int blockOf(Lid lid) {
    return lid.value() / LinearTable.BLOCK_SIZE;
  }

  /** Where a LID's port lies within its block. */
  public static Field portFor(Lid lid) {
    return Field.bytes(lid.value() % LinearTable.BLOCK_SIZE, 1);
  }
}
