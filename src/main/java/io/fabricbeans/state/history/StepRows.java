package io.fabricbeans.state.history;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.state.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The tables {@code port}, {@code step} and {@code block}: the measures of every port. */
final class StepRows {
  private static final long IDS_A_STEP = 32_768;
  private static final int IDS_A_MEASURE = 4096;
  private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

  record Step(long id, TimeSpan span) {}

  /** The weighted mean of each slot, in which NaN stands for no value. */
  static final class Sums {
    private final double[] weighted;
    private final double[] weights;

    Sums(int slots) {
      weighted = new double[slots];
      weights = new double[slots];
    }

    void add(int slot, double mean, double weight) {
      if (!Double.isNaN(mean)) {
        weighted[slot] += mean * weight;
        weights[slot] += weight;
      }
    }

    double mean(int slot) {
      return weighted[slot] / weights[slot];
    }
  }

  private final Sql sql;
  private final String fabric;

  StepRows(Sql sql, String fabric) {
    this.sql = sql;
    this.fabric = fabric;
  }

  /** Every port that has a slot, in their order. */
  List<PortId> ports() throws SQLException {
    List<PortId> ports = new ArrayList<>();
    sql.each("port", fabric, row -> ports.add(row.port()));
    return ports;
  }

  /**
   * Gives slots to the ports that lack one, and returns the {@code known} with those after them.
   */
  List<PortId> enrol(List<PortId> known, Set<PortId> present) throws SQLException {
    if (known.stream().filter(present::contains).count() == present.size()) {
      return known;
    }
    Set<PortId> added = new TreeSet<>(present);
    known.forEach(added::remove);
    List<PortId> all = new ArrayList<>(known);
    for (PortId port : added) {
      sql.put("port", fabric, all.size(), port.node(), port.number());
      all.add(port);
    }
    return all;
  }

  /** {@code means} gives the value of a slot. */
  void write(TimeSpan span, boolean hourly, int slots, Function<Measure, IntToDoubleFunction> means)
      throws SQLException {
    long id = sql.number("SELECT coalesce(max(id), 0) + 1 FROM step");
    long bytes = 0;
    for (Measure measure : Measure.values()) {
      IntToDoubleFunction values = means.apply(measure);
      for (int block = 0; block * Column.PORTS < slots; block++) {
        int first = block * Column.PORTS;
        byte[] codes = Column.pack(n -> values.applyAsDouble(Math.min(first + n, slots - 1)));
        if (codes != null) {
          sql.put("block", firstId(id, measure) + block, codes);
          bytes += codes.length;
        }
      }
    }
    sql.put(
        "step", id, fabric, hourly, span.from().toEpochMilli(), span.to().toEpochMilli(), bytes);
  }

  /** Sums up the short steps of each hour that is over. A gap splits its hour. */
  void rollUp(int slots) throws SQLException {
    List<Step> fine = steps(false, TimeSpan.ofMillis(rolledUpTo(), Long.MAX_VALUE));
    int start = 0;
    for (int end = 1; end < fine.size(); end++) {
      TimeSpan last = fine.get(end - 1).span();
      TimeSpan next = fine.get(end).span();
      if (!last.to().equals(next.from())
          || last.from().toEpochMilli() / HOUR_MILLIS != next.from().toEpochMilli() / HOUR_MILLIS) {
        Map<Measure, Sums> sums = new EnumMap<>(Measure.class);
        for (Measure measure : Measure.values()) {
          Sums hour = new Sums(slots);
          addUp(fine.subList(start, end), measure, step -> step.length().toMillis(), hour);
          sums.put(measure, hour);
        }
        write(
            new TimeSpan(fine.get(start).span().from(), last.to()),
            true,
            slots,
            measure -> requireNonNull(sums.get(measure))::mean);
        start = end;
      }
    }
  }

  /** The steps that cover a span: short ones where they are kept, and hourly ones before. */
  List<Step> finest(TimeSpan span) throws SQLException {
    List<Step> fine = steps(false, span);
    Instant fineFrom = fine.isEmpty() ? span.to() : fine.get(0).span().from();
    List<Step> steps =
        new ArrayList<>(
            fineFrom.isAfter(span.from())
                ? steps(true, new TimeSpan(span.from(), fineFrom))
                : List.of());
    return after(steps, fine);
  }

  /** As few as will do: hourly ones where a whole one fits, and short ones around them. */
  List<Step> fewest(TimeSpan span) throws SQLException {
    List<Step> whole =
        steps(true, span).stream()
            .filter(step -> step.span().within(span).equals(step.span()))
            .toList();
    if (whole.isEmpty()) {
      return finest(span);
    }
    List<Step> steps = finest(new TimeSpan(span.from(), whole.get(0).span().from()));
    steps.addAll(whole);
    return after(steps, finest(new TimeSpan(whole.get(whole.size() - 1).span().to(), span.to())));
  }

