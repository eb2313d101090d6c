package io.fabricbeans.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.Trouble;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The file that all fabrics' history is in, with the one thread that writes it. No failure here
 * reaches whoever hands over a write: it shows in {@link #health}, and leaves a gap.
 */
public final class HistoryFile implements AutoCloseable {
  /** Keeps nothing, and refuses every question. */
  public static final HistoryFile OFF = new HistoryFile(null, HistorySettings.DEFAULT);

  /** In the place of a file: the history is in memory, and not even a kill leaves any behind. */
  public static final Path MEMORY = Path.of(":memory:");

  private static final int VERSION = 1;
  private static final int MOST_WAITING = 1000;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Left to state.db, which is on the same disk and matters more. */
  private static final long RESERVE_BYTES = 64 << 20;

  interface Write {
    void to(Sql sql) throws SQLException;
  }

  interface Read<T> {
    T from(Sql sql) throws SQLException;
  }

  private final @Nullable Path file;
  private final HistorySettings settings;
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MOST_WAITING),
          DaemonThreads.named("history-writer"),
          (dropped, pool) -> failure = "the disk is too slow, and writes were dropped");
  private @Nullable Sql connection;
  private volatile @Nullable String failure;
  private volatile @Nullable String damage;
  private volatile int generation;

  /** Nothing is opened until the first write. */
  public HistoryFile(@Nullable Path file, HistorySettings settings) {
    this.file = file;
    this.settings = settings;
  }

  public boolean kept() {
    return file != null;
  }

  public ComponentHealth health() {
    String why =
        damage != null
            ? "is damaged ("
                + damage
                + "): move it away, with its -wal file, and a new one is begun"
            : failure == null ? null : "has a gap: " + failure;
    return new ComponentHealth("history", why == null, why == null ? "working" : file + " " + why);
  }

  HistorySettings settings() {
    return settings;
  }

  long bytes() {
    return file == null || file.equals(MEMORY)
        ? 0
        : file.toFile().length() + new File(file + "-wal").length();
  }

  /** Changes when what a writer remembers of the file may no longer hold. */
  int generation() {
    return generation;
  }

  /** Returns at once. */
  void write(Write write) {
    if (file != null && !writer.isShutdown()) {
      writer.execute(() -> attempt(file, write));
    }
  }

  /** Waits for what has been handed over, and then reads on the caller's thread. */
  <T> T read(Read<T> read) {
    if (file == null) {
      throw new IllegalStateException(
          "no history is kept: see the settings history.enabled and state-dir");
    }
    flush();
    if (damage != null) {
      throw new IllegalStateException(health().detail());
    }
    try {
      if (file.equals(MEMORY)) {
        return readInMemory(read);
      }
      try (Sql sql = Sql.open(file)) {
        return read.from(sql);
      }
    } catch (SQLException | IllegalArgumentException | IndexOutOfBoundsException e) {
      Trouble trouble = Trouble.of(e);
      damage = trouble.damage() && failure == null ? trouble.cause() : null;
      // No JMX client could load the cause.
      throw new IllegalStateException(
          "the history cannot be read: " + requireNonNullElse(failure, trouble.cause()));
    }
  }

  /** No second connection can reach it, so readers take turns with the writer. */
  private synchronized <T> T readInMemory(Read<T> read) throws SQLException {
    return read.from(connection != null ? connection : connect(MEMORY));
  }

  /** Waits a while for the writes that have been handed over. */
  public void flush() {
    CountDownLatch done = new CountDownLatch(1);
    writer.execute(done::countDown);
    try {
      if (!done.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        failure = "the disk does not answer";
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    if (file != null && !writer.isShutdown()) {
      writer.execute(this::disconnect);
      flush();
      writer.shutdown();
    }
  }

  private synchronized void attempt(Path path, Write write) {
    try {
      boolean onDisk = !path.equals(MEMORY);
      if (onDisk && !Files.exists(path)) {
        disconnect();
        damage = null;
      }
      if (damage != null) {
        disconnect();
        return;
      }
      if (onDisk
          && Files.getFileStore(
                      Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent())))
                  .getUsableSpace()
              < RESERVE_BYTES) {
        throw new IOException("the disk is nearly full");
      }
      if (onDisk && !Files.exists(path)) {
        Files.deleteIfExists(Path.of(path + "-wal"));
        Files.createFile(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-r-----")));
      }
      Sql sql = connection != null ? connection : connect(path);
      write.to(sql);
      sql.commit();
      failure = null;
    } catch (SQLException | IOException | RuntimeException e) {
      Trouble trouble = Trouble.of(e);
      damage = trouble.damage() ? trouble.cause() : null;
      failure = trouble.cause();
      disconnect();
    }
  }

  private Sql connect(Path path) throws SQLException {
    Sql sql = path.equals(MEMORY) ? Sql.inMemory() : Sql.open(path);
    connection = sql;
    boolean empty = sql.single("SELECT count(*) FROM sqlite_schema").equals("0");
    if (!empty && !sql.single("PRAGMA user_version").equals("" + VERSION)) {
      throw new IllegalStateException("it is another program's, or a later release's");
    }
    // With a write-ahead log no reader keeps the writer waiting, and a kill loses nothing.
    sql.script(
        "COMMIT; "
            + (empty ? "PRAGMA auto_vacuum = INCREMENTAL; " : "")
            + "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 100; PRAGMA journal_size_limit = 500000; BEGIN");
    if (empty) {
      try (InputStream schema =
          requireNonNull(HistoryFile.class.getResourceAsStream("schema.sql"))) {
        sql.script(
            new String(schema.readAllBytes(), StandardCharsets.UTF_8)
                + "PRAGMA user_version = "
                + VERSION);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      sql.commit();
    }
    return sql;
  }

  private synchronized void disconnect() {
    generation++;
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      failure = Trouble.of(e).cause();
    }
    connection = null;
  }
}
