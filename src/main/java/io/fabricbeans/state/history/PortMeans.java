package io.fabricbeans.state.history;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums up one measure of every port over a span. Nearly all ports are summed in arrays, by their
 * slot in the file. Only those that have had another cable, or have no slot yet, go through a map.
 */
final class PortMeans {
  private record End(PortId port, @Nullable PortId peer) {}

  private record Sum(double weighted, double weight) {
    Sum plus(Sum other) {
      return new Sum(weighted + other.weighted, weight + other.weight);
    }
  }

  private final Cabling cabling;
  private final List<PortId> slots;
  private final TimeSpan span;
  private final int[] plainSlots;
  private final StepRows.Sums bySlot;
  private final Set<PortId> others = new HashSet<>();
  private final Map<End, Sum> byEnd = new HashMap<>();

  PortMeans(Set<PortId> present, Cabling cabling, List<PortId> slots, TimeSpan span) {
    this.cabling = cabling;
    this.slots = slots;
    this.span = span;
    this.bySlot = new StepRows.Sums(slots.size());
    int[] held =
        IntStream.range(0, slots.size())
            .filter(slot -> present.contains(slots.get(slot)))
            .toArray();
    this.plainSlots =
        IntStream.of(held).filter(slot -> !cabling.recabled(slots.get(slot))).toArray();
    if (held.length < present.size()) {
      others.addAll(present);
      slots.forEach(others::remove);
    }
    cabling.changed().forEach(cable -> cable.link().ends().forEach(others::add));
  }

  /** Adds stored steps. */
  void add(StepRows rows, List<StepRows.Step> steps, Measure measure) throws SQLException {
    if (!steps.isEmpty()) {
      rows.addUp(steps, measure, this::weight, bySlot);
      rows.visit(steps, others, measure, this::add);
    }
  }

  /** Adds a step that is not stored. A port's mean is NaN where it has none. */
  void add(TimeSpan step, ToDoubleFunction<PortId> means) {
    double weight = weight(step);
    for (int slot : plainSlots) {
      bySlot.add(slot, means.applyAsDouble(slots.get(slot)), weight);
    }
    others.forEach(port -> add(port, step, means.applyAsDouble(port)));
  }

  Stream<FabricHistory.Mean> all() {
    return Stream.concat(
            IntStream.of(plainSlots)
                .mapToObj(slot -> new FabricHistory.Mean(slots.get(slot), null, bySlot.mean(slot))),
            byEnd.entrySet().stream()
                .map(
                    each ->
                        new FabricHistory.Mean(
                            each.getKey().port(),
                            each.getKey().peer(),
                            each.getValue().weighted() / each.getValue().weight())))
        .filter(mean -> !Double.isNaN(mean.value()));
  }

  private void add(PortId port, TimeSpan step, double mean) {
    if (!Double.isNaN(mean)) {
      PastCable cable = cabling.recabled(port) ? cabling.during(port, step) : null;
      byEnd.merge(
          new End(port, cable == null ? null : cable.otherEnd(port)),
          new Sum(mean * weight(step), weight(step)),
          Sum::plus);
    }
  }

  private double weight(TimeSpan step) {
    return step.within(span).length().toMillis() + 1.0;
  }
}
