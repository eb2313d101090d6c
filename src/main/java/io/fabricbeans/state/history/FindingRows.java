package io.fabricbeans.state.history;

import static java.util.function.Predicate.not;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.Row;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table {@code finding}: each finding and silence from its opening to its end, and a few kinds
 * of event.
 */
final class FindingRows {
  /** What stands in the place of a check for an event, whose kind is its type. */
  private static final String EVENT = "event";

  /** Starts the key of a row that was open in version 1, until its single findings replace it. */
  private static final String UNSPLIT = "unsplit-";

  private FindingRows() {}

  /**
   * Makes these the open ones: it ends the others, adds the new, and brings up to date what has
   * worsened or spread. {@code offset} takes the given times to the file's.
   */
  static void keepOpen(
      Sql sql, String fabric, Collection<PastFinding> open, Instant now, Duration offset)
      throws SQLException {
    Map<List<Object>, Map.Entry<Long, PastFinding>> stored = new HashMap<>();
    sql.query(
        "SELECT rowid, * FROM finding WHERE to_ms IS NULL AND fabric = ?",
        row -> {
          PastFinding finding = finding(row);
          stored.put(spell(finding), Map.entry(row.number("rowid"), finding));
        },
        fabric);
    Map<List<Object>, List<PastFinding>> byOnset =
        open.stream()
            .map(each -> each.shifted(offset))
            .collect(Collectors.groupingBy(FindingRows::onset));
    for (PastFinding each : open.stream().filter(not(FindingRows::isUnsplit)).toList()) {
      PastFinding finding = each.shifted(offset);
      Map.Entry<Long, PastFinding> row = stored.remove(spell(finding));
      if (row == null) {
        add(sql, fabric, finding);
      } else if (finding.status().compareTo(row.getValue().status()) > 0
          || !row.getValue().behind().containsAll(finding.behind())) {
        sql.update(
            "UPDATE finding SET status = ?, text = ?, behind = ? WHERE rowid = ?",
            finding.status().worse(row.getValue().status()).name(),
            finding.text(),
            guids(Stream.concat(row.getValue().behind().stream(), finding.behind().stream())),
            row.getKey());
      }
    }
    for (Map.Entry<Long, PastFinding> row : stored.values()) {
      PastFinding old = row.getValue();
      List<PastFinding> heirs =
          isUnsplit(old) ? byOnset.getOrDefault(onset(old), List.of()) : List.of();
      if (heirs.stream().anyMatch(FindingRows::isUnsplit)) {
        continue;
      }
      if (takeOver(heirs, old)) {
        sql.update("DELETE FROM finding WHERE rowid = ?", row.getKey());
      } else {
        sql.update(
            "UPDATE finding SET to_ms = max(from_ms, ?) WHERE rowid = ?",
            now.plus(offset).toEpochMilli(),
            row.getKey());
      }
    }
  }

  /** Of a row of version 1, or of a finding that release 0.2 stored and no look has split yet. */
  private static boolean isUnsplit(PastFinding finding) {
    return finding.id().startsWith(UNSPLIT, finding.id().lastIndexOf('/') + 1);
  }

  private static List<Object> onset(PastFinding finding) {
    return List.of(check(finding), finding.opened().toEpochMilli());
  }

  /**
   * Whether the single findings replace an unsplit row. Not if part of its outage has ended, which
   * only that row records.
   */
  private static boolean takeOver(List<PastFinding> heirs, PastFinding old) {
    Set<PortId> ports =
        heirs.stream().flatMap(each -> each.ports().stream()).collect(Collectors.toSet());
    return !heirs.isEmpty() && (old.effect() != Effect.OUTAGE || ports.containsAll(old.ports()));
  }

  static void add(Sql sql, String fabric, PastFinding finding) throws SQLException {
    Kind kind = finding.kind();
    sql.put(
        "finding",
        fabric,
        finding.id(),
        kind == null ? finding.event() : kind.label(),
        finding.status().name(),
        finding.text(),
        finding.ports().stream()
            .map(port -> port.node() + ":" + port.number())
            .collect(Collectors.joining(" ")),
        guids(finding.behind().stream()),
        finding.opened().toEpochMilli(),
        finding.ended() == null ? null : finding.ended().toEpochMilli(),
        check(finding));
  }

  private static String check(PastFinding finding) {
    return finding.kind() == null ? EVENT : finding.kind().check();
  }

  /**
   * The rows that touch the span, in order of opening: of these types of event, or of all others.
   */
  static List<PastFinding> read(
      Sql sql, String fabric, TimeSpan span, boolean among, String... types) throws SQLException {
    List<PastFinding> found = new ArrayList<>();
    sql.query(
        "SELECT * FROM finding WHERE (to_ms IS NULL OR to_ms >= ?) AND from_ms <= ? AND fabric = ?"
            + " AND (instr(?, ' ' || kind || ' ') > 0) = ? ORDER BY from_ms",
        row -> found.add(finding(row)),
        span.from().toEpochMilli(),
        span.to().toEpochMilli(),
        fabric,
        " " + String.join(" ", types) + " ",
        among ? 1 : 0);
    return found;
  }

  private static PastFinding finding(Row row) throws SQLException {
    String check = row.text("check_name");
    boolean event = check.equals(EVENT);
    return new PastFinding(
        row.text("key"),
        event ? null : Row.known(row.text("kind"), label -> Kind.named(check, label)),
        event ? row.text("kind") : null,
        Status.valueOf(row.text("status")),
        row.text("text"),
        Row.words(row.text("ports")).stream()
            .flatMap(word -> Subject.parse(word).ports().stream())
            .toList(),
        Row.words(row.text("behind")).stream().map(Row::parseGuid).collect(Collectors.toSet()),
        Instant.ofEpochMilli(row.number("from_ms")),
        row.optionalMillis("to_ms"));
  }

  private static List<Object> spell(PastFinding finding) {
    return List.of(finding.id(), Optional.ofNullable(finding.kind()));
  }

  private static String guids(Stream<Guid> guids) {
    return guids.distinct().map(Guid::toString).collect(Collectors.joining(" "));
  }
}
