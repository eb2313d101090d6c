package io.fabricbeans.state.saved;

import io.fabricbeans.formats.FormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.GZIPInputStream;

/** Snapshot files in memory. */
public final class Snapshots {
  private Snapshots() {}

  /** The fabric, after it has been written and read again. */
  public static SavedFabric reopened(SavedFabric fabric) throws IOException, FormatException {
    return SnapshotFile.read(packed(fabric), "file");
  }

  /** The lines of a snapshot file. */
  public static String text(byte[] packed) throws IOException {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static String text(SavedFabric fabric) throws IOException {
    return text(packed(fabric));
  }

  private static byte[] packed(SavedFabric fabric) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    SnapshotFile.write(fabric, "test", out);
    return out.toByteArray();
  }
}
