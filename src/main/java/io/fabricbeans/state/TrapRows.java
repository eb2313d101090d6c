package io.fabricbeans.state;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapTotals;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;

/** The table {@code trap_totals}. */
final class TrapRows {
  private static final String TABLE = "trap_totals";

  private TrapRows() {}

  static Map<PortId, TrapTotals> read(Sql sql, String fabric) throws SQLException {
    Map<PortId, TrapTotals> totals = new HashMap<>();
    sql.each(
        TABLE,
        fabric,
        row ->
            totals.put(row.port(), new TrapTotals(row.number("count"), row.number("suppressed"))));
    return totals;
  }

  static void write(
      Sql sql, String fabric, Map<PortId, TrapTotals> before, Map<PortId, TrapTotals> now)
      throws SQLException {
    for (PortId origin : before.keySet()) {
      if (!now.containsKey(origin)) {
        sql.remove(TABLE, fabric, origin);
      }
    }
    for (Map.Entry<PortId, TrapTotals> each : now.entrySet()) {
      PortId origin = each.getKey();
      TrapTotals totals = each.getValue();
      if (!totals.equals(before.get(origin))) {
        sql.put(TABLE, fabric, origin.node(), origin.number(), totals.count(), totals.suppressed());
      }
    }
  }
}
