package io.fabricbeans.state.backup;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.RefusedException;
import io.fabricbeans.state.DatabaseFile;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.StateLock;
import io.fabricbeans.state.Trouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** Copies a state directory as it is at one moment, whether or not a daemon is writing it. */
public final class Backup {

  private Backup() {}

  /** Replaces {@code file} only if it is a backup, and only by one that could be restored. */
  public static BackupManifest take(Path directory, Path file, String release)
      throws IOException, RefusedException {
    Path target = targetOf(file);
    if (Files.notExists(StateFile.STATE.in(directory))) {
      throw new RefusedException(
          "there is no state in " + directory + "; is that the daemon's state-dir?");
    }
    // The history's write-ahead log can be shared only by programs of one host.
    try (StateLock lock = new StateLock(directory)) {
      lock.refuseIfInUseElsewhere();
    } catch (RefusedException e) {
      throw new RefusedException(
          "a daemon on another host has " + directory + ": take the backup there");
    }
    DatabaseFile.refuseIfHalfRestored(directory);
    try (WorkFolder work = new WorkFolder(requireNonNull(target.getParent()))) {
      Instant date = Instant.now().truncatedTo(ChronoUnit.SECONDS);
      List<StateFile> files =
          Stream.of(StateFile.values()).filter(each -> Files.exists(each.in(directory))).toList();
      copy(files, directory, work.path());
      for (StateFile each : files) {
        each.verify(work.path());
      }
      BackupManifest manifest =
          new BackupManifest(
              release,
              date,
              StateLock.thisHost(),
              files.stream().map(StateFile::fileName).toList());
      Path packed = work.path().resolve("backup");
      BackupArchive.write(manifest, work.path(), packed);
      WorkFolder.finish(packed);
      Files.move(packed, target, StandardCopyOption.ATOMIC_MOVE);
      WorkFolder.sync(requireNonNull(target.getParent()));
      return manifest;
    }
  }

  private static Path targetOf(Path file) throws IOException, RefusedException {
    if (Files.notExists(file)) {
      Path folder = requireNonNull(file.toAbsolutePath().getParent());
      return folder.toRealPath().resolve(requireNonNull(file.getFileName()));
    }
    // An empty file is what mktemp leaves.
    if (!Files.isRegularFile(file) || Files.size(file) > 0) {
      try (BackupArchive earlier = new BackupArchive(file)) {
        earlier.manifest();
      } catch (RefusedException e) {
        throw new RefusedException(file + " is in the way: " + e.getMessage());
      }
    }
    return file.toRealPath();
  }

  /** Each file is pinned to this moment before the first is copied. */
  private static void copy(List<StateFile> files, Path from, Path to)
      throws IOException, RefusedException {
    boolean withHistory = files.contains(StateFile.HISTORY);
    StateFile inHand = StateFile.HISTORY;
    try (Sql history = withHistory ? pinned(StateFile.HISTORY.in(from)) : null) {
      inHand = StateFile.STATE;
      // The daemon cannot write this one meanwhile, so it goes first.
      try (Sql state = pinned(StateFile.STATE.in(from))) {
        state.copyTo(StateFile.STATE.in(to));
      }
      if (files.contains(StateFile.USERS)) {
        Files.copy(StateFile.USERS.in(from), StateFile.USERS.in(to));
      }
      inHand = StateFile.HISTORY;
      if (history != null) {
        history.copyTo(StateFile.HISTORY.in(to));
      }
    } catch (SQLException e) {
      throw new RefusedException("cannot copy " + inHand.in(from) + ": " + Trouble.of(e).cause());
    }
  }

  private static Sql pinned(Path database) throws SQLException {
    Sql sql = Sql.open(database);
    try {
      sql.single("PRAGMA busy_timeout = 60000");
      sql.single("SELECT count(*) FROM sqlite_schema");
      return sql;
    } catch (SQLException e) {
      sql.close();
      throw e;
    }
  }
}
