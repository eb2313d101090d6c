package io.fabricbeans.state.backup;

import io.fabricbeans.access.UsersFile;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.state.DatabaseFile;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.Trouble;
import io.fabricbeans.state.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;

/** The files that make up the state, and how to tell that a daemon could use one. */
enum StateFile {
  STATE(DatabaseFile.NAME),
  HISTORY(HistoryFile.NAME),
  USERS("users");

  private static final long MOST_BYTES_OF_USERS = 16 << 20;

  private final String fileName;

  StateFile(String fileName) {
    this.fileName = fileName;
  }

  String fileName() {
    return fileName;
  }

  Path in(Path folder) {
    return folder.resolve(fileName);
  }

  /** With the files that SQLite keeps beside it, which belong to no other database. */
  Stream<Path> withJournalsIn(Path folder) {
    return Stream.of("", "-journal", "-wal", "-shm").map(end -> folder.resolve(fileName + end));
  }

  /** Checks the copy in a folder that no daemon uses, or says what is wrong with it. */
  void verify(Path folder) throws IOException, RefusedException {
    try {
      if (this == USERS) {
        verifyUsers(folder);
      } else {
        verifyDatabase(in(folder));
      }
    } catch (SQLException e) {
      throw unusable(Trouble.of(e).cause());
    } catch (IllegalArgumentException | RefusedException e) {
      throw unusable(
          String.valueOf(e.getMessage()).replace(in(folder).toAbsolutePath().toString(), fileName));
    }
  }

  RefusedException unusable(String why) {
    return new RefusedException(fileName + " cannot be used: " + why);
  }

  private void verifyUsers(Path folder) throws IOException, RefusedException {
    if (Files.size(in(folder)) > MOST_BYTES_OF_USERS) {
      throw new RefusedException("it is larger than 16 MiB");
    }
    new UsersFile(folder).read();
  }

  private void verifyDatabase(Path file) throws SQLException, IOException, RefusedException {
    try (Sql sql = Sql.open(file)) {
      // We make none of these, and they would run inside the daemon.
      String programs =
          sql.single(
              "SELECT count(*) FROM sqlite_schema WHERE type NOT IN ('table', 'index') OR rootpage"
                  + " = 0");
      if (!programs.equals("0")) {
        throw new RefusedException("it has triggers, views or virtual tables");
      }
      if (this == HISTORY) {
        HistoryFile.version(sql);
        if (!sql.single("PRAGMA quick_check(1)").equals("ok")) {
          throw new RefusedException("its pages are malformed");
        }
      } else if (Files.size(file) == 0) {
        throw new RefusedException("it is empty");
      }
    }
    if (this == STATE) {
      DatabaseFile.verify(file);
    }
  }
}
