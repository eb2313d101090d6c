package io.fabricbeans.state;

import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.Managers;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The table {@code manager}. */
final class ManagerRows {
  private ManagerRows() {}

  /** Those of the fabric in this row of the table {@code fabric}. */
  static Managers read(Sql sql, Row fabric) throws SQLException {
    Map<Guid, Guid> working = new HashMap<>();
    sql.each(
        "manager",
        fabric.text("name"),
        row -> working.put(row.guid("port_guid"), row.guid("guid")));
    return Managers.remembered(
        working,
        fabric.optional("master", Row::parseGuid),
        fabric.optional("master_changed_at", Instant::parse),
        Instant.now());
  }

  /** Whether the two are alike in all that is stored. */
  static boolean alike(Managers one, Managers other) {
    return one.working().equals(other.working())
        && Objects.equals(one.master(), other.master())
        && Objects.equals(one.masterChangedAt(), other.masterChangedAt());
  }

  static void write(Sql sql, String fabric, Managers managers) throws SQLException {
    sql.clear("manager", fabric);
    for (Map.Entry<Guid, Guid> each : managers.working().entrySet()) {
      sql.put("manager", fabric, each.getKey(), each.getValue());
    }
  }
}
