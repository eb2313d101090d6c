package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An open database, and what it is known to hold. For one thread at a time. */
final class Database implements AutoCloseable {
  /** So 250,000 ports are written once a minute, and a few thousand after every poll. */
  private static final Duration PAUSE_PER_PORT = Duration.ofNanos(240_000);

  private final DatabaseFile file;
  private final Map<String, String> bindings = new HashMap<>();
  private final Map<String, FabricRows> fabrics = new HashMap<>();
  private final Map<String, Long> readingsDueAt = new HashMap<>();

  Database(Path path) throws IOException, RefusedException {
    file = new DatabaseFile(path);
  }

  /** Checks the database or gives it its tables, and returns all its fabrics. Comes first. */
  Map<String, StoredFabric> read() throws SQLException, IOException, RefusedException {
    try (Sql sql = file.connect()) {
      file.prepare(sql);
      sql.query(
          "SELECT * FROM binding", row -> bindings.put(row.text("attachment"), row.text("fabric")));
      Map<String, StoredFabric> states = new HashMap<>();
      fabrics.putAll(FabricRows.read(sql, states));
      return states;
    }
  }

  Map<String, String> bindings() {
    return Map.copyOf(bindings);
  }

  boolean inPlace() throws IOException {
    return file.inPlace();
  }

  /** The latest of each table, in no order. */
  List<FabricEvent> events(String fabric, int most) throws SQLException {
    List<FabricEvent> events = new ArrayList<>();
    try (Sql sql = file.connect()) {
      for (EventRows table : EventRows.values()) {
        events.addAll(table.read(sql, fabric, most));
      }
    }
    return events;
  }

  /**
   * Writes what differs, in one transaction.
   *
   * @param everything whether to write counters even if they were written a moment ago
   */
  void write(
      Map<String, String> bound,
      Map<String, StoredFabric> states,
      List<EventBacklog.Batch> events,
      boolean everything)
      throws SQLException {
    Set<String> withReadings = readingsToWrite(states, everything);
    Map<String, StoredFabric> changed = new HashMap<>(states);
    changed
        .entrySet()
        .removeIf(
            each ->
                !withReadings.contains(each.getKey())
                    && rows(each.getKey()).holdsFactsOf(each.getValue()));
    if (changed.isEmpty() && events.isEmpty() && bound.equals(bindings)) {
      return;
    }
    Map<String, FabricRows> written = new HashMap<>();
    try (Sql sql = file.connect()) {
      for (Map.Entry<String, String> each : bound.entrySet()) {
        if (!each.getValue().equals(bindings.get(each.getKey()))) {
          sql.put("binding", each.getKey(), each.getValue());
        }
      }
      for (Map.Entry<String, StoredFabric> each : changed.entrySet()) {
        String name = each.getKey();
        written.put(
            name, rows(name).write(sql, name, each.getValue(), withReadings.contains(name)));
      }
      for (EventBacklog.Batch batch : events) {
        batch.table().write(sql, batch.fabric(), batch.events());
      }
      sql.commit();
    }
    bindings.putAll(bound);
    fabrics.putAll(written);
    for (String name : withReadings) {
      int ports = requireNonNull(states.get(name)).counters().all().size();
      readingsDueAt.put(name, System.nanoTime() + PAUSE_PER_PORT.toNanos() * ports);
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private Set<String> readingsToWrite(Map<String, StoredFabric> states, boolean everything) {
    long now = System.nanoTime();
    Set<String> names = new HashSet<>();
    states.forEach(
        (name, state) -> {
          boolean due = everything || now - readingsDueAt.getOrDefault(name, now) >= 0;
          if (due && !rows(name).holdsReadingsOf(state)) {
            names.add(name);
          }
        });
    return names;
  }

  private FabricRows rows(String fabric) {
    return fabrics.getOrDefault(fabric, FabricRows.NONE);
  }
}
