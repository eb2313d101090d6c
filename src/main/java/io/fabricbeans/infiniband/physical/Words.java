package io.fabricbeans.infiniband.physical;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.model.Text;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** An answer, addressed as the vendor does: by the byte at which a word starts, and its bits. */
record Words(Block block) {
  /** The part that starts {@code offset} bytes into this. */
  Words from(int offset) {
    return new Words(block.at(offset));
  }

  /** Bits {@code high} to {@code low} of a word, where bit 0 is the least significant. */
  int bits(int offset, int high, int low) {
    return block.get(new Field(offset * Byte.SIZE + 31 - high, high - low + 1));
  }

  boolean bit(int offset, int bit) {
    return bits(offset, bit, bit) != 0;
  }

  int u16(int offset) {
    return block.get(new Field(offset * Byte.SIZE, 16));
  }

  long u32(int offset) {
    return block.getLong(new Field(offset * Byte.SIZE, 32));
  }

  long u64(int offset) {
    return block.getLong(new Field(offset * Byte.SIZE, 64));
  }

  /** ASCII up to a NUL, on one line; null if blank. Equal texts are one object. */
  @Nullable String text(int offset, int size) {
    byte[] bytes = new byte[size];
    int length = 0;
    while (length < size) {
      bytes[length] = (byte) block.get(new Field((offset + length) * Byte.SIZE, Byte.SIZE));
      if (bytes[length] == 0) {
        break;
      }
      length++;
    }
    String text = Text.oneLine(new String(bytes, 0, length, StandardCharsets.US_ASCII));
    return text.isEmpty() ? null : text.intern();
  }
}
