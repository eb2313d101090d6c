package io.fabricbeans.state.saved;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.runtime.QuickGzip;
import io.fabricbeans.state.saved.SnapshotLines.Header;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * The snapshot file: lines of JSON, compressed by gzip. docs/internals/snapshot-format.md describes
 * it.
 */
public final class SnapshotFile {
  /**
   * It rises whenever an earlier release would misread a file. Every earlier version stays
   * readable.
   */
  static final int VERSION = 1;

  static final int BUFFER_BYTES = 1 << 16;

  /** Tools such as jq put spaces into the first line, or change the order of its members. */
  private static final Pattern MARK =
      Pattern.compile("\"format\"\\s*:\\s*\"" + SnapshotLines.FORMAT + "\"");

  /** Writes a snapshot's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  interface Opener {
    InputStream open() throws IOException;
  }

  private SnapshotFile() {}

  /** Leaves the stream open. {@code release} is the version of this program. */
  public static void write(SavedFabric saved, String release, OutputStream out) throws IOException {
    write(saved, release, SnapshotJson.forOneFile(), out);
  }

  static void write(SavedFabric saved, String release, JsonMapper json, OutputStream out)
      throws IOException {
    GZIPOutputStream packed = new QuickGzip(out);
    new SnapshotWriter(packed, json)
        .write(saved, new Header(SnapshotLines.FORMAT, VERSION, release));
    packed.finish();
  }

  public static void save(SavedFabric saved, String release, Path file)
      throws IOException, FormatException {
    save(out -> write(saved, release, out), file);
  }

  /** Replaces the file only by a whole snapshot. After a failure, what was there still is. */
  public static void save(Content content, Path file) throws IOException, FormatException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new FormatException(file, "not a regular file");
    }
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path part = target.resolveSibling(".fabricbeans-" + UUID.randomUUID());
    // An interrupt ends the program without a finally block.
    part.toFile().deleteOnExit();
    try {
      try (FileChannel channel =
          FileChannel.open(part, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        if (Files.exists(target)) {
          Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(target));
        }
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(false);
      }
      SnapshotVerifier.verify(() -> Files.newInputStream(part), "the snapshot for " + file);
      Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      throw new FormatException(file, "its folder does not exist");
    } catch (AccessDeniedException e) {
      throw new FormatException(file, "its folder cannot be written to");
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /**
   * Whether the file begins as a snapshot does, whatever its name.
   *
   * @param orDamaged whether one counts too that has something before its first line, or is
   *     compressed and so cut or damaged that nothing tells
   */
  public static boolean isOne(Path file, boolean orDamaged) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream text = text(() -> Files.newInputStream(file))) {
      String start =
          new String(
              text.readNBytes(SnapshotVerifier.MOST_BYTES_OF_HEADER), StandardCharsets.ISO_8859_1);
      if (MARK.matcher(start).find() && (orDamaged || start.startsWith("{"))) {
        return true;
      }
      if (orDamaged && text instanceof GZIPInputStream) {
        // Damage that garbles the first bytes shows only further on.
        text.skip(SnapshotVerifier.MOST_BYTES);
      }
      return false;
    } catch (EOFException | ZipException e) {
      return orDamaged;
    }
  }

  public static SavedFabric read(Path file) throws IOException, FormatException {
    return read(() -> Files.newInputStream(file), file.toString());
  }

  /** The same for a snapshot that is in no file. */
  public static SavedFabric read(byte[] bytes, String name) throws IOException, FormatException {
    return read(() -> new ByteArrayInputStream(bytes), name);
  }

  /** The file is verified beside its parsing, which ends as soon as that finds a fault. */
  private static SavedFabric read(Opener file, String name) throws IOException, FormatException {
    SnapshotVerifier verifier = new SnapshotVerifier(file, name);
    try (InputStream text = text(file)) {
      return parse(verifier.whileSound(text), name);
    } finally {
      // A fault of the file as a whole explains whatever the parser has met, so that is thrown.
      verifier.await();
    }
  }

  private static SavedFabric parse(InputStream text, String name)
      throws IOException, FormatException {
    SnapshotReader reader = new SnapshotReader(text);
    try {
      return reader.read(name);
    } catch (JsonProcessingException | RuntimeException e) {
      // Any constructor may refuse its values, each in a way of its own.
      Throwable cause = e instanceof CompletionException ? requireNonNull(e.getCause()) : e;
      String why =
          "the snapshot is damaged: "
              + (e instanceof JsonProcessingException json
                  ? json.getOriginalMessage()
                  : cause.getMessage());
      throw reader.line() == 0
          ? new FormatException(name, why)
          : new FormatException(name, reader.line(), why);
    }
  }

  /** A snapshot that somebody has unpacked is one all the same. */
  static InputStream text(Opener file) throws IOException {
    InputStream in = new BufferedInputStream(file.open(), BUFFER_BYTES);
    try {
      in.mark(2);
      boolean packed = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      in.reset();
      return packed ? new GZIPInputStream(in, BUFFER_BYTES) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
