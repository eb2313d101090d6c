package io.fabricbeans.state.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.access.PasswordHash;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.history.HistorySettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackupTest {

  private static final String LOGIN = "otto:operator:" + PasswordHash.ofRandomSecret("x") + "\n";

  @TempDir static Path shared;
  private static Path backup;

  @TempDir Path folder;
  private Path state;

  /** Taken while the monitor runs, with a silence and a cable that is down. */
  @BeforeAll
  static void takeOne() throws Exception {
    Path live = shared.resolve("live");
    backup = shared.resolve("backup");
    try (SqliteStore store = new SqliteStore(live);
        Watch watch =
            new Watch()
                .withStore(store)
                .withHistory(live.resolve("history.db"), HistorySettings.DEFAULT)
                .start()) {
      Files.writeString(live.resolve("users"), LOGIN);
      watch.sim.port(Watch.TREE.uplink(2, 1)).unlink();
      watch.sweep();
      watch.call("silence", "node0009", "1h", "new fans");
      watch.fabric().history().extent();
      Backup.take(live, backup, "test");
      assertThat(store.flush()).isTrue();
    }
  }

  @BeforeEach
  void makeFormerState() throws IOException {
    state = Files.createDirectory(folder.resolve("state"));
    Files.writeString(state.resolve("state.db"), "former");
    Files.writeString(state.resolve("history.db-wal"), "former log");
  }

  @Test
  void allComesBackPrivateAndWhatWasThereIsKept() throws Exception {
    Restore done = Restore.of(backup, state);

    assertThat(done.replaced().resolve("state.db")).hasContent("former");
    assertThat(done.replaced().resolve("history.db-wal")).hasContent("former log");
    assertThat(state.resolve("history.db-wal")).doesNotExist();
    assertThat(state.resolve("users")).hasContent(LOGIN);
    for (Path each :
        List.of(
            backup,
            state.resolve("state.db"),
            state.resolve("history.db"),
            state.resolve("users"))) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
          .isEqualTo("rw-------");
    }
    try (SqliteStore store = new SqliteStore(state);
        Sql history = Sql.open(state.resolve("history.db"))) {
      assertThat(store.load("fabric0").orElseThrow().interventions().silences())
          .extracting(Silence::reason)
          .containsExactly("new fans");
      assertThat(history.single("SELECT count(*) FROM finding")).isNotEqualTo("0");
    }
    assertThat(shared.toFile().list()).containsOnly("live", "backup");
  }

  @Test
  void nothingIsRestoredUnderADaemon() throws Exception {
    try (SqliteStore unused = new SqliteStore(state)) {
      assertRefused(backup, "in use by another fabricbeans");
    }
  }

  @Test
  void aCutOrGarbledFileChangesNothing() throws Exception {
    byte[] whole = Files.readAllBytes(backup);
    for (int length : new int[] {0, 10, whole.length / 2, whole.length - 1}) {
      assertRefused(Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length)), "cut short");
    }
    // A flip in the packed data may unpack to the same bytes. In the directory at the end of a ZIP,
    // an entry's checksum stands 30 bytes before its name.
    whole[new String(whole, StandardCharsets.ISO_8859_1).lastIndexOf("state.db") - 30] ^= 1;
    assertRefused(Files.write(folder.resolve("garbled"), whole), "is damaged in it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fabricbeans-backup | version=2                                    | newer fabricbeans
          fabricbeans-backup | files=state.db,../outside                    | other files
          fabricbeans-backup | files=users                                  | other files
          users              | root:admin:x                                 | users:2: the role
          state.db           | PRAGMA user_version = 99                     | newer fabricbeans
          state.db           | DROP TABLE silence                           | state.db cannot be used
          state.db           | CREATE VIEW v AS SELECT 1                    | triggers, views
          history.db         | PRAGMA user_version = 99                     | a later release's
          """)
  void aFileThatNoDaemonWroteChangesNothing(String entry, String change, String complaint)
      throws Exception {
    Path altered = Files.copy(backup, folder.resolve("altered.zip"));
    try (FileSystem zip = FileSystems.newFileSystem(altered)) {
      Path copy = Files.copy(zip.getPath(entry), folder.resolve(entry));
      if (entry.endsWith(".db")) {
        try (Sql sql = Sql.open(copy)) {
          sql.script(change);
          sql.commit();
        }
      } else {
        Files.writeString(copy, change + "\n", StandardOpenOption.APPEND);
      }
      Files.copy(copy, zip.getPath(entry), StandardCopyOption.REPLACE_EXISTING);
    }

    assertRefused(altered, complaint);
  }

  @Test
  void aRestoreThatWasCutShortKeepsTheDaemonOutUntilItIsRepeated() throws Exception {
    Files.createDirectory(state.resolve("restoring"));
    assertThatThrownBy(() -> new SqliteStore(state)).hasMessageContaining("cut short");

    Restore.of(backup, state);

    try (SqliteStore store = new SqliteStore(state)) {
      assertThat(store.load("fabric0")).isPresent();
    }
  }

  @Test
  void aBackupReplacesOnlyABackupAndNeverByADamagedState() throws Exception {
    Path earlier = Files.copy(backup, folder.resolve("earlier"));
    Path live = shared.resolve("live");

    assertThatThrownBy(() -> Backup.take(state, earlier, "test"))
        .hasMessageContaining("not an SQLite database");
    assertThat(earlier).hasSameBinaryContentAs(backup);
    assertThatThrownBy(() -> Backup.take(live, state.resolve("state.db"), "test"))
        .hasMessageContaining("is in the way");
    Backup.take(live, earlier, "later");
    assertThat(Restore.of(earlier, state).backup().release()).isEqualTo("later");
  }

  private void assertRefused(Path file, String complaint) {
    assertThatThrownBy(() -> Restore.of(file, state))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(complaint);
    assertThat(state.resolve("state.db")).hasContent("former");
    assertThat(state.toFile().list())
        .isSubsetOf("state.db", "history.db-wal", "state.lock", "state.owner");
  }
}
