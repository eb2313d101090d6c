package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.access.Logins;
import io.fabricbeans.access.Session;
import io.fabricbeans.access.UsersFile;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens the state directory that release 0.1.0 left after watching ibsim: errors and a reset, a
 * host that rebooted and one that stayed off, a pulled cable, a silence and a disabled port.
 */
@Tag("slow")
class UpgradeTest {
  private static final Guid LEAF = new Guid(0xb8599f0300a00000L);

  @TempDir Path folder;
  private Path file;

  /** The process that is killed. */
  public static void main(String[] arguments) throws Exception {
    new SqliteStore(Path.of(arguments[0])).close();
  }

  @BeforeEach
  void copyTheReleasesFiles() throws IOException {
    for (String name : List.of("state.db", "users")) {
      try (InputStream in = getClass().getResourceAsStream("release-0.1.0/" + name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
    file = folder.resolve("state.db");
  }

  @Test
  void keepsEveryRowAndReadsThem() throws Exception {
    Map<String, List<String>> before = everyRow();

    try (SqliteStore store = new SqliteStore(folder)) {
      assertThat(store.health().working()).as(store.health().detail()).isTrue();
      assertThat(query("PRAGMA user_version")).containsExactly("" + Schema.VERSION);
      assertIsWhatTheReleaseKnew(store);
    }

    assertRowsAre(before);
    try (SqliteStore store = new SqliteStore(folder)) {
      assertIsWhatTheReleaseKnew(store);
    }
  }

  @Test
  void itsUsersLogIn() throws Exception {
    Logins logins = new Logins(new UsersFile(folder), List.of(), false, Duration.ZERO, false);

    logins.logIn("olga", "night shift 42", "HTTP", "a").get().requireOperator("sweep");
    Session reader = logins.logIn("remy", "only looking 7", "HTTP", "b").get();
    assertThatThrownBy(() -> reader.requireOperator("sweep")).isInstanceOf(SecurityException.class);
  }

  @Test
  void readsItWhileItCannotBeUpgraded() throws Exception {
    try (Connection other = connect();
        Statement writer = other.createStatement()) {
      writer.executeUpdate("BEGIN IMMEDIATE");
      try (SqliteStore store = new SqliteStore(folder)) {
        assertThat(store.health().detail()).contains("cannot write", "locked");
        assertIsWhatTheReleaseKnew(store);

        writer.executeUpdate("ROLLBACK");
        assertThat(store.flush()).isTrue();
        assertThat(query("PRAGMA user_version")).containsExactly("" + Schema.VERSION);
      }
    }
  }

  @Test
  void doesNotUpgradeADamagedOne() throws Exception {
    update("UPDATE node SET kind = 'Toaster'");
    byte[] damaged = Files.readAllBytes(file);

    try (SqliteStore store = new SqliteStore(folder)) {
      assertThat(store.health().detail()).contains("is damaged");
    }

    assertThat(file).hasBinaryContent(damaged);
  }

  @Test
  void aKillInTheMiddleLosesNothing() throws Exception {
    // More than SQLite caches, so that it changes the file long before the commit.
    update(
        """
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 8000)
        INSERT INTO event
        SELECT 'other', i, at, type, hex(zeroblob(400)), guid, port, who FROM n, event
        WHERE sequence = 1
        """);
    // Holds the step up at its last row, but only while the file is in the folder "killed".
    update(
        """
        CREATE TRIGGER slow AFTER UPDATE ON event WHEN new.sequence = 8000
          AND (SELECT file FROM pragma_database_list WHERE name = 'main') LIKE '%/killed/%'
        BEGIN SELECT count(*) FROM event a, event b, event c WHERE a.at <> b.at || c.at; END
        """);
    Map<String, List<String>> before = everyRow();
    FileTime untouched = FileTime.fromMillis(0);
    Files.setLastModifiedTime(file, untouched);
    Path killed = Files.createDirectory(folder.resolve("killed"));
    Path moved = Files.move(file, killed.resolve("state.db"));

    Process upgrade =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                UpgradeTest.class.getName(),
                killed.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output").toFile())
            .start();
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !upgrade.isAlive() || !Files.getLastModifiedTime(moved).equals(untouched));
    } finally {
      upgrade.destroyForcibly().waitFor();
    }
    Path journal = killed.resolve("state.db-journal");
    assertThat(journal).as(Files.readString(folder.resolve("output"))).exists();
    Files.move(moved, file);
    Files.move(journal, folder.resolve("state.db-journal"));

    try (SqliteStore store = new SqliteStore(folder)) {
      assertThat(store.health().working()).as(store.health().detail()).isTrue();
      assertIsWhatTheReleaseKnew(store);
    }
    assertRowsAre(before);
  }

  private static void assertIsWhatTheReleaseKnew(SqliteStore store) {
    assertThat(store.bindings()).isEqualTo(Map.of("0x0c42a10300000011", "fabric0"));
    StoredFabric state = store.load("fabric0").orElseThrow();
    assertThat(state.baseline().nodes()).hasSize(28);
    assertThat(state.baseline().cables()).hasSize(46);
    assertThat(state.counters().all()).hasSize(92);
    assertThat(state.counters().total(new PortId(LEAF, 21), Counter.SYMBOL_ERRORS)).isEqualTo(57);
    assertThat(state.counters().total(new PortId(LEAF, 22), Counter.SYMBOL_ERRORS)).isZero();
    assertThat(state.history().dropCount(new PortId(LEAF, 25))).isEqualTo(1);
    assertThat(state.history().drops().values())
        .flatExtracting(drops -> drops.stream().map(drop -> drop.at().toString()).toList())
        .containsExactlyInAnyOrder(
            "2026-12-25T18:28:09.711426216Z",
            "2026-12-25T18:28:14.739920384Z",
            "2026-12-25T18:28:17.238701680Z");
    assertThat(state.interventions().silences().get(0).reason()).isEqualTo("new adapter");
    assertThat(state.interventions().disabled().get(0).port()).isEqualTo(new PortId(LEAF, 30));
    assertThat(state.traps().get(PortId.ofNode(LEAF)).count()).isEqualTo(1);
    assertThat(state.managers().master()).isEqualTo(new Guid(0x0c42a10300000005L));
    assertThat(state.savedAt()).isNull();
    List<FabricEvent> events = store.events("fabric0");
    assertThat(events).hasSize(21);
    // Three audit records, and four events about cables, each named by a switch's port.
    assertThat(events.stream().filter(event -> !event.routine()).map(FabricEvent::sequence))
        .containsExactly(2L, 5L, 10L, 13L, 17L, 18L, 20L);
  }

  /** The rows of each table, by the query that gives its columns. Drops move to another table. */
  private Map<String, List<String>> everyRow() throws SQLException {
    Map<String, List<String>> rows = new LinkedHashMap<>();
    for (String table : query("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
      List<String> columns =
          query(
              "SELECT 'quote(' || name || ')' FROM pragma_table_info('"
                  + table
                  + "') WHERE name NOT IN ('drops', 'flapping_since')");
      String select = "SELECT " + String.join(" || ", columns) + " FROM " + table + " ORDER BY 1";
      rows.put(select, query(select));
      assertThat(rows.get(select)).as(table).isNotEmpty();
    }
    return rows;
  }

  private void assertRowsAre(Map<String, List<String>> expected) throws SQLException {
    for (String select : expected.keySet()) {
      assertThat(query(select)).isEqualTo(expected.get(select));
    }
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
  }

  private void update(String script) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private List<String> query(String select) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(select)) {
      List<String> values = new ArrayList<>();
      while (results.next()) {
        values.add(results.getString(1));
      }
      return values;
    }
  }
}
