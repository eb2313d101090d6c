package io.fabricbeans.model.planes;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Growth;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives each port one set of counters. An adapter counts for all its planes by itself. Of a
 * switch's planes, what each gains is added up, so the sum stays steady when one is cleared or goes
 * away.
 */
public final class PlaneCounters {
  private final Map<PortId, Sum> sums = new HashMap<>();
  private final Map<Set<Counter>, CounterLayout> layouts = new HashMap<>();

  /** A port is left out unless each of its planes that should have been read was. */
  public Map<PortId, CounterSample> fold(PlaneFold fold, Map<PortId, CounterSample> samples) {
    forgetPlanesWithoutChip(fold);
    Map<PortId, CounterSample> folded = new HashMap<>();
    for (PortId id : samples.keySet()) {
      folded.computeIfAbsent(fold.chips().whole(id), whole -> sample(fold, whole, samples));
    }
    return folded;
  }

  /** Begins a port's sum again, as after a reset. */
  public void forget(PortId whole) {
    sums.remove(whole);
  }

  /** When a chip dies, the drop that its neighbours count is no fault of their cables. */
  private void forgetPlanesWithoutChip(PlaneFold fold) {
    sums.forEach(
        (id, sum) -> {
          Port port = fold.topology().port(id);
          if (port != null) {
            port.link()
                .planesThat(Plane::lacksAChip)
                .forEach(plane -> sum.last.remove(plane.number()));
          }
        });
  }

  /** One port's sample, or null if {@code samples} lack a part of it. */
  public @Nullable CounterSample sample(
      PlaneFold fold, PortId whole, Map<PortId, CounterSample> samples) {
    Map<Integer, CounterSample> read = new TreeMap<>();
    boolean complete = true;
    for (Port part : fold.parts(whole)) {
      CounterSample sample = samples.get(part.id());
      if (sample != null) {
        read.put(fold.chips().plane(part.id()), sample);
      }
      complete &= sample != null || !part.link().active();
    }
    if (read.isEmpty() || read.containsKey(0) || fold.chips().of(whole.node()).isEmpty()) {
      return read.values().stream().findFirst().orElse(null);
    }
    return complete ? sums.computeIfAbsent(whole, unused -> new Sum()).add(read) : null;
  }

  private CounterLayout layoutOf(Set<Counter> counters, int dataUnitBytes) {
    return layouts.computeIfAbsent(
        counters,
        unused ->
            new CounterLayout(
                counters.stream().collect(Collectors.toMap(each -> each, each -> Long.SIZE)),
                dataUnitBytes));
  }

  /** What the planes of one port have counted. */
  private final class Sum {
    private final Map<Integer, CounterSample> last = new TreeMap<>();
    private final Map<Counter, Long> totals = new EnumMap<>(Counter.class);
    private long otherDiscards;

    CounterSample add(Map<Integer, CounterSample> read) {
      boolean first = totals.isEmpty();
      Map<Counter, Long> gains = new EnumMap<>(Counter.class);
      read.forEach(
          (plane, now) -> {
            Growth growth = new Growth(requireNonNullElse(last.put(plane, now), now), now);
            for (Counter counter : now.layout().counters()) {
              // A pulled cable is one drop, though every plane counts it.
              gains.merge(
                  counter,
                  first ? now.count(counter) : growth.of(counter),
                  counter == Counter.LINK_DOWNED ? Math::max : Long::sum);
            }
            if (now.has(Counter.INACTIVE_DISCARDS)) {
              otherDiscards += first ? now.otherDiscards() : growth.blamed(Counter.XMIT_DISCARDS);
            }
          });
      gains.forEach((counter, gain) -> totals.merge(counter, gain, Long::sum));
      CounterSample sample = sample(read.values());
      return first ? sample.anew() : sample;
    }

    private CounterSample sample(Collection<CounterSample> planes) {
      CounterSample latest =
          Collections.max(planes, Comparator.comparingLong(CounterSample::takenAtMillis));
      CounterLayout layout = layoutOf(Set.copyOf(totals.keySet()), latest.layout().dataUnitBytes());
      long[] values = new long[layout.size()];
      totals.forEach(
          (counter, total) ->
              values[layout.slot(counter)] =
                  counter == Counter.INACTIVE_DISCARDS
                      ? total & CounterSample.MOST_BY_REASON
                      : planes.stream().anyMatch(plane -> plane.saturated(counter))
                          ? layout.maximum(counter)
                          : total);
      if (layout.has(Counter.INACTIVE_DISCARDS)) {
        values[layout.otherDiscardsSlot()] = otherDiscards;
      }
      return new CounterSample(layout, values, latest.takenAtMillis());
    }
  }
}
