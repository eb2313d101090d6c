package io.fabricbeans.state;

import io.fabricbeans.model.FabricEvent;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The two tables of events. Each has its own bound, so no storm pushes out an audit record. */
enum EventRows {
  ORDINARY("event", 10_000),
  AUDIT("audit", 100_000);

  private final String table;
  private final int kept;

  EventRows(String table, int kept) {
    this.table = table;
    this.kept = kept;
  }

  static EventRows of(FabricEvent event) {
    return event.who() == null ? ORDINARY : AUDIT;
  }

  /** How many are kept for each fabric. */
  int kept() {
    return kept;
  }

  /** The latest, newest first. */
  List<FabricEvent> read(Sql sql, String fabric, int most) throws SQLException {
    List<FabricEvent> events = new ArrayList<>();
    sql.query(
        "SELECT * FROM " + table + " WHERE fabric = ? ORDER BY sequence DESC LIMIT ?",
        row ->
            events.add(
                new FabricEvent(
                    row.number("sequence"),
                    row.time("at"),
                    row.text("type"),
                    row.text("message"),
                    row.optional("guid", Row::parseGuid),
                    row.optional("port", Integer::valueOf),
                    row.optional("who", Function.identity()))),
        fabric,
        most);
    return events;
  }

  void write(Sql sql, String fabric, List<FabricEvent> events) throws SQLException {
    for (FabricEvent each : events) {
      sql.put(
          table,
          fabric,
          each.sequence(),
          each.time(),
          each.type(),
          each.message(),
          each.node(),
          each.port(),
          each.who());
    }
    sql.update(
        ("DELETE FROM %1$s WHERE fabric = ?1 AND sequence <= (SELECT sequence FROM %1$s"
                + " WHERE fabric = ?1 ORDER BY sequence DESC LIMIT 1 OFFSET ?2)")
            .formatted(table),
        fabric,
        kept);
  }
}
