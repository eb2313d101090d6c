package io.fabricbeans.model;

import java.util.List;

/**
 * The partitions of a port.
 *
 * @param keys of 16 bits each, in the table's order and without its empty places
 */
public record PKeyTable(List<Integer> keys) {
  /** The bit of a key that says that the port is a full member. The others name the partition. */
  public static final int FULL = 0x8000;

  public PKeyTable {
    keys = List.copyOf(keys);
  }
}
