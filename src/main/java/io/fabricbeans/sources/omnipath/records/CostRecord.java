package io.fabricbeans.sources.omnipath.records;

import java.nio.ByteOrder;
import java.util.List;

/** Up to 64 entries of one switch's row in the cost matrix. A row may take several records. */
public final class CostRecord {
  public static final int ENTRIES = 64;
  public static final int UNREACHABLE = 32767;

  public static final StructField FROM_LID = StructField.at(0, 4);

  /** Within an entry. LID 0 ends the record. */
  public static final StructField TO_LID = StructField.at(0, 4);

  public static final StructField COST = StructField.at(4, 2);

  private static final int ENTRY_SIZE = 8;

  private CostRecord() {}

  /** Neither the manager nor the library swaps the entries, so they stay in the manager's order. */
  public static List<Struct> entries(Struct costs) {
    return costs
        .part(Integer.BYTES, ENTRIES * ENTRY_SIZE, ByteOrder.LITTLE_ENDIAN)
        .split(ENTRY_SIZE, ENTRY_SIZE);
  }
}
