package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.state.Row;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The table {@code error}: each growth of an error counter, as one reading saw it. */
final class ErrorRows {
  private static final List<Counter> RECORDED =
      Counter.ALL.stream().filter(each -> each.kind() == Counter.Kind.ERROR).toList();

  /** {@code total} is the port's after the growth. */
  record Growth(ErrorIncrease increase, long total) {}

  private ErrorRows() {}

  static List<Growth> between(CounterTable before, CounterTable after) {
    List<Growth> found = new ArrayList<>();
    for (PortId port : after.revisedAfter(before.revision())) {
      PortCounters old = before.get(port);
      PortCounters now = after.get(port);
      for (Counter counter : old == null || now == null ? List.<Counter>of() : RECORDED) {
        long gain = requireNonNull(now).gainSince(requireNonNull(old), counter);
        if (gain > 0) {
          long last = requireNonNull(now.total(counter));
          long to = now.raw().takenAtMillis();
          TimeSpan span = TimeSpan.ofMillis(Math.min(to, old.raw().takenAtMillis()), to);
          found.add(new Growth(new ErrorIncrease(port, counter, gain, span), last));
        }
      }
    }
    return found;
  }

  /** {@code offset} takes the growth's times to the file's. */
  static void write(Sql sql, String fabric, Growth growth, Duration offset) throws SQLException {
    ErrorIncrease increase = growth.increase();
    PortId port = increase.port();
    long from = increase.span().from().plus(offset).toEpochMilli();
    long[] amount = {increase.amount()};
    // After a kill the totals resume from their last save, and show again what was written since.
    sql.query(
        "SELECT total FROM error WHERE guid = ? AND port = ? AND to_ms > ? AND counter = ? AND"
            + " fabric = ? ORDER BY to_ms DESC LIMIT 1",
        row ->
            amount[0] =
                row.number("total") > growth.total()
                    ? amount[0]
                    : Math.min(amount[0], growth.total() - row.number("total")),
        port.node(),
        port.number(),
        from,
        increase.counter().label(),
        fabric);
    if (amount[0] > 0) {
      sql.put(
          "error",
          fabric,
          port.node(),
          port.number(),
          increase.counter().label(),
          from,
          increase.span().to().plus(offset).toEpochMilli(),
          amount[0],
          growth.total());
    }
  }

  /** Summed for each port and counter. */
  static List<ErrorIncrease> sums(Sql sql, String fabric, TimeSpan span) throws SQLException {
    return read(
        sql,
        "SELECT guid, port, counter, sum(amount) AS amount, min(from_ms) AS from_ms, max(to_ms) AS"
            + " to_ms FROM error INDEXED BY error_by_time WHERE to_ms > ? AND from_ms <= ? AND"
            + " fabric = ? GROUP BY guid, port, counter",
        span.from().toEpochMilli(),
        span.to().toEpochMilli(),
        fabric);
  }

  /** One for each reading, in order. */
  static List<ErrorIncrease> of(Sql sql, String fabric, PortId port, TimeSpan span)
      throws SQLException {
    return read(
        sql,
        "SELECT * FROM error WHERE guid = ? AND port = ? AND to_ms > ? AND from_ms <= ? AND fabric"
            + " = ? ORDER BY to_ms",
        port.node(),
        port.number(),
        span.from().toEpochMilli(),
        span.to().toEpochMilli(),
        fabric);
  }

  private static List<ErrorIncrease> read(Sql sql, String query, Object... values)
      throws SQLException {
    List<ErrorIncrease> found = new ArrayList<>();
    sql.query(
        query,
        row ->
            found.add(
                new ErrorIncrease(
                    row.port(),
                    Row.known(row.text("counter"), Counter::parse),
                    row.number("amount"),
                    row.span())),
        values);
    return found;
  }
}