  /** One port's means. */
  List<Point> series(List<Step> steps, PortId port, Measure measure) throws SQLException {
    Integer slot = slots(List.of(port)).keySet().stream().findFirst().orElse(null);
    List<Point> points = new ArrayList<>();
    for (Step step : slot == null ? List.<Step>of() : steps) {
      int own = requireNonNull(slot);
      sql.query(
          "SELECT codes FROM block WHERE id = ?",
          row ->
              points.add(
                  Point.of(step.span(), Column.value(row.bytes("codes"), own % Column.PORTS))),
          firstId(step.id(), measure) + own / Column.PORTS);
    }
    return points;
  }

  void visit(
      List<Step> steps, Collection<PortId> ports, Measure measure, FabricHistory.Visitor visitor)
      throws SQLException {
    Map<Integer, List<Map.Entry<Integer, PortId>>> byBlock =
        slots(ports).entrySet().stream()
            .collect(Collectors.groupingBy(slot -> slot.getKey() / Column.PORTS));
    for (Step step : steps) {
      for (Map.Entry<Integer, List<Map.Entry<Integer, PortId>>> block : byBlock.entrySet()) {
        // The visitor is called outside the query, or its own failure would count as damage to the
        // file.
        List<Map.Entry<Integer, PortId>> slots = block.getValue();
        double[] means = new double[slots.size()];
        Arrays.fill(means, Double.NaN);
        sql.query(
            "SELECT codes FROM block WHERE id = ?",
            row -> {
              byte[] codes = row.bytes("codes");
              Arrays.setAll(means, n -> Column.value(codes, slots.get(n).getKey() % Column.PORTS));
            },
            firstId(step.id(), measure) + block.getKey());
        for (int n = 0; n < means.length; n++) {
          if (!Double.isNaN(means[n])) {
            visitor.visit(slots.get(n).getValue(), step.span(), means[n]);
          }
        }
      }
    }
  }

  /** Deletes the steps of every fabric that a condition picks. */
  static void delete(Sql sql, String condition, Object... values) throws SQLException {
    List<Long> ids = new ArrayList<>();
    sql.query("SELECT id FROM step WHERE " + condition, row -> ids.add(row.number("id")), values);
    for (long id : ids) {
      sql.update(
          "DELETE FROM block WHERE id BETWEEN ? AND ?", id * IDS_A_STEP, (id + 1) * IDS_A_STEP - 1);
      sql.update("DELETE FROM step WHERE id = ?", id);
    }
  }

  private static List<Step> after(List<Step> first, List<Step> then) {
    Instant reached = endOf(first);
    then.stream().filter(step -> !step.span().from().isBefore(reached)).forEach(first::add);
    return first;
  }

  private Map<Integer, PortId> slots(Collection<PortId> ports) throws SQLException {
    Map<Integer, PortId> slots = new HashMap<>();
    for (PortId port : ports) {
      sql.query(
          "SELECT slot FROM port WHERE fabric = ? AND guid = ? AND port = ?",
          row -> slots.put(row.integer("slot"), port),
          fabric,
          port.node(),
          port.number());
    }
    return slots;
  }

  /** Adds each slot's means in these steps to the sums. */
  void addUp(List<Step> steps, Measure measure, ToDoubleFunction<TimeSpan> weightOf, Sums sums)
      throws SQLException {
    for (Step step : steps) {
      long firstId = firstId(step.id(), measure);
      double weight = weightOf.applyAsDouble(step.span());
      sql.query(
          "SELECT * FROM block WHERE id BETWEEN ? AND ?",
          row -> {
            byte[] codes = row.bytes("codes");
            int first = (int) (row.number("id") - firstId) * Column.PORTS;
            for (int slot = first;
                slot < Math.min(sums.weights.length, first + Column.PORTS);
                slot++) {
              sums.add(slot, Column.value(codes, slot - first), weight);
            }
          },
          firstId,
          firstId + IDS_A_MEASURE - 1);
    }
  }

  /** When the last of these steps ends. */
  static Instant endOf(List<Step> steps) {
    return steps.isEmpty() ? Instant.MIN : steps.get(steps.size() - 1).span().to();
  }

  private long rolledUpTo() throws SQLException {
    return sql.number(
        "SELECT coalesce(max(to_ms), 0) FROM step WHERE fabric = ? AND hourly = 1", fabric);
  }

  private List<Step> steps(boolean hourly, TimeSpan span) throws SQLException {
    List<Step> steps = new ArrayList<>();
    sql.query(
        "SELECT * FROM step WHERE fabric = ? AND hourly = ? AND to_ms > ? AND from_ms < ? ORDER BY"
            + " to_ms",
        row -> steps.add(new Step(row.number("id"), row.span())),
        fabric,
        hourly,
        span.from().toEpochMilli(),
        span.to().toEpochMilli());
    return steps;
  }

  @SuppressWarnings("EnumOrdinal") // the file's format says so
  private static long firstId(long step, Measure measure) {
    return step * IDS_A_STEP + (long) measure.ordinal() * IDS_A_MEASURE;
  }
}
