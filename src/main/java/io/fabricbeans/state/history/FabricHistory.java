package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Outline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Questions about one fabric's past, up to its last poll. Times are the wall clock's. Each throws
 * {@link IllegalStateException} with the cause if the history is switched off or cannot be read.
 */
public final class FabricHistory {
  /** Takes one port's mean in one step. */
  public interface Visitor {
    void visit(PortId port, TimeSpan step, double mean);
  }

  /**
   * A port's mean for as long as it led to one peer.
   *
   * @param peer null if the port has always had today's cable
   */
  public record Mean(PortId port, @Nullable PortId peer, double value) {}

  private final HistoryFile file;
  private final String fabric;
  private final HistoryRecorder.@Nullable Latest latest;
  private final HistoryRecorder.Slots slots;
  private final HistoryExtent extent;

  FabricHistory(
      HistoryFile file,
      String fabric,
      HistoryRecorder.@Nullable Latest latest,
      HistoryRecorder.Slots slots,
      HistoryExtent extent) {
    this.slots = slots;
    this.file = file;
    this.fabric = fabric;
    this.latest = latest;
    this.extent = extent;
  }

  /** Never throws. */
  public boolean kept() {
    return file.kept();
  }

  /** Never throws. */
  public HistoryExtent extent() {
    return extent;
  }

  /** The size of the file, which all fabrics share. Never throws. */
  public long bytes() {
    return file.bytes();
  }

  /** A time of the steady clock, as this history has it. Never throws. */
  public Instant label(Instant steady) {
    return steady.plus(file.offset());
  }

  /** Points in order, with one that has no value for each gap. */
  public List<Point> series(PortId port, Measure measure, TimeSpan span) {
    List<Point> points =
        file.read(
            sql -> {
              StepRows rows = new StepRows(sql, fabric);
              return rows.series(rows.finest(span), port, measure);
            });
    visitOpenStep(
        List.of(port),
        measure,
        span,
        points.isEmpty() ? Instant.MIN : points.get(points.size() - 1).span().to(),
        (unused, step, mean) -> points.add(Point.of(step, mean)));
    return new PortSeries(settled(span), gapsOf(port, span, measure.counter() != null))
        .ofMeans(points);
  }

  /**
   * The same for a sum of error counters: a point for each reading that saw growth, else 0. What
   * was counted during a gap is a point of no length at the gap's end.
   */
  public List<Point> series(PortId port, Predicate<Counter> counters, TimeSpan span) {
    return new PortSeries(untilLastReading(port, settled(span)), gapsOf(port, span, true))
        .ofIncreases(
            file.read(sql -> ErrorRows.of(sql, fabric, port, span)).stream()
                .filter(each -> counters.test(each.counter()))
                .toList());
  }

  /** Who was cabled to what, and when. The inventory stands for all that has never changed. */
  public Cabling cabling(Inventory inventory) {
    return new Cabling(inventory, file.read(sql -> CablingRows.changed(sql, fabric)));
  }

  /** The nodes and links that the last poll before that time found. */
  public Outline outline(Instant at) {
    return file.read(sql -> OutlineRows.read(sql, fabric, at.toEpochMilli()));
  }

  /** The earliest time whose {@link #outline} is whole, or null if there is none. */
  public @Nullable Instant outlinesSince() {
    return file.read(sql -> Optional.ofNullable(OutlineRows.start(sql, fabric))).orElse(null);
  }

  /**
   * The growth of each error counter of each port, summed over the readings that touch the span. A
   * port that has had several cables has a sum for each.
   *
   * @param wanted is asked of a sum, or of each reading where a cable nearby has changed between
   *     them
   */
  public List<ErrorIncrease> errors(
      Cabling cabling, TimeSpan span, Predicate<ErrorIncrease> wanted) {
    return file.read(
        sql -> {
          List<ErrorIncrease> sums = new ArrayList<>();
          for (ErrorIncrease sum : ErrorRows.sums(sql, fabric, span)) {
            if (cabling.changedAt(sum.port(), sum.span())) {
              Map<Optional<Link>, ErrorIncrease> byCable = new LinkedHashMap<>();
              ErrorRows.of(sql, fabric, sum.port(), span).stream()
                  .filter(each -> each.counter() == sum.counter() && wanted.test(each))
                  .forEach(
                      each ->
                          byCable.merge(
                              Optional.ofNullable(cabling.of(each)).map(PastCable::link),
                              each,
                              ErrorIncrease::followedBy));
              sums.addAll(byCable.values());
            } else if (wanted.test(sum)) {
              sums.add(sum);
            }
          }
          return sums;
        });
  }

  /** Shows each step of each port that has a value: the short ones if {@code fine}, else few. */
  public void visit(
      Collection<PortId> ports, Measure measure, TimeSpan span, boolean fine, Visitor visitor) {
    Instant reached =
        file.read(
            sql -> {
              StepRows rows = new StepRows(sql, fabric);
              List<StepRows.Step> steps = fine ? rows.finest(span) : rows.fewest(span);
              rows.visit(steps, ports, measure, visitor);
              return StepRows.endOf(steps);
            });
    visitOpenStep(ports, measure, span, reached, visitor);
  }

