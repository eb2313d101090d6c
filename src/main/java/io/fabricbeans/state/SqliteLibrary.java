package io.fabricbeans.state;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite and leaves no file behind. The driver by itself deletes the library that it unpacks
 * only at an orderly exit, so every kill would leave a megabyte in the temporary directory.
 */
final class SqliteLibrary {
  private static final String FOLDER = "org.sqlite.tmpdir";

  private static boolean loaded;

  private SqliteLibrary() {}

  static synchronized void load() throws SQLException {
    if (loaded) {
      return;
    }
    String given = System.getProperty(FOLDER);
    try {
      Path parent = Path.of(given == null ? System.getProperty("java.io.tmpdir") : given);
      Path folder = Files.createTempDirectory(parent, "fabricbeans-sqlite");
      System.setProperty(FOLDER, folder.toString());
      try {
        loaded = SQLiteJDBCLoader.initialize();
      } finally {
        delete(folder.toFile());
      }
    } catch (Exception e) {
      throw new SQLException("cannot load SQLite", e);
    } finally {
      if (given == null) {
        System.clearProperty(FOLDER);
      } else {
        System.setProperty(FOLDER, given);
      }
    }
  }

  /** A library that is mapped needs no name. Where it cannot go, as on NFS, no harm is done. */
  private static void delete(File folder) {
    File[] files = folder.listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    folder.delete();
  }
}
