package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.StateLock;
import io.fabricbeans.state.Trouble;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The file that all fabrics' history is in, with the one thread that writes it. No failure here
 * reaches whoever hands over a write: it shows in {@link #health}, and leaves a gap.
 */
public final class HistoryFile implements AutoCloseable {
  public static final String NAME = "history.db";

  /** Keeps nothing, and refuses every question. */
  public static final HistoryFile OFF =
      new HistoryFile(null, HistorySettings.DEFAULT, SteadyClock.SYSTEM);

  /** The same for a saved fabric, whose refusal does not advise a setting. */
  public static final HistoryFile OF_SAVED_FABRIC =
      new HistoryFile(null, HistorySettings.DEFAULT, SteadyClock.SYSTEM);

  /** In the place of a file: the history is in memory, and not even a kill leaves any behind. */
  public static final Path MEMORY = Path.of(":memory:");

  /** {@code schema-N.sql} makes version N of version N - 1. A released step never changes. */
  private static final int VERSION = 2;

  private static final int MOST_WAITING = 1000;
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** Left to state.db, which is on the same disk and matters more. */
  private static final long RESERVE_BYTES = 64 << 20;

  interface Write {
    /** {@code offset} takes a time of the steady clock to the file's, which is the wall clock's. */
    void to(Sql sql, Duration offset) throws SQLException;
  }

  interface Read<T> {
    T from(Sql sql) throws SQLException;
  }

  private final @Nullable Path file;
  private final HistorySettings settings;
  private final SteadyClock clock;
  private final @Nullable StateLock lock;
  private final Runs runs;
  private final AtomicInteger generation = new AtomicInteger();
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MOST_WAITING),
          DaemonThreads.named("history-writer"),
          (dropped, pool) -> {
            generation.incrementAndGet();
            failure = "the disk is too slow, and writes were dropped";
          });
  private @Nullable Sql connection;
  private volatile @Nullable String failure;
  private volatile @Nullable String damage;

  /** The offset of the last write that worked. */
  private volatile @Nullable Duration aligned;

  /** Nothing is opened until the first write or question. The clock is the monitor's. */
  public HistoryFile(@Nullable Path file, HistorySettings settings, SteadyClock clock) {
    this(file, settings, clock, null);
  }

  /** The same in a state directory, which is written only while {@code lock} can be held. */
  public HistoryFile(
      @Nullable Path file, HistorySettings settings, SteadyClock clock, @Nullable StateLock lock) {
    this.lock = lock;
    this.clock = clock;
    this.runs = new Runs(clock.instant());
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

  /**
   * What takes a time of the steady clock to the wall clock's, in the file's whole milliseconds.
   */
  Duration offset() {
    return Duration.ofMillis(clock.offset().toMillis());
  }

  long bytes() {
    return file == null || file.equals(MEMORY)
        ? 0
        : file.toFile().length() + new File(file + "-wal").length();
  }

  /** Changes when what a writer remembers of the file may no longer hold. */
  int generation() {
    return generation.get();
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
          equals(OF_SAVED_FABRIC)
              ? "this is a saved fabric: it holds no history"
              : "no history is kept: see the settings history.enabled and state-dir");
    }
    if (!offset().equals(aligned)) {
      write((sql, offset) -> {});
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
    } catch (SQLException e) {
      Trouble trouble = Trouble.of(e);
      damage = trouble.damage() && failure == null ? trouble.cause() : null;
      // No JMX client could load the cause.
      throw new IllegalStateException(
          "the history cannot be read: " + requireNonNullElse(failure, trouble.cause()));
    }
  }

  /** No second connection can reach it, so readers take turns with the writer. */
  private synchronized <T> T readInMemory(Read<T> read) throws SQLException {
    if (connection == null) {
      throw new SQLException("nothing has been written");
    }
    return read.from(connection);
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
      if (lock != null) {
        lock.hold();
      }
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
      Duration offset = offset();
      runs.align(sql, clock.instant(), offset);
      write.to(sql, offset);
      sql.commit();
      aligned = offset;
      failure = null;
    } catch (SQLException | IOException | RefusedException | RuntimeException e) {
      Trouble trouble = Trouble.of(e);
      damage = trouble.damage() ? trouble.cause() : null;
      failure = trouble.cause();
      if (path.equals(MEMORY)) {
        undo();
      } else {
        disconnect();
      }
    }
  }

  /** Takes back a failed write where closing would lose all the others too. */
  private void undo() {
    generation.incrementAndGet();
    try {
      if (connection != null) {
        connection.rollback();
      }
    } catch (SQLException e) {
      disconnect();
    }
  }

  /** The version of a history, which is 0 for an empty file. Throws if it is none that we read. */
  public static int version(Sql sql) throws SQLException {
    if (sql.single("SELECT count(*) FROM sqlite_schema").equals("0")) {
      return 0;
    }
    int version = sql.version();
    boolean ours =
        sql.single("SELECT count(*) FROM sqlite_schema WHERE name IN ('watched', 'block')")
            .equals("2");
    if (!ours || version < 1 || version > VERSION) {
      throw new SQLDataException("it is another program's, or a later release's");
    }
    return version;
  }

  private Sql connect(Path path) throws SQLException, IOException {
    Sql sql = path.equals(MEMORY) ? Sql.inMemory() : Sql.open(path);
    connection = sql;
    boolean empty = version(sql) == 0;
    // With a write-ahead log no reader keeps the writer waiting, and a kill loses nothing.
    sql.script(
        "COMMIT; "
            + (empty ? "PRAGMA auto_vacuum = INCREMENTAL; " : "")
            + "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint ="
            + " 100; PRAGMA journal_size_limit = 500000; BEGIN");
    sql.upgrade(HistoryFile.class, VERSION);
    return sql;
  }

  private synchronized void disconnect() {
    generation.incrementAndGet();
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
