package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.RefusedException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The database's file: the lock on it, its version, and whether it is still the one we opened. */
final class DatabaseFile implements AutoCloseable {
  static final String NAME = "state.db";

  private final Path path;
  private final FileChannel lock;
  private final @Nullable Object identity;
  private boolean upToDate;

  /** Takes the lock, and makes an empty file if there is none. */
  DatabaseFile(Path path) throws IOException, RefusedException {
    this.path = path;
    Path folder = requireNonNull(path.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    // A lock of our own, since one on the database would keep out sqlite3 and backups.
    lock =
        FileChannel.open(
            folder.resolve("state.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (!tryLock()) {
        throw new RefusedException(
            path + " is in use by another fabricbeans; stop that, or set another state-dir");
      }
      if (Files.notExists(path)) {
        Files.createFile(path);
      }
      identity = identity();
    } catch (IOException | RefusedException e) {
      lock.close();
      throw e;
    }
  }

  /** Whether making a database here would destroy nothing. */
  static boolean vacant(Path path) {
    return Files.notExists(path) || (Files.isRegularFile(path) && path.toFile().length() == 0);
  }

  /**
   * Checks the database, and connects to it or, if it is old or empty, to an upgraded copy in
   * memory. So a damaged one is left as it is, and one on a full disk is still read.
   */
  Sql connectToRead() throws SQLException, IOException, RefusedException {
    try (Sql sql = Sql.open(path)) {
      upToDate = check(sql) == Schema.VERSION;
    }
    return upToDate ? Sql.open(path) : upgraded(Sql.copyInMemory(path));
  }

  /**
   * Upgrades the file first, if that is still to do. A connection lasts for one write, so none
   * outlives a failure in a doubtful state.
   */
  Sql connect() throws SQLException, IOException {
    Sql sql = upToDate ? Sql.open(path) : upgraded(Sql.open(path));
    upToDate = true;
    return sql;
  }

  boolean upToDate() {
    return upToDate;
  }

  /** False once somebody has removed or replaced the file. */
  boolean inPlace() throws IOException {
    try {
      return Objects.equals(identity(), identity);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  /** Returns the version, which is 0 for an empty file. */
  private int check(Sql sql) throws SQLException, IOException, RefusedException {
    int application = Integer.parseInt(sql.single("PRAGMA application_id"));
    int version = Schema.version(sql);
    // Asked only now, since reading has undone a first write that a crash cut short.
    if (Files.size(path) > 0 && (application != Schema.APPLICATION_ID || version < 1)) {
      throw new IllegalStateException("it is not a database of fabricbeans");
    }
    if (version > Schema.VERSION) {
      throw new RefusedException(
          "%s is from a newer fabricbeans (schema version %d, this one reads %d); upgrade, or set another state-dir"
              .formatted(path, version, Schema.VERSION));
    }
    String verdict = sql.single("PRAGMA quick_check(1)");
    if (!verdict.equals("ok")) {
      throw new IllegalStateException(verdict);
    }
    return version;
  }

  private static Sql upgraded(Sql sql) throws SQLException, IOException {
    try {
      Schema.upgrade(sql);
      return sql;
    } catch (SQLException | IOException | RuntimeException e) {
      sql.close();
      throw e;
    }
  }

  private @Nullable Object identity() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }
}
