package io.fabricbeans.runtime;

import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/** Unsigned numbers in as few bytes as their size needs: seven bits to a byte, the lowest first. */
public final class Leb128 {
  /** The most bytes that one number takes. */
  public static final int LONGEST = 10;

  private Leb128() {}

  public static void write(long number, IntConsumer bytes) {
    long rest = number;
    while ((rest & ~0x7fL) != 0) {
      bytes.accept((int) (rest & 0x7f) | 0x80);
      rest >>>= 7;
    }
    bytes.accept((int) rest);
  }

  public static long read(ByteBuffer in) {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new IllegalArgumentException("a number has more than 64 bits");
  }
}
