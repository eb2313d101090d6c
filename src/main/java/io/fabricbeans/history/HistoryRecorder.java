package io.fabricbeans.history;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.health.Finding;
import io.fabricbeans.health.OpenFinding;
import io.fabricbeans.health.OpenFindings;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdicts;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands one fabric's polls, errors and findings to the file. No method waits for the disk. */
public final class HistoryRecorder {
  /** The last poll: what it left, and when it ended by the wall clock. */
  record Latest(Situation situation, Instant at, Duration clockOffset, OpenStep step) {}

  private final HistoryFile file;
  private final String fabric;
  private volatile @Nullable Latest latest;
  private volatile HistoryExtent extent = HistoryExtent.NONE;
  private Map<String, PastFinding> open = Map.of();
  private @Nullable OpenFindings judged;
  private int judgedGeneration;
  private List<Link> judgedDown = List.of();

  // These three belong to the file's thread.
  private List<PortId> slots = new ArrayList<>();
  private int slotsGeneration = -1;
  private @Nullable Instant watchedFrom;

  public HistoryRecorder(HistoryFile file, String fabric) {
    this.file = file;
    this.fabric = fabric;
  }

  /** What has been recorded. */
  public FabricHistory past() {
    return new FabricHistory(file, fabric, latest, extent);
  }

  /** After any reading of counters, before totals are taken back to 0. */
  public void counted(CounterTable before, CounterTable after, Duration clockOffset) {
    List<ErrorRows.Growth> growths =
        file.kept() ? ErrorRows.between(before, after, clockOffset) : List.of();
    if (!growths.isEmpty()) {
      file.write(
          sql -> {
            for (ErrorRows.Growth growth : growths) {
              ErrorRows.write(sql, fabric, growth);
            }
          });
    }
  }

  /** After a poll or a discovery. */
  public synchronized void polled(Situation situation, Duration clockOffset) {
    if (!file.kept()) {
      return;
    }
    Instant at = situation.now().plus(clockOffset).truncatedTo(ChronoUnit.MILLIS);
    Latest last = latest;
    boolean unbroken =
        last != null
            && clockOffset.equals(last.clockOffset())
            && !last.at()
                .plus(situation.pollInterval().multipliedBy(Situation.POLLS_UNTIL_STALE))
                .isBefore(at);
    if (!unbroken) {
      closeStep();
    }
    OpenStep next = new OpenStep(situation, at);
    OpenStep step = last != null && unbroken ? last.step() : next;
    latest = new Latest(situation, at, clockOffset, step);
    file.write(sql -> watch(sql, at, unbroken));
    long length = file.settings().step().toMillis();
    if (at.toEpochMilli() / length != step.began().toEpochMilli() / length) {
      closeStep();
      latest = new Latest(situation, at, clockOffset, next);
    }
  }

  /** Writes the open step as far as it has come, as before a stop. */
  public synchronized void closeStep() {
    Latest last = latest;
    latest = null;
    if (last != null && last.at().isAfter(last.step().began())) {
      file.write(sql -> writeStep(sql, last));
    }
  }