  /**
   * The mean over the steps that touch the span, for each of these ports that has any. A port that
   * has had other cables has a mean for each, even if the port is not among these.
   */
  public Stream<Mean> means(Set<PortId> present, Cabling cabling, Measure measure, TimeSpan span) {
    return file.read(
        sql -> {
          StepRows rows = new StepRows(sql, fabric);
          List<StepRows.Step> steps = rows.fewest(span);
          List<PortId> known =
              slots.generation() == file.generation() ? slots.ports() : rows.ports();
          PortMeans means = new PortMeans(present, cabling, known, span);
          means.add(rows, steps, measure);
          TimeSpan open = openStep(span, StepRows.endOf(steps));
          if (open != null) {
            means.add(open, port -> requireNonNull(latest).mean(port, measure));
          }
          return means.all();
        });
  }

  /** The findings that were open at some time in the span, in order of opening. */
  public List<PastFinding> findings(TimeSpan span) {
    return file.read(
        sql ->
            FindingRows.read(
                sql, fabric, span, false, EventTypes.SILENCE_ADDED, EventTypes.CABLE_REPAIRED));
  }

  /** The silences that were in force at some time in the span. One of everything has no ports. */
  public List<PastFinding> silences(TimeSpan span) {
    return file.read(sql -> FindingRows.read(sql, fabric, span, true, EventTypes.SILENCE_ADDED));
  }

  /**
   * Each time that cables were replaced or their repair was closed, in order, with an end of each.
   */
  public List<PastFinding> repairs(TimeSpan span) {
    return file.read(
        sql ->
            FindingRows.read(
                sql, fabric, span, true, EventTypes.CABLE_REPLACED, EventTypes.CABLE_REPAIRED));
  }

  /** The parts of the span in which the fabric was being polled, in order. */
  public List<TimeSpan> watched(TimeSpan span) {
    return file.read(
        sql -> {
          List<TimeSpan> parts = new ArrayList<>();
          sql.query(
              "SELECT * FROM watched WHERE fabric = ? AND to_ms >= ? AND from_ms <= ? ORDER BY"
                  + " from_ms",
              row -> parts.add(row.span().within(span)),
              fabric,
              span.from().toEpochMilli(),
              span.to().toEpochMilli());
          return parts;
        });
  }

  /** The parts of the span that were not watched. The wait for the next poll is not among them. */
  public List<TimeSpan> gaps(TimeSpan span) {
    return settled(span).without(watched(span));
  }

  private TimeSpan settled(TimeSpan span) {
    if (latest == null) {
      return span;
    }
    Instant polled = label(latest.at());
    Duration patience = latest.situation().pollInterval().multipliedBy(Situation.POLLS_UNTIL_STALE);
    boolean waiting = polled.isBefore(span.to()) && polled.plus(patience).isAfter(span.to());
    return waiting ? new TimeSpan(Instant.MIN, polled).within(span) : span;
  }

  /** The fabric's gaps, the times without link, and if asked, those without the port's counters. */
  private List<TimeSpan> gapsOf(PortId port, TimeSpan span, boolean ofCounters) {
    List<TimeSpan> gaps = new ArrayList<>(gaps(span));
    gaps.addAll(file.read(sql -> OutlineRows.withoutLink(sql, fabric, port, span)));
    if (ofCounters) {
      gaps.addAll(file.read(sql -> UnreadRows.of(sql, fabric, port)));
      if (latest != null && !latest.hasRead(port)) {
        gaps.add(new TimeSpan(label(latest.readAt(port)), Instant.MAX));
      }
    }
    return gaps;
  }

  /** A poll ends a while after it has read a port, and knows nothing of that while. */
  private TimeSpan untilLastReading(PortId port, TimeSpan span) {
    return latest != null && latest.hasRead(port) && !span.to().isAfter(label(latest.at()))
        ? new TimeSpan(Instant.MIN, label(latest.readAt(port))).within(span)
        : span;
  }

  private void visitOpenStep(
      Collection<PortId> ports, Measure measure, TimeSpan span, Instant reached, Visitor visitor) {
    TimeSpan step = openStep(span, reached);
    if (step == null) {
      return;
    }
    for (PortId port : ports) {
      double mean = requireNonNull(latest).mean(port, measure);
      if (!Double.isNaN(mean)) {
        visitor.visit(port, step, mean);
      }
    }
  }

  /**
   * The step that is not over yet. It is null if it lies outside the span, or if it has been
   * written meanwhile, and so begins before the stored steps have {@code reached}.
   */
  private @Nullable TimeSpan openStep(TimeSpan span, Instant reached) {
    TimeSpan step = latest == null ? null : latest.span().shifted(file.offset());
    return step == null || step.from().isBefore(reached) || step.within(span).length().isZero()
        ? null
        : step;
  }
}
