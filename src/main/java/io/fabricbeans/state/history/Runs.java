package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * The table {@code run}, which keeps the history in order whatever the wall clock does.
 *
 * <p>Within a run of the daemon, lengths and order are the steady clock's: when the wall clock is
 * set, all of the run's times move with it. An earlier run keeps the times that its own clock gave
 * it, unless it would overlap a later run. It is then moved out of the way, and moved back once
 * there is room again.
 */
final class Runs {
  /** Those with the columns {@code from_ms} and {@code to_ms}. */
  private static final List<String> TIMED_TABLES =
      List.of("watched", "step", "error", "unread", "finding", "cabling", "device", "link_end");

  /** How far the run moves in which a column's time lies, or else the one before, or the first. */
  private static final String MOVE_OF =
      "coalesce((SELECT move FROM moves WHERE start <= %s ORDER BY start DESC LIMIT 1),"
          + " (SELECT move FROM moves ORDER BY start LIMIT 1))";

  private record Run(long id, long token, long from, long length, long moved) {
    long ownFrom() {
      return from - moved;
    }
  }

  /** Tells this run's row from the others, even after a write whose outcome is not known. */
  private final long token = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);

  private final Instant started;

  /** {@code started} is by the steady clock. */
  Runs(Instant started) {
    this.started = started;
  }

  /** Extends this run to {@code now}, and moves the stored times to where the offset puts them. */
  void align(Sql sql, Instant now, Duration offset) throws SQLException {
    long from = started.plus(offset).toEpochMilli();
    long length = Math.max(0, now.toEpochMilli() - started.toEpochMilli());
    List<Run> runs = read(sql, "ORDER BY id DESC LIMIT 1");
    Run own = runs.isEmpty() || runs.get(0).token() != token ? null : runs.get(0);
    if (own != null && own.from() == from) {
      sql.update("UPDATE run SET to_ms = ? WHERE id = ?", from + length, own.id());
      return;
    }
    List<Run> earlier = read(sql, "WHERE token <> " + token + " ORDER BY id");
    Map<Long, Long> moves = new HashMap<>();
    long[] starts = starts(earlier, from);
    for (int n = 0; n < starts.length; n++) {
      Run run = earlier.get(n);
      moves.put(run.from(), starts[n] - run.from());
      sql.put(
          "run",
          run.id(),
          run.token(),
          starts[n],
          starts[n] + run.length(),
          starts[n] - run.ownFrom());
    }
    if (own != null) {
      moves.put(own.from(), from - own.from());
    }
    sql.put("run", own == null ? null : own.id(), token, from, from + length, 0);
    if (moves.values().stream().anyMatch(move -> move != 0)) {
      move(sql, moves);
    }
  }

  /**
   * The time since which the daemon has run for so long. The stops between runs count for nothing,
   * since only the wall clock tells how long they were.
   */
  static long ago(Sql sql, Duration running) throws SQLException {
    long left = running.toMillis();
    for (Run run : read(sql, "ORDER BY id DESC")) {
      if (left <= run.length()) {
        return run.from() + run.length() - left;
      }
      left -= run.length();
    }
    return Long.MIN_VALUE;
  }

  /**
   * Where each run starts if all are to follow each other, and end by {@code limit}. Where their
   * clocks disagree, the one that ran for longer is believed.
   */
  private static long[] starts(List<Run> runs, long limit) {
    long[] packed = new long[runs.size() + 1];
    for (int n = 0; n < runs.size(); n++) {
      packed[n + 1] = packed[n] + runs.get(n).length();
    }
    // How much later than packed each run starts. They are in order as long as this never falls.
    NavigableMap<Integer, Long> delays =
        new TreeMap<>(Map.of(-1, Long.MIN_VALUE, runs.size(), limit - packed[runs.size()]));
    IntStream.range(0, runs.size())
        .boxed()
        .sorted(Comparator.comparing(n -> -runs.get(n).length()))
        .forEach(
            n -> {
              long least = requireNonNull(delays.lowerEntry(n)).getValue();
              long most = requireNonNull(delays.higherEntry(n)).getValue();
              delays.put(n, Math.max(least, Math.min(most, runs.get(n).ownFrom() - packed[n])));
            });
    return IntStream.range(0, runs.size())
        .mapToLong(n -> packed[n] + requireNonNull(delays.get(n)))
        .toArray();
  }

  /** {@code moves} are by where each run has started until now. */
  private static void move(Sql sql, Map<Long, Long> moves) throws SQLException {
    sql.script("CREATE TEMP TABLE IF NOT EXISTS moves (start INTEGER PRIMARY KEY, move INTEGER)");
    sql.update("DELETE FROM moves");
    for (Map.Entry<Long, Long> each : moves.entrySet()) {
      sql.put("moves", each.getKey(), each.getValue());
    }
    String from = MOVE_OF.formatted("from_ms");
    // Where one run starts as another ends, what ends at that moment is the earlier one's.
    String to = MOVE_OF.formatted("to_ms - (from_ms IS NOT to_ms)");
    for (String table : TIMED_TABLES) {
      sql.update(
          "UPDATE %1$s SET from_ms = from_ms + %2$s, to_ms = to_ms + %3$s WHERE %2$s <> 0 OR %3$s <> 0"
              .formatted(table, from, to));
      // A start that lay between two runs may have been overtaken.
      sql.update("UPDATE " + table + " SET from_ms = to_ms WHERE from_ms > to_ms");
    }
  }

  private static List<Run> read(Sql sql, String clauses) throws SQLException {
    List<Run> runs = new ArrayList<>();
    sql.query(
        "SELECT * FROM run " + clauses,
        row ->
            runs.add(
                new Run(
                    row.number("id"),
                    row.number("token"),
                    row.number("from_ms"),
                    row.number("to_ms") - row.number("from_ms"),
                    row.number("moved_ms"))));
    return runs;
  }
}
