package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.PortId;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditRecordsTest {
  private static final PortId UPLINK = Watch.TREE.uplink(2, 1);

  @TempDir Path folder;
  private SqliteStore store;
  private final Watch watch = new Watch();

  @BeforeEach
  void openStore() throws Exception {
    store = new SqliteStore(folder);
    watch.withStore(store);
  }

  @AfterEach
  void stop() {
    watch.close();
    store.close();
  }

  /** What a kill would leave. */
  private List<String> onDisk(String query) {
    List<String> values = new ArrayList<>();
    try (Sql sql = Sql.open(folder.resolve("state.db"))) {
      sql.query(query, row -> values.add(row.text("value")));
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return values;
  }

  @ParameterizedTest
  @CsvSource({"disable, disable, 1", "enable, enable, 0", "resetCounters, reset counters of, 0"})
  void theIntentIsOnDiskBeforeTheFabricIsWrittenTo(String operation, String verb, int listed) {
    watch.sim.port(UPLINK).disabled(operation.equals("enable"));
    List<String> found = new CopyOnWriteArrayList<>();
    watch
        .start()
        .beforeEachWrite(
            () -> {
              found.addAll(onDisk("SELECT message AS value FROM audit"));
              found.addAll(onDisk("SELECT count(*) AS value FROM disabled_port"));
            });

    watch.call(UPLINK, operation);

    assertThat(found).hasSize(2).endsWith("" + listed);
    assertThat(found.get(0)).startsWith("About to " + verb + " leaf02[5]");
  }

  @Test
  void allThatAreKeptCanBeListed() throws Exception {
    Instant then = watch.now().minusSeconds(60);
    for (int sequence = 1; sequence <= 36_000; sequence++) {
      String who = sequence <= 25_000 ? "olga" : null;
      store.append(
          Watch.FABRIC,
          new FabricEvent(
              sequence, then, EventTypes.SILENCE_ADDED, "text", null, null, who, false, Set.of()));
    }
    store.close();
    openStore();
    watch.start();

    List<Long> listed = new ArrayList<>();
    for (long after : List.of(0L, 20_000L)) {
      Stream.of((CompositeData[]) watch.call("events", "all", "audit", "1h", "", after))
          .forEach(row -> listed.add((Long) row.get("sequence")));
    }

    assertThat(listed).isEqualTo(LongStream.rangeClosed(1, 25_000).boxed().toList());
  }
}
