package io.fabricbeans.infiniband.mad;

/**
 * Where a big-endian number lies in a structure, counted as the InfiniBand specification does: bit
 * 0 is the highest bit of the first byte.
 */
public record Field(int offset, int bits) {
  public Field {
    if (bits < 1 || offset % Byte.SIZE + bits > Long.SIZE) {
      throw new IllegalArgumentException("a field spans one to eight bytes");
    }
  }

  /** A field of whole bytes. */
  static Field bytes(int first, int count) {
    return new Field(first * Byte.SIZE, count * Byte.SIZE);
  }

  /** The adjacent bits that {@code mask} selects in one byte. */
  static Field masked(int index, int mask) {
    int above = Integer.numberOfLeadingZeros(mask) - (Integer.SIZE - Byte.SIZE);
    return new Field(index * Byte.SIZE + above, Integer.bitCount(mask));
  }

  /** The largest value, unsigned. */
  public long maximum() {
    return -1L >>> (Long.SIZE - bits);
  }

  long read(byte[] bytes, int start) {
    int end = start + (offset + bits + 7) / Byte.SIZE;
    long value = 0;
    for (int at = start + offset / Byte.SIZE; at < end; at++) {
      value = value << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return value >>> bitsBelow() & maximum();
  }

  void write(byte[] bytes, int start, long value) {
    long mask = maximum() << bitsBelow();
    long rest = value << bitsBelow() & mask;
    for (int at = start + (offset + bits - 1) / Byte.SIZE; mask != 0; at--) {
      bytes[at] = (byte) ((bytes[at] & ~mask) | rest);
      mask >>>= Byte.SIZE;
      rest >>>= Byte.SIZE;
    }
  }

  private int bitsBelow() {
    return -(offset + bits) & 7;
  }
}
