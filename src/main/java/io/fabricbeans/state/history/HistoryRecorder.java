package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.state.Sql;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands one fabric's polls, errors and findings to the file. No method waits for the disk. Times
 * are the steady clock's until the file's thread writes them.
 */
public final class HistoryRecorder {
  /** The events that are kept, since no finding tells all that they do. */
  private static final Set<String> REMEMBERED =
      Set.of(
          EventTypes.LINK_DOWN,
          EventTypes.SM_CHANGED,
          EventTypes.CABLE_REPLACED,
          EventTypes.CABLE_REPAIRED);

  /** The last poll: what it left, and the step that it is in. */
  record Latest(Situation situation, OpenStep step) {
    Instant at() {
      return situation.now().truncatedTo(ChronoUnit.MILLIS);
    }

    /** A port's mean in the step so far, or NaN. */
    double mean(PortId port, Measure measure) {
      return step.mean(situation, port, measure);
    }

    /** The step as far as it has come. */
    TimeSpan span() {
      return new TimeSpan(step.began(), at());
    }

    boolean hasRead(PortId port) {
      Long millis = situation.snapshot().counters().takenAtMillis(port);
      return millis != null && situation.countersCurrent(port, millis);
    }

    /** When the port was last read; if never, when the fabric was first watched. */
    Instant readAt(PortId port) {
      Long millis = situation.snapshot().counters().takenAtMillis(port);
      return millis == null
          ? situation.snapshot().sweeps().watchedSince()
          : Instant.ofEpochMilli(millis);
    }
  }

  /** The ports in the order of their slots, as one generation of the file has them. */
  record Slots(int generation, List<PortId> ports) {}

  private final HistoryFile file;
  private final String fabric;
  private volatile @Nullable Latest latest;
  private volatile Slots slots = new Slots(-1, List.of());
  private volatile HistoryExtent extent = HistoryExtent.NONE;

  private @Nullable OpenFindings judged;
  private int judgedGeneration;
  private List<Link> judgedDown = List.of();
  private List<Silence> judgedSilences = List.of();
  private Inventory cabled = Inventory.EMPTY;
  private int cabledGeneration = -1;

  // These two belong to the file's thread.
  private final OutlineRows outlines;

  private @Nullable Instant watchedFrom;

  public HistoryRecorder(HistoryFile file, String fabric) {
    this.file = file;
    this.fabric = fabric;
    this.outlines = new OutlineRows(fabric);
  }

  /** What has been recorded. */
  public FabricHistory past() {
    return new FabricHistory(file, fabric, latest, slots, extent);
  }

  /** After any reading of counters, before totals are taken back to 0. */
  public void counted(CounterTable before, CounterTable after) {
    List<ErrorRows.Growth> growths = file.kept() ? ErrorRows.between(before, after) : List.of();
    if (!growths.isEmpty()) {
      file.write(
          (sql, offset) -> {
            for (ErrorRows.Growth growth : growths) {
              ErrorRows.write(sql, fabric, growth, offset);
            }
          });
    }
  }

  /**
   * After any sweep. A new cable counts from when that {@code began}, so its readings are the new
   * cable's.
   */
  @SuppressWarnings("ReferenceEquality") // an inventory that did not change is the same object
  public synchronized void cabled(Inventory inventory, Instant began) {
    int generation = file.generation();
    boolean known = generation == cabledGeneration;
    if (file.kept() && (!known || inventory != cabled)) {
      file.write(CablingRows.update(fabric, known ? cabled : null, inventory, began));
      cabled = inventory;
      cabledGeneration = generation;
    }
  }

  /** After a poll or a discovery. */
  public synchronized void polled(Situation situation) {
    if (!file.kept()) {
      return;
    }
    Latest last = latest;
    Latest afresh = new Latest(situation, new OpenStep(situation));
    Instant at = afresh.at();
    boolean unbroken =
        last != null
            && !at.isBefore(last.at())
            && !last.at()
                .plus(situation.pollInterval().multipliedBy(Situation.POLLS_UNTIL_STALE))
                .isBefore(at);
    if (!unbroken) {
      closeStep();
    }
    Latest next = last != null && unbroken ? new Latest(situation, last.step()) : afresh;
    latest = next;
    file.write(
        (sql, offset) -> {
          outlines.update(sql, situation.snapshot(), at.plus(offset), file.generation());
          watch(sql, at, offset, unbroken);
          if (last != null && unbroken) {
            UnreadRows.write(sql, fabric, last.situation(), situation, offset);
          }
        });
    long length = file.settings().step().toMillis();
    TimeSpan step = next.span().shifted(file.offset());
    if (step.from().toEpochMilli() / length != step.to().toEpochMilli() / length) {
      closeStep();
      latest = afresh;
    }
  }

  /** Writes the open step as far as it has come, as before a stop. */
  public synchronized void closeStep() {
    Latest last = latest;
    latest = null;
    if (last != null && last.at().isAfter(last.step().began())) {
      file.write((sql, offset) -> writeStep(sql, last, offset));
    }
  }

