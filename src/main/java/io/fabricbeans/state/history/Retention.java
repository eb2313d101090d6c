package io.fabricbeans.state.history;

import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Drops the oldest history: what is past its time, and then what does not fit. Ages are counted in
 * {@linkplain Runs#ago running time}, so no setting of the wall clock expires anything.
 */
final class Retention {
  private static final long MOST_RESERVED_FOR_THE_LOG = 32 << 20;
  private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

  private Retention() {}

  static void apply(Sql sql, HistorySettings settings, Instant now) throws SQLException {
    StepRows.delete(sql, "hourly = 0 AND to_ms < ?", Runs.ago(sql, settings.fineFor()));
    dropBefore(sql, Runs.ago(sql, settings.keptFor()));
    long limit = settings.maxBytes() - Math.min(settings.maxBytes() / 4, MOST_RESERVED_FOR_THE_LOG);
    while (bytes(sql, "page_count") - bytes(sql, "freelist_count") > limit) {
      // Short steps alone could fill it within days, so they give way while they hold over half.
      if (sql.number("SELECT coalesce(sum(bytes), 0) FROM step WHERE hourly = 0") > limit / 2) {
        StepRows.delete(sql, "id = (SELECT min(id) FROM step WHERE hourly = 0)");
        continue;
      }
      long oldest = sql.number("SELECT coalesce(min(from_ms), ?) FROM watched", now.toEpochMilli());
      long cut = oldest + Math.min(HOUR_MILLIS, (now.toEpochMilli() - oldest) / 8);
      if (cut <= oldest) {
        break;
      }
      dropBefore(sql, cut);
    }
    if (bytes(sql, "page_count") > limit) {
      sql.script("PRAGMA incremental_vacuum");
    }
  }

  private static void dropBefore(Sql sql, long millis) throws SQLException {
    StepRows.delete(sql, "to_ms <= ?", millis);
    for (String table :
        List.of("error", "unread", "finding", "watched", "run", "device", "link_end")) {
      sql.update("DELETE FROM " + table + " WHERE to_ms < ?", millis);
    }
    sql.update(
        "DELETE FROM cabling INDEXED BY cabling_changed WHERE to_ms IS NOT NULL AND to_ms < ?",
        millis);
    sql.update("UPDATE watched SET from_ms = ? WHERE from_ms < ?", millis, millis);
  }

  private static long bytes(Sql sql, String pages) throws SQLException {
    return sql.number("PRAGMA " + pages) * sql.number("PRAGMA page_size");
  }
}
