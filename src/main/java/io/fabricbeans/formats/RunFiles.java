package io.fabricbeans.formats;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * The files that a run of some tool has left in a folder or an archive, or one file. Nothing is
 * unpacked to the disk.
 */
public final class RunFiles {
  private static final int MOST_FILES = 10_000;
  private static final int MOST_UNPACKED_GIBIBYTES = 4;
  static final int FOLDER_DEPTH = 4;

  /** One file, which can be opened only while it is being visited. */
  public record Member(String name, long bytes, Instant modified, Content content) {
    private static final int MOST_MEBIBYTES = 1024;
    private static final int LONGEST_LINE = 65_536;

    /** Hands over each line that is not blank. Errors call the file {@code source}. */
    public void readLines(String source, Line.Handler handler) throws IOException, FormatException {
      if (bytes > (long) MOST_MEBIBYTES << 20) {
        throw FormatException.tooLarge(source, MOST_MEBIBYTES);
      }
      content.read(in -> Line.forEach(source, in, MOST_MEBIBYTES, LONGEST_LINE, handler));
    }
  }

  public interface Content {
    void read(Reading reading) throws IOException, FormatException;
  }

  public interface Reading {
    void from(InputStream in) throws IOException, FormatException;
  }

  public interface Visitor {
    void visit(Member member) throws IOException, FormatException;
  }

  private final Path path;
  private final Visitor visitor;
  private int files;
  private long unpacked;

  private RunFiles(Path path, Visitor visitor) {
    this.path = path;
    this.visitor = visitor;
  }

  /** Whether it is a folder, or is named as an archive is. */
  public static boolean holdsFiles(Path path) {
    return Files.isDirectory(path) || isArchive(path);
  }

  private static boolean isArchive(Path path) {
    return named(path, ".zip", ".tar", ".tar.gz", ".tgz");
  }

  public static boolean named(Object path, String... endings) {
    return Stream.of(endings).anyMatch(path.toString().toLowerCase(Locale.ROOT)::endsWith);
  }

  /** macOS adds a file with such a name beside each that it archives. */
  public static boolean isHidden(String name) {
    return ("/" + name).contains("/._");
  }

  /** The names that lie least deep in folders, sorted. */
  public static List<String> uppermost(Stream<String> names) {
    return names
        .sorted()
        .collect(
            Collectors.groupingBy(
                name -> name.split("/", -1).length, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .findFirst()
        .orElse(List.of());
  }

  /** Visits each file, in no particular order. */
  public static void forEach(Path path, Visitor visitor) throws FormatException {
    forEach(path, FOLDER_DEPTH, visitor);
  }

  /** The same, down to a depth. A depth of 1 leaves out all subfolders. */
  static void forEach(Path path, int depth, Visitor visitor) throws FormatException {
    RunFiles walk = new RunFiles(path, visitor);
    try {
      if (Files.isDirectory(path)) {
        walk.folder(path, depth);
      } else if (named(path, ".zip")) {
        walk.zip();
      } else if (isArchive(path)) {
        walk.tar();
      } else {
        walk.file(path, String.valueOf(path.getFileName()));
      }
    } catch (IOException e) {
      if (e instanceof FileSystemException || !isArchive(path)) {
        throw FormatException.unreadable(path, e);
      }
      throw new FormatException(
          path,
          "the archive is cut or damaged" + (e.getMessage() == null ? "" : ": " + e.getMessage()));
    }
  }

  private void folder(Path folder, int depth) throws IOException, FormatException {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
      for (Path each : all) {
        count(0);
        if (Files.isRegularFile(each)) {
          file(each, path.relativize(each).toString());
        } else if (depth > 1 && Files.isDirectory(each) && Files.isReadable(each)) {
          folder(each, depth - 1);
        }
      }
    }
  }

  private void file(Path file, String name) throws IOException, FormatException {
    visitor.visit(
        new Member(
            name,
            Files.size(file),
            Files.getLastModifiedTime(file).toInstant(),
            reading -> {
              try (InputStream in = Files.newInputStream(file)) {
                reading.from(in);
              }
            }));
  }

  private void zip() throws IOException, FormatException {
    // A name that is not marked as UTF-8 may hold any bytes.
    try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
      for (ZipEntry entry : zip.stream().limit(MOST_FILES + 1).toList()) {
        count(entry.getSize());
        visitor.visit(
            new Member(
                entry.getName(),
                entry.getSize(),
                Instant.ofEpochMilli(entry.getTime()),
                reading -> {
                  try (CheckedInputStream in =
                      new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                    reading.from(in);
                    in.transferTo(OutputStream.nullOutputStream());
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                      throw new ZipException("the checksum of " + entry.getName() + " is wrong");
                    }
                  }
                }));
      }
    }
  }

  private void tar() throws IOException, FormatException {
    try (InputStream file = new BufferedInputStream(Files.newInputStream(path));
        InputStream plain =
            new WithinDeclaredSizes(
                named(path, ".tar") ? file : new GZIPInputStream(file, 1 << 16));
        TarArchiveInputStream tar = new TarArchiveInputStream(plain)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        count(entry.getRealSize());
        if (entry.isFile() && !entry.isLink() && !entry.isSymbolicLink()) {
          visitor.visit(
              new Member(
                  entry.getName(),
                  entry.getRealSize(),
                  entry.getLastModifiedTime().toInstant(),
                  reading -> reading.from(tar)));
        }
      }
      // Only its last bytes let gzip tell whether the rest was right.
      plain.transferTo(OutputStream.nullOutputStream());
    }
  }

  private void count(long bytes) throws FormatException {
    unpacked += bytes;
    if (++files > MOST_FILES) {
      throw new FormatException(
          path.toString(), "holds more than the limit of " + MOST_FILES + " files");
    }
    if (unpacked < 0 || unpacked > (long) MOST_UNPACKED_GIBIBYTES << 30) {
      throw new FormatException(
          path.toString(), "unpacks to more than the limit of " + MOST_UNPACKED_GIBIBYTES + " GiB");
    }
  }

  /** A tar's headers have no size limit of their own, and the library holds each in memory. */
  private final class WithinDeclaredSizes extends ProxyInputStream {
    private static final long HEADER_BYTES = 4096;
    private static final long SLACK_BYTES = 4 << 20;
    private long read;

    WithinDeclaredSizes(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int bytes) throws IOException {
      read += Math.max(0, bytes);
      if (read > unpacked + files * HEADER_BYTES + SLACK_BYTES) {
        throw new IOException("the archive unpacks to far more than the sizes of its files");
      }
    }
  }
}
