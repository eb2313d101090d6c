package io.fabricbeans.state;

import io.fabricbeans.model.FabricEvent;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tables {@code event} and {@code audit}. Each has its own bound, so no storm pushes out an
 * audit record. Rows are added and grow old, but are never changed.
 */
final class EventRows {
  static final int MOST_AUDITED = 100_000;

  private static final String LATEST = " WHERE fabric = ? ORDER BY sequence DESC LIMIT ?";

  private EventRows() {}

  /** The latest of both tables for each fabric that has any, oldest first. */
  static Map<String, List<FabricEvent>> read(Sql sql) throws SQLException {
    Map<String, List<FabricEvent>> fabrics = new HashMap<>();
    sql.query(
        "SELECT fabric FROM event UNION SELECT fabric FROM audit",
        each -> {
          String fabric = each.text("fabric");
          List<FabricEvent> events = new ArrayList<>();
          sql.query(
              "SELECT * FROM audit" + LATEST,
              row -> events.add(event(row, false)),
              fabric,
              KeptEvents.MOST);
          sql.query(
              "SELECT * FROM event" + LATEST,
              row -> events.add(event(row, row.flag("routine"))),
              fabric,
              KeptEvents.MOST);
          events.sort(Comparator.comparingLong(FabricEvent::sequence));
          fabrics.put(fabric, events);
        });
    return fabrics;
  }

  /** See {@link StateStore#audited}. */
  static List<FabricEvent> audited(Sql sql, String fabric, long after, Instant from, int most)
      throws SQLException {
    List<FabricEvent> events = new ArrayList<>();
    sql.query(
        "SELECT * FROM audit WHERE fabric = ? AND sequence > ? AND unixepoch(at) >= ? ORDER BY"
            + " sequence LIMIT ?",
        row -> events.add(event(row, false)),
        fabric,
        after,
        from.getEpochSecond(),
        most);
    return events;
  }

  /** A row that is there stays: a commit that was reported to have failed may have worked. */
  static void write(Sql sql, String fabric, List<FabricEvent> events) throws SQLException {
    for (FabricEvent each : events) {
      boolean audit = each.who() != null;
      sql.update(
          "INSERT OR IGNORE INTO "
              + (audit ? "audit" : "event")
              + " (fabric, sequence, at, type, message, guid, port, about, "
              + (audit ? "who" : "routine")
              + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
          fabric,
          each.sequence(),
          each.time(),
          each.type(),
          each.message(),
          each.node(),
          each.port(),
          Row.joined(each.about()),
          audit ? each.who() : each.routine());
    }
    if (events.stream().anyMatch(each -> each.who() != null)) {
      keepLatest(sql, fabric, "audit", "true", MOST_AUDITED);
    }
    if (events.stream().anyMatch(each -> each.who() == null)) {
      // This leaves what KeptEvents would, had it been given the rows one by one.
      int routine =
          Math.min(
              count(sql, fabric, "routine"),
              Math.max(
                  KeptEvents.FEWEST_ROUTINE, KeptEvents.MOST - count(sql, fabric, "NOT routine")));
      keepLatest(sql, fabric, "event", "routine", routine);
      keepLatest(sql, fabric, "event", "NOT routine", KeptEvents.MOST - routine);
    }
  }

  private static int count(Sql sql, String fabric, String condition) throws SQLException {
    return Integer.parseInt(
        sql.single("SELECT count(*) FROM event WHERE fabric = ? AND " + condition, fabric));
  }

  private static void keepLatest(Sql sql, String fabric, String table, String condition, int count)
      throws SQLException {
    String rows = "FROM " + table + " WHERE fabric = ?1 AND " + condition;
    sql.update(
        "DELETE %1$s AND sequence <= (SELECT sequence %1$s ORDER BY sequence DESC LIMIT 1 OFFSET ?2)"
            .formatted(rows),
        fabric,
        count);
  }

  private static FabricEvent event(Row row, boolean routine) throws SQLException {
    return new FabricEvent(
        row.number("sequence"),
        row.time("at"),
        row.text("type"),
        row.text("message"),
        row.optional("guid", Row::parseGuid),
        row.optional("port", Integer::valueOf),
        row.optionalText("who"),
        routine,
        Set.copyOf(row.ports("about")));
  }
}
