package io.fabricbeans.state;

import static io.fabricbeans.state.States.LEAF;
import static io.fabricbeans.state.States.LEAF_PORT;
import static io.fabricbeans.state.States.assertAlike;
import static io.fabricbeans.state.States.event;
import static io.fabricbeans.state.States.example;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.TrapTotals;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SqliteStoreTest {
  @TempDir Path temporary;
  private Path folder;
  private Path file;
  private SqliteStore store;

  @BeforeEach
  void open() throws Exception {
    folder = temporary.resolve("state? 100%#");
    file = folder.resolve("state.db");
    store = new SqliteStore(folder);
  }

  @AfterEach
  void close() {
    store.close();
  }

  private void restart() throws RefusedException {
    store.close();
    store = new SqliteStore(folder);
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
  }

  private void run(String script) throws SQLException {
    try (var connection = connect();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private long number(String query) throws SQLException {
    return Long.parseLong(text(query));
  }

  private String text(String query) throws SQLException {
    try (var connection = connect();
        Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(query)) {
      return results.getString(1);
    }
  }

  @Test
  void keepsEverythingOverARestart() throws Exception {
    store.bind("0x01", "fabric0");
    store.save("fabric0", example());
    store.save("empty", StoredFabric.empty(States.NOON));
    store.append("fabric0", event(1, null));
    store.append("fabric0", event(2, "op"));
    store.append(
        "fabric0", new FabricEvent(3, States.NOON, "t", "m", null, null, null, false, Set.of()));
    List<FabricEvent> events = store.events("fabric0");
    restart();

    assertThat(store.health().working()).isTrue();
    assertThat(store.bindings()).isEqualTo(Map.of("0x01", "fabric0"));
    assertAlike(store.load("fabric0").orElseThrow(), example());
    assertAlike(store.load("empty").orElseThrow(), StoredFabric.empty(States.NOON));
    assertThat(store.load("other")).isEmpty();
    assertThat(store.events("fabric0")).hasSize(3).isEqualTo(events);
    assertThat(store.events("empty")).isEmpty();
  }

  @Test
  void readsAndExtendsTheFirstReleasesDatabase() throws Exception {
    store.close();
    Files.delete(file);
    try (InputStream dump = getClass().getResourceAsStream("version-1.sql")) {
      run(new String(dump.readAllBytes(), StandardCharsets.UTF_8));
    }
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), example());
    assertThat(store.events("fabric0")).containsExactly(event(1, null), event(2, "op"));

    // The file lists its counters in another order than ours.
    StoredFabric more =
        States.with(
            example().counters().with(Map.of(States.HOST_PORT, States.reading(5))),
            Interventions.NONE);
    store.save("fabric0", more);
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), more);
  }

  @Test
  void followsAMovedCableAndForgetsWhatIsGone() throws Exception {
    store.save("fabric0", example());
    restart();
    Cable moved = new Cable(new Link(new PortId(LEAF, 8), States.HOST_PORT), null, null);
    StoredFabric next =
        new StoredFabric(
            Baseline.of(List.of(example().baseline().nodes().get(LEAF)), List.of(moved)),
            States.ports(2, 1),
            LinkHistory.EMPTY,
            Managers.none(States.NOON),
            Interventions.NONE,
            Map.of(new PortId(LEAF, 0), new TrapTotals(1, 0)),
            List.of(),
            OpenFindings.NONE,
            null,
            Duration.ZERO,
            PhysicalTable.EMPTY);
    store.save("fabric0", next);
    restart();

    assertAlike(store.load("fabric0").orElseThrow(), next);
  }

  @Test
  void writesOnlyThePortsThatChanged() throws Exception {
    store.save("fabric0", States.with(States.ports(40, 1), Interventions.NONE));
    restart();
    run(
        """
        CREATE TABLE seen (port);
        CREATE TRIGGER spy AFTER INSERT ON port_counters BEGIN INSERT INTO seen VALUES (new.port); END
        """);

    CounterTable next = States.ports(40, 1).with(Map.of(LEAF_PORT, States.reading(2)));
    store.save("fabric0", States.with(next, Interventions.NONE));
    assertThat(store.flush()).isTrue();

    assertThat(number("SELECT sum(port) FROM seen")).isEqualTo(LEAF_PORT.number());
  }

  @Test
  void writesOrdersAtOnceButALargeFabricsCountersOnlyNowAndThen() throws Exception {
    store.save("fabric0", States.with(States.ports(60_000, 1), Interventions.NONE));
    assertThat(store.flush()).isTrue();

    CounterTable next =
        store.load("fabric0").orElseThrow().counters().with(Map.of(LEAF_PORT, States.reading(2)));
    store.save("fabric0", States.with(next, example().interventions()));
    await().ignoreExceptions().until(() -> number("SELECT count(*) FROM silence") == 2);
    assertThat(number("SELECT max(read_at) FROM port_counters")).isEqualTo(1);

    assertThat(store.flush()).isTrue();
    assertThat(number("SELECT max(read_at) FROM port_counters")).isEqualTo(2);
  }

  @Test
  void aCommandWaitsForErrorsAndResetsAndTheTrafficFollows() throws Exception {
    CounterTable first = States.ports(20_000, 1);
    store.save("fabric0", States.with(first, Interventions.NONE));
    assertThat(store.flush()).isTrue();
    Map<PortId, CounterSample> samples = new HashMap<>();
    for (PortId port : first.all().keySet()) {
      long errors = port.number() == 19_000 ? 2 : 1;
      samples.put(port, new CounterSample(States.LAYOUT, new long[] {errors, 50}, 2));
    }
    CounterTable next =
        first.next(samples, 0).with(Map.of(new PortId(LEAF, 18_000), States.reading(2)));
    // The last port cannot be written, so a commit that waited for its traffic would fail.
    run(
        """
        CREATE TRIGGER obstacle BEFORE INSERT ON port_counters WHEN new.port = 20000 BEGIN
          SELECT raise(ABORT, 'not yet');
        END
        """);

    store.save("fabric0", States.with(next, Interventions.NONE));
    assertThat(store.commit()).isTrue();

    await().until(() -> store.health().detail().contains("not yet"));
    assertThat(number("SELECT sum(port) FROM port_counters WHERE read_at = 2 AND port > 15000"))
        .isEqualTo(18_000 + 19_000);
    run("DROP TRIGGER obstacle");
    assertThat(store.commit()).isTrue();
    await().ignoreExceptions().until(() -> number("SELECT min(read_at) FROM port_counters") == 2);
  }

  @Test
  void keepsWhatIsAlarming() throws Exception {
    store.save("fabric0", States.alarming(Duration.ZERO));
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), States.alarming(Duration.ZERO));

    store.save("fabric0", example());
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), example());
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 1})
  void movesEveryStoredTimeWhenTheWallClockIsSet(int hours) throws Exception {
    StoredFabric before = States.alarming(Duration.ofMinutes(5));
    store.save("fabric0", before);
    assertThat(store.flush()).isTrue();

    StoredFabric after = States.withOffset(before, Duration.ofHours(hours));
    store.save("fabric0", after);
    long savedAt = States.NOON.plus(after.clockOffset()).getEpochSecond();
    await()
        .ignoreExceptions()
        .until(() -> number("SELECT unixepoch(saved_at) FROM fabric") == savedAt);
    assertThat(number("SELECT read_at / 1000 FROM port_counters WHERE port = 1"))
        .isEqualTo(savedAt);
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), after.onWallClock());
  }

  @Test
  void movesEveryStoredTimeWhenTheWallClockWasSetBackDuringAStop() throws Exception {
    store.save("fabric0", States.alarming(Duration.ZERO));
    restart();
    StoredFabric resumed =
        store
            .load("fabric0")
            .orElseThrow()
            .resumedAt(States.NOON.minusSeconds(3600), Duration.ZERO);
    store.save("fabric0", States.withOffset(resumed, Duration.ZERO));
    restart();

    assertAlike(store.load("fabric0").orElseThrow(), resumed);
  }

  @Test
  void forgetsAllOfAFabricButItsEvents() throws Exception {
    for (String fabric : List.of("gone", "stays")) {
      store.bind("way to " + fabric, fabric);
      store.save(fabric, States.alarming(Duration.ZERO));
      store.append(fabric, event(1, null));
      store.append(fabric, event(2, "op"));
    }
    restart();
    store.forget("gone");
    restart();

    assertThat(store.bindings()).isEqualTo(Map.of("way to stays", "stays"));
    assertThat(store.load("gone")).isEmpty();
    assertAlike(store.load("stays").orElseThrow(), States.alarming(Duration.ZERO));
    assertThat(store.events("gone")).containsExactly(event(1, null), event(2, "op"));
    String others =
        " FROM sqlite_schema WHERE name NOT IN ('fabric', 'event', 'audit')"
            + " AND name NOT LIKE 'outbox%'";
    for (String table : text("SELECT group_concat(name)" + others).split(",")) {
      assertThat(text("SELECT group_concat(DISTINCT fabric) FROM " + table))
          .as(table)
          .isEqualTo("stays");
    }
  }

  @ParameterizedTest
  @CsvSource({"50, 30000, 50, 9950", "9000, 3000, 8000, 2000", "12000, 500, 9500, 500"})
  void dropsRoutineEventsFirstButNotTheLastOfThem(
      int notable, int routine, int notableLeft, int routineLeft) throws Exception {
    List<FabricEvent> all = new ArrayList<>();
    for (int n = 1; n <= notable + routine; n++) {
      all.add(new FabricEvent(n, States.NOON, "t", "m", null, null, null, n > notable, Set.of()));
      store.append("fabric0", all.get(n - 1));
      if (n % 4000 == 0) {
        assertThat(store.flush()).isTrue();
      }
    }
    List<FabricEvent> left = new ArrayList<>(all.subList(notable - notableLeft, notable));
    left.addAll(all.subList(all.size() - routineLeft, all.size()));

    assertThat(store.events("fabric0")).isEqualTo(left);
    restart();
    assertThat(store.events("fabric0")).isEqualTo(left);
    assertThat(number("SELECT count(*) FROM event")).isEqualTo(10_000);

    store.append("fabric0", event(all.size() + 1, "op"));
    assertThat(store.events("fabric0").get(0)).isEqualTo(left.get(routineLeft > 2000 ? 0 : 1));
  }

  @Test
  void givesMoreAuditRecordsThanItHoldsInMemory() throws Exception {
    for (int sequence = 1; sequence <= 10_500; sequence++) {
      store.append("fabric0", event(sequence, "op"));
    }
    restart();

    assertThat(store.audited("fabric0", 0, Instant.EPOCH, 20_000))
        .hasSize(10_500)
        .startsWith(event(1, "op"));
    assertThat(store.audited("fabric0", 499, Instant.EPOCH, 2))
        .containsExactly(event(500, "op"), event(501, "op"));
  }

  @Test
  void tellsOfItsEventsWhileTheDiskDoesNotAnswer() throws Exception {
    store.append("fabric0", event(1, "op"));
    restart();
    try (var other = connect();
        Statement locking = other.createStatement()) {
      locking.executeUpdate("BEGIN EXCLUSIVE");
      store.append("fabric0", event(2, null));

      assertThat(store.events("fabric0")).containsExactly(event(1, "op"), event(2, null));
    }
    assertThat(store.flush()).isTrue();
  }

  @Test
  void neverReplacesAnAuditRecord() throws Exception {
    store.append("fabric0", event(1, "first"));
    restart();
    store.append("fabric0", event(1, "second"));
    restart();

    assertThat(store.events("fabric0")).containsExactly(event(1, "first"), event(2, "second"));
  }

  @Test
  void aStormOfEventsPushesOutNoAuditRecord() throws Exception {
    store.append("fabric0", event(1, "op"));
    for (int sequence = 2; sequence <= 24_000; sequence++) {
      store.append("fabric0", event(sequence, null));
      if (sequence == 12_000) {
        store.flush();
      }
    }
    restart();

    assertThat(store.events("fabric0")).hasSize(10_000).endsWith(event(24_000, null));
    assertThat(store.audited("fabric0", 0, Instant.EPOCH, 10)).containsExactly(event(1, "op"));
  }

  @Test
  void refusesADatabaseInUse() {
    assertThatThrownBy(() -> new SqliteStore(folder))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(file + " is in use by another fabricbeans");
  }

  @Test
  void refusesANewerDatabaseAndLeavesItAlone() throws Exception {
    store.close();
    run("PRAGMA user_version = 99");
    byte[] before = Files.readAllBytes(file);

    assertThatThrownBy(() -> new SqliteStore(folder))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(file + " is from a newer fabricbeans (schema version 99");
    assertThat(file).hasBinaryContent(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text",
        "one byte",
        "cut short",
        "pages overwritten",
        "PRAGMA application_id = 0",
        "DROP TABLE cable",
        "UPDATE node SET kind = 'Toaster'",
        "UPDATE port_counters SET numbers = x'80'",
        "UPDATE audit SET at = 'noon'"
      })
  void leavesADamagedDatabaseAloneUntilItIsMovedAway(String damage) throws Exception {
    store.save("fabric0", example());
    store.append("fabric0", event(1, "op"));
    store.close();
    byte[] whole = Files.readAllBytes(file);
    switch (damage) {
      case "text" -> Files.writeString(file, "no database\n".repeat(100));
      case "one byte" -> Files.writeString(file, "\n");
      case "cut short" -> Files.write(file, Arrays.copyOf(whole, whole.length / 2));
      case "pages overwritten" -> {
        Arrays.fill(whole, 8192, 16_384, (byte) 0x5a);
        Files.write(file, whole);
      }
      default -> run(damage);
    }
    byte[] damaged = Files.readAllBytes(file);

    restart();
    assertThat(store.events("fabric0")).isEmpty();
    StoredFabric later = States.with(States.ports(3, 1), Interventions.NONE);
    store.save("fabric0", later);
    assertThat(store.flush()).isFalse();
    assertThat(store.health().working()).isFalse();
    assertThat(store.health().detail()).startsWith(file + " is damaged");
    assertThat(file).hasBinaryContent(damaged);

    Files.move(file, folder.resolve("damaged.db"));
    assertThat(store.flush()).isTrue();
    assertThat(store.health().working()).isTrue();
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), later);
  }

  @Test
  void writesNothingOfAFailedSaveAndAllOfItLater() throws Exception {
    try (var other = connect();
        Statement reader = other.createStatement()) {
      other.setAutoCommit(false);
      reader.executeQuery("SELECT * FROM node").close();
      store.save("fabric0", example());
      store.append("fabric0", event(1, "op"));

      assertThat(store.flush()).isFalse();
      assertThat(store.health().detail()).contains("another program has locked it");
      assertThat(number("SELECT count(*) FROM node")).isZero();
    }

    restart();
    assertAlike(store.load("fabric0").orElseThrow(), example());
    assertThat(store.events("fabric0")).containsExactly(event(1, "op"));
  }

  @Test
  void leavesAloneABackupThatWasPutInItsPlace() throws Exception {
    Path backup = Files.copy(file, folder.resolve("backup"));
    byte[] content = Files.readAllBytes(backup);
    Files.move(backup, file, StandardCopyOption.ATOMIC_MOVE);
    store.save("fabric0", example());

    assertThat(store.flush()).isFalse();
    assertThat(store.health().detail()).contains("was replaced");
    assertThat(file).hasBinaryContent(content);
  }

  @Test
  void goesOnFromMemoryUntilItsFolderCanBeMade() throws Exception {
    store.close();
    Path obstacle = Files.writeString(temporary.resolve("obstacle"), "");
    folder = obstacle;
    restart();
    store.save("fabric0", example());
    assertThat(store.flush()).isFalse();
    assertThat(store.health().detail()).contains("cannot write", "is in the way");

    Files.delete(obstacle);
    restart();
    assertAlike(store.load("fabric0").orElseThrow(), example());
  }
}
