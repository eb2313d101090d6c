package io.fabricbeans.snapshot.physical;

import io.fabricbeans.runtime.Leb128;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Packs texts, lists and signed numbers, whose sign goes in the lowest bit of a {@link Leb128}. */
final class Varints {
  private Varints() {}

  static final class Out {
    private byte[] bytes = new byte[256];
    private int size;

    void number(long value) {
      Leb128.write((value << 1) ^ (value >> 63), this::add);
    }

    /** A {@code ByteArrayOutputStream} would take a lock for each byte. */
    private void add(int value) {
      if (size == bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * size);
      }
      bytes[size++] = (byte) value;
    }

    void text(String value) {
      byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
      number(encoded.length);
      for (byte each : encoded) {
        add(each);
      }
    }

    <T> void optional(@Nullable T value, Consumer<T> write) {
      number(value == null ? 0 : 1);
      if (value != null) {
        write.accept(value);
      }
    }

    <T> void list(List<T> values, Consumer<T> write) {
      number(values.size());
      values.forEach(write);
    }

    byte[] toBytes() {
      return Arrays.copyOf(bytes, size);
    }
  }

  static final class In {
    private final ByteBuffer bytes;

    In(byte[] packed) {
      bytes = ByteBuffer.wrap(packed);
    }

    long number() {
      long value = Leb128.read(bytes);
      return (value >>> 1) ^ -(value & 1);
    }

    String text() {
      byte[] encoded = new byte[(int) number()];
      bytes.get(encoded);
      return new String(encoded, StandardCharsets.UTF_8);
    }

    <T> @Nullable T optional(Supplier<T> read) {
      return number() == 0 ? null : read.get();
    }

    <T> List<T> list(Supplier<T> read) {
      List<T> values = new ArrayList<>();
      for (long left = number(); left > 0; left--) {
        values.add(read.get());
      }
      return values;
    }
  }
}
