package io.fabricbeans.snapshot.physical;

import io.fabricbeans.runtime.Leb128;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Packs texts, lists and signed numbers, whose sign goes in the lowest bit of a {@link Leb128}. */
final class Varints {
  private Varints() {}

  static final class Out {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);

    void number(long value) {
      Leb128.write((value << 1) ^ (value >> 63), bytes::write);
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
