package io.fabricbeans.history;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.Row;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The table {@code finding}: each finding from its opening to its end, and a few kinds of event.
 */
final class FindingRows {
  private FindingRows() {}

  /**
   * Makes these the open ones: it ends the others, adds the new, and rewords what has worsened.
   * {@code offset} takes the given times to the file's.
   */
  static void keepOpen(
      Sql sql, String fabric, Map<String, PastFinding> open, Instant now, Duration offset)
      throws SQLException {
    Map<String, Status> stored = new HashMap<>();
    sql.query(
        "SELECT key, status FROM finding WHERE to_ms IS NULL AND fabric = ?",
        row -> stored.put(row.text("key"), Status.valueOf(row.text("status"))),
        fabric);
    for (String key : stored.keySet()) {
      if (!open.containsKey(key)) {
        sql.update(
            "UPDATE finding SET to_ms = max(from_ms, ?) WHERE to_ms IS NULL AND key = ? AND fabric"
                + " = ?",
            now.plus(offset).toEpochMilli(),
            key,
            fabric);
      }
    }
    for (PastFinding finding : open.values()) {
      Status before = stored.get(finding.key());
      if (before == null) {
        add(sql, fabric, finding.shifted(offset));
      } else if (finding.status().compareTo(before) > 0) {
        sql.update(
            "UPDATE finding SET status = ?, text = ? WHERE to_ms IS NULL AND key = ? AND fabric ="
                + " ?",
            finding.status().name(),
            finding.text(),
            finding.key(),
            fabric);
      }
    }
  }

  static void add(Sql sql, String fabric, PastFinding finding) throws SQLException {
    sql.put(
        "finding",
        fabric,
        finding.key(),
        finding.kind(),
        finding.status().name(),
        finding.text(),
        finding.ports().stream()
            .map(port -> port.node() + ":" + port.number())
            .collect(Collectors.joining(" ")),
        finding.behind().stream().map(Guid::toString).collect(Collectors.joining(" ")),
        finding.opened().toEpochMilli(),
        finding.ended() == null ? null : finding.ended().toEpochMilli());
  }

  static List<PastFinding> read(Sql sql, String fabric, TimeSpan span) throws SQLException {
    List<PastFinding> found = new ArrayList<>();
    sql.query(
        "SELECT * FROM finding WHERE (to_ms IS NULL OR to_ms >= ?) AND from_ms <= ? AND fabric = ?"
            + " ORDER BY from_ms",
        row ->
            found.add(
                new PastFinding(
                    row.text("key"),
                    row.text("kind"),
                    Status.valueOf(row.text("status")),
                    row.text("text"),
                    Row.words(row.text("ports")).stream()
                        .map(word -> word.split(":", 2))
                        .map(
                            parts ->
                                new PortId(Row.parseGuid(parts[0]), Integer.parseInt(parts[1])))
                        .toList(),
                    Row.words(row.text("behind")).stream()
                        .map(Row::parseGuid)
                        .collect(Collectors.toSet()),
                    Instant.ofEpochMilli(row.number("from_ms")),
                    row.optional("to_ms", millis -> Instant.ofEpochMilli(Long.parseLong(millis))))),
        span.from().toEpochMilli(),
        span.to().toEpochMilli(),
        fabric);
    return found;
  }
}
