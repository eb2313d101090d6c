package io.fabricbeans.state;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.model.PortId;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables {@code outbox} and {@code outbox_finding}. A receiver's rows are written whole. */
final class OutboxRows {
  private OutboxRows() {}

  /** By the receiver's name. */
  static Map<String, MessageOutbox> read(Sql sql) throws SQLException {
    Map<List<Object>, Map<String, AlertFacts.Member>> members = new HashMap<>();
    sql.query(
        "SELECT * FROM outbox_finding",
        row ->
            members
                .computeIfAbsent(key(row), unused -> new HashMap<>())
                .put(
                    row.text("id"),
                    new AlertFacts.Member(
                        OpenFindingRows.kind(row),
                        Status.valueOf(row.text("status")),
                        row.flag("silenced"),
                        AlertFacts.Reach.valueOf(row.text("reach")),
                        row.optional("over_at", Instant::parse))));
    Map<String, MessageOutbox> outboxes = new HashMap<>();
    sql.query(
        "SELECT * FROM outbox ORDER BY receiver, position",
        row -> {
          MessageOutbox outbox =
              outboxes.computeIfAbsent(
                  row.text("receiver"),
                  unused -> new MessageOutbox(new ArrayList<>(), new ArrayList<>()));
          AlertFacts alert = alert(row, members.getOrDefault(key(row), Map.of()));
          AlertChange.Type type = row.optional("change", AlertChange.Type::valueOf);
          if (type == null) {
            outbox.told().add(alert);
          } else {
            outbox
                .waiting()
                .add(
                    new AlertChange(
                        type,
                        row.time("changed_at"),
                        alert,
                        row.optional("over_at", Instant::parse),
                        row.text("still_down")));
          }
        });
    return outboxes;
  }

  /** Writes those that differ from what the tables hold. */
  static void write(Sql sql, Map<String, MessageOutbox> held, Map<String, MessageOutbox> outboxes)
      throws SQLException {
    for (Map.Entry<String, MessageOutbox> each : outboxes.entrySet()) {
      if (!each.getValue().equals(held.get(each.getKey()))) {
        write(sql, each.getKey(), each.getValue());
      }
    }
  }

  private static void write(Sql sql, String receiver, MessageOutbox outbox) throws SQLException {
    sql.update("DELETE FROM outbox WHERE receiver = ?", receiver);
    sql.update("DELETE FROM outbox_finding WHERE receiver = ?", receiver);
    int position = 0;
    for (AlertFacts alert : outbox.told()) {
      write(sql, receiver, position++, null, alert);
    }
    for (AlertChange change : outbox.waiting()) {
      write(sql, receiver, position++, change, change.alert());
    }
  }

  private static void write(
      Sql sql, String receiver, int position, @Nullable AlertChange change, AlertFacts alert)
      throws SQLException {
    PortId place = alert.place();
    sql.put(
        "outbox",
        receiver,
        position,
        change == null ? null : change.type().name(),
        change == null ? null : change.at(),
        alert.fabric(),
        alert.id(),
        alert.kind().check(),
        alert.kind().label(),
        alert.status().name(),
        alert.subject(),
        alert.text(),
        alert.since(),
        String.join("\n", alert.hosts()),
        place == null ? null : place.node(),
        place == null ? null : place.number(),
        change == null ? null : change.over(),
        change == null ? "" : change.stillDown());
    for (Map.Entry<String, AlertFacts.Member> each : alert.members().entrySet()) {
      AlertFacts.Member member = each.getValue();
      sql.put(
          "outbox_finding",
          receiver,
          position,
          each.getKey(),
          member.kind().check(),
          member.kind().label(),
          member.status().name(),
          member.silenced(),
          member.reach().name(),
          member.over());
    }
  }

  private static List<Object> key(Row row) throws SQLException {
    return List.of(row.text("receiver"), row.integer("position"));
  }

  private static AlertFacts alert(Row row, Map<String, AlertFacts.Member> members)
      throws SQLException {
    return new AlertFacts(
        row.text("fabric"),
        row.text("id"),
        OpenFindingRows.kind(row),
        Status.valueOf(row.text("status")),
        row.text("subject"),
        row.text("text"),
        row.time("since"),
        row.text("hosts").lines().toList(),
        row.optionalPort(),
        members);
  }
}
