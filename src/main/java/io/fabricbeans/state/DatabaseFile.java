package io.fabricbeans.state;

import io.fabricbeans.model.RefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The database's file: its version, and whether it is still the one we opened. */
public final class DatabaseFile {
  public static final String NAME = "state.db";

  /** A folder of this name is in the state directory while a restore exchanges the files. */
  public static final String RESTORING = "restoring";

  private final Path path;

  private final @Nullable Object identity;
  private boolean upToDate;

  /** Makes an empty file if there is none. */
  DatabaseFile(Path path) throws IOException {
    this.path = path;
    if (Files.notExists(path)) {
      Files.createFile(path);
    }
    identity = identity();
  }

  /** Refuses a state directory on which no daemon would start, and makes nothing in it. */
  public static void refuseIfUnusable(Path folder) throws RefusedException {
    refuseIfHalfRestored(folder);
    Path path = folder.toAbsolutePath().resolve(NAME);
    try (Sql sql = Sql.open(path)) {
      new DatabaseFile(path).version(sql);
    } catch (SQLException | IOException | IllegalStateException absentOrDamaged) {
      // A daemon starts all the same.
    }
  }

  public static void refuseIfHalfRestored(Path folder) throws RefusedException {
    if (Files.exists(folder.resolve(RESTORING))) {
      throw new RefusedException(
          "a restore into " + folder + " was cut short; run 'fabricbeans restore' again");
    }
  }

  /** Throws unless a daemon could read all of this file. Nothing else may be using it. */
  public static void verify(Path file) throws SQLException, IOException, RefusedException {
    new Database(file).read();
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
      int version = version(sql);
      String verdict = sql.single("PRAGMA quick_check(1)");
      if (!verdict.equals("ok")) {
        throw new IllegalStateException(verdict);
      }
      upToDate = version == Schema.VERSION;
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

  /** Returns the version, which is 0 for an empty file. */
  private int version(Sql sql) throws SQLException, IOException, RefusedException {
    int application = Integer.parseInt(sql.single("PRAGMA application_id"));
    int version = sql.version();
    // Asked only now, since reading has undone a first write that a crash cut short.
    if (Files.size(path) > 0 && (application != Schema.APPLICATION_ID || version < 1)) {
      throw new IllegalStateException("it is not a database of fabricbeans");
    }
    if (version > Schema.VERSION) {
      throw new RefusedException(
          "%s is from a newer fabricbeans (schema version %d, this one reads %d); upgrade, or set another state-dir"
              .formatted(path, version, Schema.VERSION));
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
}
