package io.fabricbeans.snapshot.physical;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Numbers in as few bytes as their size needs, seven bits to a byte and the sign first. */
final class Varints {
  private Varints() {}

  static final class Out {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);

    void number(long value) {
      long rest = (value << 1) ^ (value >> 63);
      while ((rest & ~0x7FL) != 0) {
        bytes.write((int) (rest & 0x7F) | 0x80);
        rest >>>= 7;
      }
      bytes.write((int) rest);
    }

    void text(String value) {
      byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
      number(encoded.length);
      bytes.writeBytes(encoded);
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
      return bytes.toByteArray();
    }
  }

  static final class In {
    private final ByteBuffer bytes;

    In(byte[] packed) {
      bytes = ByteBuffer.wrap(packed);
    }

    long number() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte next = bytes.get();
        value |= (next & 0x7FL) << shift;
        if (next >= 0) {
          return (value >>> 1) ^ -(value & 1);
        }
      }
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
