package io.fabricbeans.state;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.TrapRun;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The table {@code trap_run}, which is written whole. */
final class TrapRunRows {
  private TrapRunRows() {}

  static List<TrapRun> read(Sql sql, String fabric) throws SQLException {
    List<TrapRun> runs = new ArrayList<>();
    sql.each(
        "trap_run",
        fabric,
        row ->
            runs.add(
                new TrapRun(
                    row.optionalPort(),
                    Row.known(row.text("kind"), TrapRunRows::kind),
                    row.number("count"),
                    row.time("first_at"),
                    row.time("last_at"))));
    return List.copyOf(runs);
  }

  static void write(Sql sql, String fabric, List<TrapRun> runs) throws SQLException {
    sql.clear("trap_run", fabric);
    int position = 0;
    for (TrapRun each : runs) {
      PortId origin = each.origin();
      sql.put(
          "trap_run",
          fabric,
          position++,
          origin == null ? null : origin.node(),
          origin == null ? null : origin.number(),
          each.kind().label(),
          each.count(),
          each.first(),
          each.last());
    }
  }

  private static Optional<TrapKind> kind(String label) {
    return Stream.of(TrapKind.values()).filter(each -> each.label().equals(label)).findAny();
  }
}