  /** After each look at the checks. */
  @SuppressWarnings("ReferenceEquality") // findings that did not change are the same object
  public synchronized void judged(OpenFindings findings, Situation situation) {
    Snapshot snapshot = situation.snapshot();
    List<Link> down = snapshot.inventory().differences().down();
    List<Silence> silences = snapshot.interventions().silencesAt(situation.now());
    if (!file.kept()
        || (findings == judged
            && judgedGeneration == file.generation()
            && down.equals(judgedDown)
            && silences.equals(judgedSilences))) {
      return;
    }
    judged = findings;
    judgedDown = down;
    judgedSilences = silences;
    judgedGeneration = file.generation();
    file.write(
        (sql, offset) ->
            FindingRows.keepOpen(
                sql,
                fabric,
                Stream.concat(
                        spells(findings, snapshot).stream(), spells(silences, situation.now()))
                    .toList(),
                situation.now(),
                offset));
  }

  /** One for each part of the fabric that is silenced, however many silences say so. */
  private static Stream<PastFinding> spells(List<Silence> silences, Instant now) {
    return silences.stream()
        .map(silence -> silence.selection().places().stream().sorted().toList())
        .distinct()
        .map(
            places ->
                new PastFinding(
                    "silence "
                        + UUID.nameUUIDFromBytes(
                            places.toString().getBytes(StandardCharsets.UTF_8)),
                    null,
                    EventTypes.SILENCE_ADDED,
                    Status.OK,
                    "",
                    places,
                    Set.of(),
                    now,
                    null));
  }

  private static List<PastFinding> spells(OpenFindings findings, Snapshot snapshot) {
    Wording wording = new Wording(snapshot);
    Set<Link> down = Set.copyOf(snapshot.inventory().differences().down());
    List<PastFinding> spells = new ArrayList<>();
    for (OpenFinding open : findings.all().filter(OpenFinding::lasts).toList()) {
      Finding finding = open.finding();
      spells.add(PastFinding.open(finding, wording.line(finding), open.began()));
      // A cable that flaps is one finding, whether it is up or down. Its times away are wanted too.
      Link cable = finding.cable();
      if (finding.kind() == Kind.FLAPPING && cable != null && down.contains(cable)) {
        Finding away = Finding.of(Kind.DOWN, finding.subject(), finding.status(), "down");
        spells.add(PastFinding.open(away, wording.line(away), snapshot.since(cable)));
      }
    }
    return spells;
  }

  /** Keeps some types of event for as long as findings are kept. */
  public void happened(FabricEvent event) {
    if (!REMEMBERED.contains(event.type())) {
      return;
    }
    Instant at = event.time().minus(file.offset());
    List<PortId> where =
        event.type().equals(EventTypes.CABLE_REPAIRED)
            ? List.copyOf(event.about())
            : Stream.ofNullable(event.node())
                .map(node -> new PortId(node, requireNonNullElse(event.port(), 0)))
                .toList();
    PastFinding entry =
        new PastFinding(
            "event " + event.sequence(),
            null,
            event.type(),
            Status.WARNING,
            event.message(),
            where,
            Set.of(),
            at,
            at);
    file.write((sql, offset) -> FindingRows.add(sql, fabric, entry.shifted(offset)));
  }

  private void watch(Sql sql, Instant polledAt, Duration offset, boolean unbroken)
      throws SQLException {
    Instant at = polledAt.plus(offset);
    boolean resumed = slots.generation() != file.generation();
    if (resumed) {
      slots = new Slots(file.generation(), new StepRows(sql, fabric).ports());
    }
    if (watchedFrom == null || resumed || !unbroken) {
      sql.put("watched", fabric, at.toEpochMilli(), at.toEpochMilli());
      Retention.apply(sql, file.settings(), at);
    } else {
      sql.update(
          "UPDATE watched SET to_ms = ? WHERE fabric = ? AND to_ms = ?",
          at.toEpochMilli(),
          fabric,
          watchedFrom.plus(offset).toEpochMilli());
    }
    watchedFrom = polledAt;
    measure(sql);
  }

  private void writeStep(Sql sql, Latest last, Duration offset) throws SQLException {
    if (slots.generation() != file.generation()) {
      return;
    }
    StepRows rows = new StepRows(sql, fabric);
    List<PortId> ports =
        rows.enrol(slots.ports(), last.situation().snapshot().counters().all().keySet());
    slots = new Slots(slots.generation(), ports);
    rows.write(
        last.span().shifted(offset),
        false,
        ports.size(),
        measure -> slot -> last.mean(ports.get(slot), measure));
    rows.rollUp(ports.size());
    Retention.apply(sql, file.settings(), last.at().plus(offset));
    measure(sql);
  }

  private void measure(Sql sql) throws SQLException {
    sql.query(
        "SELECT (SELECT min(from_ms) FROM watched WHERE fabric = ?1) AS every, (SELECT from_ms FROM"
            + " step WHERE fabric = ?1 AND hourly = 0 ORDER BY to_ms LIMIT 1) AS fine",
        row -> extent = new HistoryExtent(row.optionalMillis("every"), row.optionalMillis("fine")),
        fabric);
  }
}
