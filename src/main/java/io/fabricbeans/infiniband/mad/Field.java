package io.fabricbeans.infiniband.mad;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Where a big-endian number lies in a structure, counted as the InfiniBand specification does: bit
 * 0 is the highest bit of the first byte.
 */
public record Field(int offset, int bits) {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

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
    int word = wordAt(bytes, start);
    return ((long) WORDS.get(bytes, word) >>> bitsBelow(start, word)) & maximum();
  }

  void write(byte[] bytes, int start, long value) {
    int word = wordAt(bytes, start);
    int below = bitsBelow(start, word);
    long others = (long) WORDS.get(bytes, word) & ~(maximum() << below);
    WORDS.set(bytes, word, others | ((value & maximum()) << below));
  }

  /** Where eight bytes begin that hold the field. */
  private int wordAt(byte[] bytes, int start) {
    Objects.checkIndex(start + (offset + bits - 1) / Byte.SIZE, bytes.length);
    return Math.min(start + offset / Byte.SIZE, bytes.length - Long.BYTES);
  }

  private int bitsBelow(int start, int word) {
    return Long.SIZE - (start - word) * Byte.SIZE - offset - bits;
  }
}
