package io.fabricbeans.sources.omnipath.records;

/**
 * Some bits of an unsigned number in a record. The bits count from the least significant one, so a
 * field is the same in the network's byte order and in the host's.
 *
 * @param size of the whole number: 1, 2, 4 or 8 bytes
 */
public record StructField(int offset, int size, int lowestBit, int bits) {
  static StructField at(int offset, int size) {
    return new StructField(offset, size, 0, size * Byte.SIZE);
  }

  StructField bits(int lowest, int highest) {
    return new StructField(offset, size, lowest, highest - lowest + 1);
  }

  /** The largest value, unsigned. */
  public long maximum() {
    return -1L >>> (Long.SIZE - bits);
  }
}
