package io.fabricbeans.infiniband.mad;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A structure within some bytes. It is a view: a change shows in the bytes behind it. */
public final class Block {
  private final byte[] bytes;
  private final int start;

  Block(byte[] bytes, int start) {
    this.bytes = bytes;
    this.start = start;
  }

  /** A structure of zeroes that belongs to no MAD. */
  public static Block ofSize(int size) {
    return new Block(new byte[Math.max(size, Long.BYTES)], 0);
  }

  /** The value of a field of up to 31 bits, or the bits of one of 32. */
  public int get(Field field) {
    return (int) field.read(bytes, start);
  }

  public long getLong(Field field) {
    return field.read(bytes, start);
  }

  /** Writes as many low bits of {@code value} as the field has. */
  public Block set(Field field, long value) {
    field.write(bytes, start, value);
    return this;
  }

  /** The structure that lies {@code offset} bytes into this one. */
  public Block at(int offset) {
    return new Block(bytes, start + offset);
  }

  /** Overwrites the first {@code size} bytes with those of {@code source}. */
  public Block fill(Block source, int size) {
    System.arraycopy(source.bytes, source.start, bytes, start, size);
    return this;
  }

  /** UTF-8 text that ends at a zero byte, or with no terminator after {@code size} bytes. */
  String text(int size) {
    int length = 0;
    while (length < size && bytes[start + length] != 0) {
      length++;
    }
    return new String(bytes, start, length, StandardCharsets.UTF_8);
  }

  void setText(String text, int size) {
    byte[] encoded = Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), size);
    System.arraycopy(encoded, 0, bytes, start, size);
  }

  /** Copies the first {@code size} bytes into an array. */
  public void copyTo(byte[] target, int at, int size) {
    System.arraycopy(bytes, start, target, at, size);
  }
}
