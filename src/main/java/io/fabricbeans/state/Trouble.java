package io.fabricbeans.state;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Objects;
import org.sqlite.SQLiteErrorCode;

/**
 * Why storage failed, in words.
 *
 * @param damage whether the file's content is at fault, so that writing more could make it worse
 */
public record Trouble(boolean damage, String cause) {
  private static final Logger LOG = System.getLogger(Trouble.class.getName());

  /** Only SQLite's own verdict, or content that could not be decoded, is damage. */
  public static Trouble of(Throwable failure) {
    if (failure instanceof SQLDataException) {
      return new Trouble(true, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof RuntimeException) {
      LOG.log(Level.ERROR, "a write to storage failed", failure);
      return new Trouble(false, "internal error, see the daemon's log: " + failure);
    }
    if (failure instanceof SQLException sql) {
      return of(sql);
    }
    if (failure instanceof AccessDeniedException) {
      return new Trouble(false, "permission denied for " + failure.getMessage());
    }
    if (failure instanceof FileAlreadyExistsException) {
      return new Trouble(false, "the file " + failure.getMessage() + " is in the way");
    }
    return new Trouble(
        false,
        Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
  }

  /**
   * For the first reading of a file, in which a table or column that is not there is damage too.
   */
  static SQLException ofContent(SQLException failure) {
    boolean missing = failure.getErrorCode() == SQLiteErrorCode.SQLITE_ERROR.code;
    return missing ? new SQLDataException(failure.getMessage(), failure) : failure;
  }

  private static Trouble of(SQLException failure) {
    // Only loading the driver's library fails with a cause, and its own message hides that.
    if (failure.getCause() != null) {
      return new Trouble(
          false, "SQLite cannot be loaded from java.io.tmpdir, which may be full or noexec");
    }
    return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xff)) {
      case SQLITE_FULL -> new Trouble(false, "the disk is full");
      case SQLITE_IOERR -> new Trouble(false, "the disk is failing, full or over its quota");
      case SQLITE_BUSY -> new Trouble(false, "another program has locked it");
      case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM ->
          new Trouble(false, "the daemon's user has no access to it or to its folder");
      case SQLITE_NOTADB -> new Trouble(true, "it is not an SQLite database");
      case SQLITE_CORRUPT -> new Trouble(true, "its pages are malformed");

      default -> new Trouble(false, String.valueOf(failure.getMessage()));
    };
  }
}
