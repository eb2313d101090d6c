package io.fabricbeans.state.saved;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.state.saved.SnapshotFile.Opener;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.zip.ZipException;

/**
 * Checks a snapshot file's version, size and checksum, on a thread of its own beside the parser.
 */
final class SnapshotVerifier {
  static final long MOST_BYTES = 1L << 30;
  static final int MOST_LINES = 4_000_000;
  static final int MOST_BYTES_OF_HEADER = 4096;
  private static final int MOST_BYTES_OF_A_LINE = 64 << 20;

  private final FutureTask<Boolean> verifying;

  /** Starts at once. */
  SnapshotVerifier(Opener file, String name) {
    verifying =
        new FutureTask<>(
            () -> {
              verify(file, name);
              return true;
            });
    DaemonThreads.create("verify-snapshot", verifying).start();
  }

  /** The same text, which breaks off as soon as a fault has been found in the file. */
  InputStream whileSound(InputStream text) {
    return new FilterInputStream(text) {
      @Override
      public int read(byte[] buffer, int from, int length) throws IOException {
        try {
          if (verifying.isDone()) {
            await();
          }
        } catch (FormatException fault) {
          throw new IOException(fault);
        }
        return super.read(buffer, from, length);
      }
    };
  }

  /** Waits for the end, and throws what was found. */
  void await() throws IOException, FormatException {
    try {
      verifying.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof FormatException fault) {
        throw fault;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /**
   * Finds a file that is newer, cut, damaged or too large, at the speed of gzip and in no memory.
   */
  static void verify(Opener file, String name) throws IOException, FormatException {
    try (InputStream text = SnapshotFile.text(file)) {
      verifySize(text, name);
      verifyVersion(file, name);
    } catch (EOFException e) {
      throw new FormatException(name, "the file is cut short");
    } catch (ZipException e) {
      throw new FormatException(name, "the file is damaged: " + e.getMessage());
    } catch (JsonProcessingException e) {
      throw new FormatException(name, "its first line is not that of a snapshot");
    }
  }

  private static void verifyVersion(Opener file, String name) throws IOException, FormatException {
    JsonNode header;
    try (InputStream text = SnapshotFile.text(file)) {
      header = new ObjectMapper().readTree(text.readNBytes(MOST_BYTES_OF_HEADER));
    }
    long version = header.path("version").asLong();
    if (!header.path("format").asText().equals(SnapshotLines.FORMAT) || version < 1) {
      throw new FormatException(name, "its first line is not that of a snapshot");
    }
    if (version > SnapshotFile.VERSION) {
      throw new FormatException(
          name,
          "fabricbeans %s wrote it in format %s, and this release reads up to format %s: upgrade fabricbeans"
              .formatted(header.path("writtenBy").asText(), version, SnapshotFile.VERSION));
    }
  }

  private static void verifySize(InputStream text, String name)
      throws IOException, FormatException {
    byte[] buffer = new byte[SnapshotFile.BUFFER_BYTES];
    long bytes = 0;
    long lineStart = 0;
    int lines = 0;
    for (int read = text.read(buffer); read >= 0; read = text.read(buffer)) {
      // A string is searched many bytes at a time.
      String part = new String(buffer, 0, read, StandardCharsets.ISO_8859_1);
      for (int i = part.indexOf('\n'); i >= 0; i = part.indexOf('\n', i + 1)) {
        lines++;
        lineStart = bytes + i;
      }
      bytes += read;
      if (bytes > MOST_BYTES || lines > MOST_LINES || bytes - lineStart > MOST_BYTES_OF_A_LINE) {
        throw new FormatException(
            name,
            "too large: unpacked, a snapshot has up to 1 GiB, in up to 4 million lines of up to 64"
                + " MiB");
      }
    }
  }
}