  /** After each look at the checks. */
  @SuppressWarnings("ReferenceEquality") // findings that did not change are the same object
  public synchronized void judged(OpenFindings findings, Verdicts verdicts, Duration clockOffset) {
    Snapshot snapshot = verdicts.situation().snapshot();
    List<Link> down = snapshot.inventory().differences().down();
    if (!file.kept()
        || (findings == judged
            && judgedGeneration == file.generation()
            && down.equals(judgedDown))) {
      return;
    }
    judged = findings;
    judgedDown = down;
    judgedGeneration = file.generation();
    Map<String, Finding> details = verdicts.byKey();
    Instant now = verdicts.situation().now().plus(clockOffset);
    Map<String, PastFinding> next = new HashMap<>();
    for (OpenFinding each : findings.all()) {
      Finding finding = details.get(each.key());
      PastFinding before = open.get(each.key());
      if (finding == null) {
        next.put(
            each.key(),
            before != null
                ? before
                : past(
                    each,
                    each.key().split("[ |]", 3)[1],
                    Stream.ofNullable(each.subject()),
                    Set.of(),
                    clockOffset));
      } else {
        next.put(
            each.key(), past(each, finding.kind(), finding.ports(), finding.behind(), clockOffset));
      }
    }
    // A cable that flaps is one finding, whether it is up or down. Its times away are wanted too.
    for (PastFinding each : List.copyOf(next.values())) {
      Link link =
          each.kind().equals("flapping") ? snapshot.inventory().linkAt(each.ports().get(0)) : null;
      if (link != null && down.contains(link)) {
        String key = each.identity() + "|down";
        next.put(
            key,
            new PastFinding(
                key,
                "down",
                each.status(),
                snapshot.names().show(link) + ": down",
                each.ports(),
                Set.of(),
                snapshot.since(link).plus(clockOffset),
                null));
      }
    }
    open = next;
    file.write(sql -> FindingRows.keepOpen(sql, fabric, next, now));
  }

  /** Keeps an event for as long as findings are kept. */
  public void happened(FabricEvent event) {
    List<PortId> where =
        Stream.ofNullable(event.node())
            .map(node -> new PortId(node, requireNonNullElse(event.port(), 0)))
            .toList();
    PastFinding entry =
        new PastFinding(
            PastFinding.EVENT + " " + event.sequence(),
            event.type(),
            Status.WARNING,
            event.message(),
            where,
            Set.of(),
            event.time(),
            event.time());
    file.write(sql -> FindingRows.add(sql, fabric, entry));
  }

  private static PastFinding past(
      OpenFinding open, String kind, Stream<PortId> ports, Set<Guid> behind, Duration clockOffset) {
    return new PastFinding(
        open.key(),
        kind,
        open.status(),
        open.text(),
        ports.distinct().toList(),
        behind,
        open.since().plus(clockOffset),
        null);
  }

  private void watch(Sql sql, Instant at, boolean unbroken) throws SQLException {
    boolean resumed = slotsGeneration != file.generation();
    if (resumed) {
      slots = new StepRows(sql, fabric).ports();
      slotsGeneration = file.generation();
    }
    if (watchedFrom == null || resumed || !unbroken) {
      sql.put("watched", fabric, at.toEpochMilli(), at.toEpochMilli());
      Retention.apply(sql, file.settings(), at);
    } else {
      sql.update(
          "UPDATE watched SET to_ms = ? WHERE fabric = ? AND to_ms = ?",
          at.toEpochMilli(),
          fabric,
          watchedFrom.toEpochMilli());
    }
    watchedFrom = at;
    measure(sql);
  }

  private void writeStep(Sql sql, Latest last) throws SQLException {
    if (slotsGeneration != file.generation()) {
      return;
    }
    StepRows rows = new StepRows(sql, fabric);
    rows.enrol(slots, last.situation().snapshot().counters().all().keySet());
    rows.write(
        new TimeSpan(last.step().began(), last.at()),
        false,
        slots.size(),
        measure -> slot -> last.step().mean(last.situation(), slots.get(slot), measure));
    rows.rollUp(slots.size());
    Retention.apply(sql, file.settings(), last.at());
    measure(sql);
  }

  private void measure(Sql sql) throws SQLException {
    Function<String, Instant> time = millis -> Instant.ofEpochMilli(Long.parseLong(millis));
    sql.query(
        "SELECT (SELECT min(from_ms) FROM watched WHERE fabric = ?1) AS every, (SELECT from_ms FROM step WHERE fabric = ?1 AND hourly = 0 ORDER BY to_ms LIMIT 1) AS fine",
        row -> extent = new HistoryExtent(row.optional("every", time), row.optional("fine", time)),
        fabric);
  }
}
