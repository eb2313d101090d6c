package io.fabricbeans.sources.omnipath.records;

import io.fabricbeans.model.Guid;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A view of one record. The front end sends records big-endian, and libopamgt hands them over in
 * the host's order, with the same offsets.
 */
public final class Struct {
  private final ByteBuffer bytes;

  public Struct(byte[] bytes, ByteOrder order) {
    this(ByteBuffer.wrap(bytes).order(order));
  }

  private Struct(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  /** Zeroes, in the network's order. */
  public static Struct ofSize(int size) {
    return new Struct(ByteBuffer.allocate(size));
  }

  public int size() {
    return bytes.capacity();
  }

  /** The value of a field of up to 31 bits, or the bits of one of 32. */
  public int get(StructField field) {
    return (int) getLong(field);
  }

  public long getLong(StructField field) {
    return whole(field) >>> field.lowestBit() & field.maximum();
  }

  public Guid guid(StructField field) {
    return new Guid(getLong(field));
  }

  public Struct set(StructField field, long value) {
    long mask = field.maximum() << field.lowestBit();
    long whole = (whole(field) & ~mask) | (value << field.lowestBit() & mask);
    switch (field.size()) {
      case Byte.BYTES -> bytes.put(field.offset(), (byte) whole);
      case Short.BYTES -> bytes.putShort(field.offset(), (short) whole);
      case Integer.BYTES -> bytes.putInt(field.offset(), (int) whole);
      default -> bytes.putLong(field.offset(), whole);
    }
    return this;
  }

  /** A record within this one. A change to it shows here too. */
  public Struct part(int offset, int size) {
    return part(offset, size, bytes.order());
  }

  Struct part(int offset, int size, ByteOrder order) {
    return new Struct(bytes.slice(offset, size).order(order));
  }

  /** The records of a table, which start {@code stride} bytes apart. */
  public List<Struct> split(int stride, int size) {
    List<Struct> records = new ArrayList<>();
    for (int offset = 0; offset + size <= size(); offset += stride) {
      records.add(part(offset, size));
    }
    return records;
  }

  public Struct put(int offset, byte[] content) {
    bytes.put(offset, content);
    return this;
  }

  public byte[] toBytes() {
    byte[] copy = new byte[size()];
    bytes.get(0, copy);
    return copy;
  }

  private long whole(StructField field) {
    return switch (field.size()) {
      case Byte.BYTES -> bytes.get(field.offset());
      case Short.BYTES -> bytes.getShort(field.offset());
      case Integer.BYTES -> bytes.getInt(field.offset());
      default -> bytes.getLong(field.offset());
    };
  }
}
