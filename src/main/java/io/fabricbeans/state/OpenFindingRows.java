package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Alert;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables {@code alert} and {@code finding}: what is wrong now. Both are written whole. */
final class OpenFindingRows {
  private OpenFindingRows() {}

  static OpenFindings read(Sql sql, String fabric) throws SQLException {
    List<OpenFinding> findings = new ArrayList<>();
    Map<Integer, Map<String, Boolean>> members = new HashMap<>();
    sql.each(
        "finding",
        fabric,
        row -> {
          OpenFinding open = open(row);
          findings.add(open);
          members
              .computeIfAbsent(row.integer("alert"), unused -> new HashMap<>())
              .put(open.finding().id(), row.flag("silenced"));
        });
    List<Alert> alerts = new ArrayList<>();
    sql.each(
        "alert",
        fabric,
        row ->
            alerts.add(
                new Alert(
                    kind(row),
                    row.optionalPort(),
                    Set.copyOf(row.ports("about")),
                    Status.valueOf(row.text("status")),
                    row.text("text"),
                    members.getOrDefault(row.integer("position"), Map.of()))));
    return OpenFindings.of(findings.stream(), alerts);
  }

  static void write(Sql sql, String fabric, OpenFindings open) throws SQLException {
    sql.clear("alert", fabric);
    sql.clear("finding", fabric);
    int findings = 0;
    for (int position = 0; position < open.alerts().size(); position++) {
      Alert alert = open.alerts().get(position);
      PortId place = alert.place();
      sql.put(
          "alert",
          fabric,
          position,
          alert.kind().check(),
          alert.kind().label(),
          place == null ? null : place.node(),
          place == null ? null : place.number(),
          alert.status().name(),
          alert.text(),
          Row.joined(alert.about()));
      for (Map.Entry<String, Boolean> member : alert.members().entrySet()) {
        OpenFinding each = requireNonNull(open.ofCheck(alert.kind().check()).get(member.getKey()));
        Finding finding = each.finding();
        sql.put(
            "finding",
            fabric,
            findings++,
            position,
            member.getValue(),
            finding.kind().check(),
            finding.kind().label(),
            finding.subject().key(),
            finding.part(),
            finding.status().name(),
            finding.detail(),
            each.since(),
            Row.joined(finding.related()),
            finding.sufferers().stream().map(Guid::toString).collect(Collectors.joining(" ")),
            finding.weight(),
            each.presence().name(),
            each.began(),
            each.peak().name(),
            each.easedAt(),
            each.relapsed());
      }
    }
  }

  private static OpenFinding open(Row row) throws SQLException {
    Finding finding =
        new Finding(
            kind(row),
            Subject.parse(row.text("subject")),
            row.text("part"),
            Status.valueOf(row.text("status")),
            row.text("detail"),
            row.time("since"),
            row.ports("related"),
            Row.words(row.text("sufferers")).stream()
                .map(Row::parseGuid)
                .collect(Collectors.toSet()),
            // What it mentions is not stored, since the next look finds that again.
            List.of(),
            Double.parseDouble(row.text("weight")));
    return new OpenFinding(
        finding,
        OpenFinding.Presence.valueOf(row.text("presence")),
        row.time("began"),
        Status.valueOf(row.text("peak")),
        row.optional("eased_at", Instant::parse),
        row.flag("relapsed"));
  }

  static Kind kind(Row row) throws SQLException {
    String check = row.text("check_name");
    return Row.known(row.text("kind"), label -> Kind.named(check, label));
  }
}
