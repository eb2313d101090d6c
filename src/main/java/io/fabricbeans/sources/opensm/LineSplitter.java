package io.fabricbeans.sources.opensm;

import io.fabricbeans.formats.OpenSmLine;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Cuts bytes into lines as they arrive. A line waits for its end, and one too long is dropped. */
final class LineSplitter {
  private final byte[] line = new byte[OpenSmLine.MAX_LENGTH];
  private int length;
  private boolean skipping;

  void feed(ByteBuffer bytes, Consumer<String> lines) {
    while (bytes.hasRemaining()) {
      byte next = bytes.get();
      if (next == '\n') {
        if (!skipping) {
          lines.accept(new String(line, 0, length, StandardCharsets.UTF_8));
        }
        reset();
      } else if (next == 0) {
        // A writer that does not append leaves a hole of zeros when its file is truncated.
        reset();
      } else if (length < line.length) {
        line[length++] = next;
      } else {
        skipping = true;
      }
    }
  }

  void reset() {
    length = 0;
    skipping = false;
  }
}
