package io.fabricbeans.state;

import io.fabricbeans.health.OpenFinding;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.TrapRun;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables {@code finding} and {@code trap_run}: what is alarming now. Each is written whole. */
final class AlarmRows {
  private AlarmRows() {}

  static List<OpenFinding> findings(Sql sql, String fabric) throws SQLException {
    List<OpenFinding> findings = new ArrayList<>();
    sql.each(
        "finding",
        fabric,
        row ->
            findings.add(
                new OpenFinding(
                    row.text("key"),
                    row.text("check_name"),
                    row.optionalPort(),
                    Status.valueOf(row.text("status")),
                    row.text("text"),
                    row.time("since"),
                    row.flag("silenced"))));
    return List.copyOf(findings);
  }

  static void writeFindings(Sql sql, String fabric, List<OpenFinding> findings)
      throws SQLException {
    sql.clear("finding", fabric);
    int position = 0;
    for (OpenFinding each : findings) {
      PortId subject = each.subject();
      sql.put(
          "finding",
          fabric,
          position++,
          each.key(),
          each.check(),
          subject == null ? null : subject.node(),
          subject == null ? null : subject.number(),
          each.status().name(),
          each.text(),
          each.since(),
          each.silenced());
    }
  }

  static List<TrapRun> runs(Sql sql, String fabric) throws SQLException {
    List<TrapRun> runs = new ArrayList<>();
    sql.each(
        "trap_run",
        fabric,
        row ->
            runs.add(
                new TrapRun(
                    row.optionalPort(),
                    Row.known(row.text("kind"), AlarmRows::kind),
                    row.number("count"),
                    row.time("first_at"),
                    row.time("last_at"))));
    return List.copyOf(runs);
  }

  static void writeRuns(Sql sql, String fabric, List<TrapRun> runs) throws SQLException {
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
