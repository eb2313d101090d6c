package io.fabricbeans.sources.opensm;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what is added to a log, over rotation and truncation. For one thread at a time. */
final class FileTail implements Closeable {
  /** How far back from the end the past is read. */
  private static final long PAST_BYTES = 16 << 20;

  /** A log that was created since the last look cannot be larger. */
  private static final long NEWBORN_BYTES = 1 << 20;

  private static final int MARK_BYTES = 256;

  private final Path path;
  private final Consumer<String> past;
  private final Consumer<String> news;
  private final Instant since = Instant.now();
  private final LineSplitter splitter = new LineSplitter();
  private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
  private @Nullable FileChannel file;
  private @Nullable Object fileKey;
  private boolean wasMissing;
  private long position;

  /** The last bytes before {@link #position}. While they are there, it is the same log. */
  private byte[] mark = new byte[0];

  /** Lines that were there before we came go to {@code past}, and later ones to {@code news}. */
  FileTail(Path path, Consumer<String> past, Consumer<String> news) {
    this.path = path;
    this.past = past;
    this.news = news;
  }

  /** Hands over the lines completed since the last call. After a failure it may be called again. */
  void poll() throws IOException {
    FileChannel current = file;
    if (current == null) {
      openFirst();
      return;
    }
    try {
      readNews(current);
    } catch (IOException e) {
      // A handle can go bad for good, as on a network file system. A new one may still work.
      fileKey = null;
      followName(current);
      throw e;
    }
    followName(current);
  }

  private void openFirst() throws IOException {
    BasicFileAttributes found;
    try {
      found = attributes();
    } catch (NoSuchFileException e) {
      wasMissing = true;
      throw e;
    }
    FileChannel opened = FileChannel.open(path);
    file = opened;
    fileKey = found.fileKey();
    // An old log can turn up too, when its file system is mounted. Its traps are no news.
    boolean newborn =
        wasMissing
            && found.size() <= NEWBORN_BYTES
            && found.lastModifiedTime().toInstant().isAfter(since.minusSeconds(1));
    if (!newborn) {
      position = Math.max(0, found.size() - PAST_BYTES);
      read(opened, found.size(), past);
    }
    readNews(opened);
  }

  /** The writer keeps to a renamed file until it is told to reopen, so an empty new one waits. */
  private void followName(FileChannel current) throws IOException {
    BasicFileAttributes found = attributes();
    if (Objects.equals(found.fileKey(), fileKey) || found.size() == 0) {
      return;
    }
    FileChannel next = FileChannel.open(path);
    boolean readable = fileKey != null;
    file = next;
    fileKey = found.fileKey();
    try (current) {
      if (readable) {
        readNews(current);
      }
    }
    readNews(next);
  }

  private BasicFileAttributes attributes() throws IOException {
    BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class);
    if (!found.isRegularFile()) {
      throw new IOException("it is not a regular file");
    }
    return found;
  }

  private void readNews(FileChannel from) throws IOException {
    // The size alone would miss a log that was truncated and has grown past our place again.
    ByteBuffer there = ByteBuffer.allocate(mark.length);
    from.read(there, position - mark.length);
    if (there.hasRemaining() || !Arrays.equals(there.array(), mark)) {
      position = 0;
      mark = new byte[0];
      splitter.reset();
    }
    read(from, from.size(), news);
  }

  private void read(FileChannel from, long end, Consumer<String> lines) throws IOException {
    while (position < end) {
      buffer.clear().limit((int) Math.min(buffer.capacity(), end - position));
      int count = from.read(buffer, position);
      if (count <= 0) {
        return;
      }
      position += count;
      remember(count);
      splitter.feed(buffer.flip(), lines);
    }
  }

  private void remember(int count) {
    int fresh = Math.min(count, MARK_BYTES);
    int kept = Math.min(mark.length, MARK_BYTES - fresh);
    byte[] next = Arrays.copyOfRange(mark, mark.length - kept, mark.length + fresh);
    buffer.get(count - fresh, next, kept, fresh);
    mark = next;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
