package io.fabricbeans.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Compresses at the quickest level, which already takes most off text that repeats itself. */
public final class QuickGzip extends GZIPOutputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  public QuickGzip(OutputStream out) throws IOException {
    super(out, BUFFER_BYTES);
    def.setLevel(Deflater.BEST_SPEED);
  }
}
