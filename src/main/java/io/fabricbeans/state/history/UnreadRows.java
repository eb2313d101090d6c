package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The table {@code unread}: the times in which polls went on without a port's counters. */
final class UnreadRows {
  private UnreadRows() {}

  /**
   * Writes a row for each port that the later poll has read, and whose reading before that was
   * stale by then. {@code offset} takes the readings' times to the file's.
   */
  static void write(Sql sql, String fabric, Situation before, Situation now, Duration offset)
      throws SQLException {
    CounterTable earlier = before.snapshot().counters();
    for (PortId port : earlier.lastReadBefore(now.now().minus(now.countersFreshFor()))) {
      long from = requireNonNull(earlier.takenAtMillis(port));
      Long to = now.snapshot().counters().takenAtMillis(port);
      if (to != null && to > from) {
        TimeSpan span = TimeSpan.ofMillis(from, to).shifted(offset);
        sql.put(
            "unread",
            fabric,
            port.node(),
            port.number(),
            span.from().toEpochMilli(),
            span.to().toEpochMilli());
      }
    }
  }

  static List<TimeSpan> of(Sql sql, String fabric, PortId port) throws SQLException {
    List<TimeSpan> spans = new ArrayList<>();
    sql.query(
        "SELECT * FROM unread WHERE guid = ? AND port = ? AND fabric = ?",
        row -> spans.add(row.span()),
        port.node(),
        port.number(),
        fabric);
    return spans;
  }
}
