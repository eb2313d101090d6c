package io.fabricbeans.state;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An open database, and what it is known to hold. For one thread at a time. */
final class Database {
  /** So 250,000 ports are written once a minute, and a few thousand after every poll. */
  private static final Duration PAUSE_PER_PORT = Duration.ofNanos(240_000);

  /** How many ports' traffic one transaction takes, so that no command waits long for it. */
  private static final int PORTS_AT_ONCE = 5_000;

  /** How much a write takes in, besides facts and events. */
  enum Extent {
    /** Readings whose pause is over, with the traffic of some ports. */
    DUE,
    /** All readings, with the traffic of some ports. */
    READINGS,
    EVERYTHING
  }

  /** What was found in the file. Events are oldest first. */
  record Contents(
      Map<String, String> bindings,
      Map<String, StoredFabric> states,
      Map<String, List<FabricEvent>> events,
      Map<String, MessageOutbox> outboxes) {}

  private final DatabaseFile file;
  private final Map<String, String> bindings = new HashMap<>();
  private final Map<String, FabricRows> fabrics = new HashMap<>();
  private final Map<String, MessageOutbox> outboxes = new HashMap<>();
  private final Map<String, Long> lastEvents = new HashMap<>();
  private final Map<String, Long> readingsDueAt = new HashMap<>();

  Database(Path path) throws IOException {
    file = new DatabaseFile(path);
  }

  /** Checks and reads the database, and changes nothing. Comes first. */
  Contents read() throws SQLException, IOException, RefusedException {
    try (Sql sql = file.connectToRead()) {
      sql.query(
          "SELECT * FROM binding", row -> bindings.put(row.text("attachment"), row.text("fabric")));
      Map<String, StoredFabric> states = new HashMap<>();
      fabrics.putAll(FabricRows.read(sql, states));
      Map<String, List<FabricEvent>> events = EventRows.read(sql);
      events.forEach((fabric, each) -> lastEvents.put(fabric, last(each)));
      outboxes.putAll(OutboxRows.read(sql));
      return new Contents(Map.copyOf(bindings), states, events, Map.copyOf(outboxes));
    } catch (SQLException e) {
      throw Trouble.ofContent(e);
    } catch (RuntimeException e) {
      throw new SQLDataException(requireNonNullElse(e.getMessage(), e.toString()), e);
    }
  }

  boolean inPlace() throws IOException {
    return file.inPlace();
  }

  /** See {@link StateStore#audited}. */
  List<FabricEvent> audited(String fabric, long after, Instant from, int most)
      throws SQLException, IOException {
    try (Sql sql = file.connect()) {
      return EventRows.audited(sql, fabric, after, from, most);
    }
  }

  /** Whether some ports' traffic waits for the next write. */
  boolean behind() {
    return fabrics.values().stream().anyMatch(rows -> rows.counters().behind());
  }

  /** Writes what differs, in one transaction. What is not given is deleted, but for events. */
  void write(
      Map<String, String> bound,
      Map<String, StoredFabric> states,
      Map<String, EventJournal> journals,
      Map<String, MessageOutbox> messages,
      Extent extent)
      throws SQLException, IOException {
    Set<String> withReadings = new HashSet<>();
    Set<String> changed = new HashSet<>();
    states.forEach(
        (name, state) -> {
          if (readingsDue(name, state, extent)) {
            withReadings.add(name);
          }
          if (withReadings.contains(name) || factsDue(name, state, extent)) {
            changed.add(name);
          }
        });
    Map<String, List<FabricEvent>> events = unwritten(journals);
    if (changed.isEmpty()
        && !behind()
        && events.isEmpty()
        && messages.equals(outboxes)
        && holdsNames(bound, states.keySet())) {
      return;
    }
    Map<String, FabricRows> written = new HashMap<>();
    try (Sql sql = file.connect()) {
      writeNames(sql, bound, states.keySet());
      for (Map.Entry<String, StoredFabric> each : states.entrySet()) {
        String name = each.getKey();
        FabricRows rows =
            changed.contains(name)
                ? rows(name).write(sql, name, each.getValue(), withReadings.contains(name))
                : rows(name);
        int ports = extent == Extent.EVERYTHING ? Integer.MAX_VALUE : PORTS_AT_ONCE;
        written.put(name, rows.catchUp(sql, name, ports));
      }
      for (Map.Entry<String, List<FabricEvent>> each : events.entrySet()) {
        EventRows.write(sql, each.getKey(), each.getValue());
      }
      OutboxRows.write(sql, outboxes, messages);
      sql.commit();
    }
    replace(outboxes, messages);
    replace(bindings, bound);
    replace(fabrics, written);
    events.forEach((fabric, each) -> lastEvents.put(fabric, last(each)));
    journals.forEach((fabric, journal) -> journal.written(lastEvent(fabric)));
    for (String name : withReadings) {
      readingsDueAt.put(
          name, System.nanoTime() + PAUSE_PER_PORT.toNanos() * rows(name).counters().size());
    }
  }

  private boolean holdsNames(Map<String, String> bound, Set<String> names) {
    return file.upToDate() && bound.equals(bindings) && names.equals(fabrics.keySet());
  }

  private boolean readingsDue(String name, StoredFabric state, Extent extent) {
    long now = System.nanoTime();
    return (extent != Extent.DUE || now - readingsDueAt.getOrDefault(name, now) >= 0)
        && !rows(name).holdsReadingsOf(state);
  }

  private boolean factsDue(String name, StoredFabric state, Extent extent) {
    FabricRows rows = rows(name);
    return !rows.holdsFactsOf(state)
        || rows.clockSetBefore(state)
        || (extent != Extent.DUE && !rows.holdsTimeOf(state));
  }

  private Map<String, List<FabricEvent>> unwritten(Map<String, EventJournal> journals) {
    Map<String, List<FabricEvent>> events = new HashMap<>();
    journals.forEach((fabric, journal) -> events.put(fabric, journal.after(lastEvent(fabric))));
    events.values().removeIf(List::isEmpty);
    return events;
  }

  /** Writes the bindings, and deletes the fabrics that were forgotten. */
  private void writeNames(Sql sql, Map<String, String> bound, Set<String> names)
      throws SQLException {
    if (!bound.equals(bindings)) {
      sql.update("DELETE FROM binding");
      for (Map.Entry<String, String> each : bound.entrySet()) {
        sql.put("binding", each.getKey(), each.getValue());
      }
    }
    for (String name : fabrics.keySet()) {
      if (!names.contains(name)) {
        FabricRows.delete(sql, name);
      }
    }
  }

  private FabricRows rows(String fabric) {
    return fabrics.getOrDefault(fabric, FabricRows.NONE);
  }

  private long lastEvent(String fabric) {
    return lastEvents.getOrDefault(fabric, Long.MIN_VALUE);
  }

  private static long last(List<FabricEvent> events) {
    return events.get(events.size() - 1).sequence();
  }

  private static <V> void replace(Map<String, V> known, Map<String, V> next) {
    known.clear();
    known.putAll(next);
  }
}
