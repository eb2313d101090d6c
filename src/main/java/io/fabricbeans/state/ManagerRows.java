package io.fabricbeans.state;

import io.fabricbeans.health.Managers;
import io.fabricbeans.model.Guid;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The tables {@code fabric} and {@code manager}. */
final class ManagerRows {
  private ManagerRows() {}

  /** Every stored fabric, by name. */
  static Map<String, Managers> read(Sql sql, Instant now) throws SQLException {
    Map<String, Managers> fabrics = new HashMap<>();
    sql.query(
        "SELECT * FROM fabric",
        fabric -> {
          String name = fabric.text("name");
          Map<Guid, Guid> working = new HashMap<>();
          sql.each("manager", name, row -> working.put(row.guid("port_guid"), row.guid("guid")));
          fabrics.put(
              name,
              Managers.remembered(
                  working,
                  fabric.optional("master", Row::parseGuid),
                  fabric.optional("master_changed_at", Instant::parse),
                  now));
        });
    return fabrics;
  }

  /** Whether the two are alike in all that is stored. */
  static boolean alike(Managers one, Managers other) {
    return one.working().equals(other.working())
        && Objects.equals(one.master(), other.master())
        && Objects.equals(one.masterChangedAt(), other.masterChangedAt());
  }

  static void write(Sql sql, String fabric, Managers managers) throws SQLException {
    sql.put("fabric", fabric, managers.master(), managers.masterChangedAt());
    sql.update("DELETE FROM manager WHERE fabric = ?", fabric);
    for (Map.Entry<Guid, Guid> each : managers.working().entrySet()) {
      sql.put("manager", fabric, each.getKey(), each.getValue());
    }
  }
}
