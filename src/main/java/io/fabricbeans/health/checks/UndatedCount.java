package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What an error counter held when a file was written or a diagnosis began. It may be years old.
 *
 * @param full whether the counter is stuck at its maximum, so that the true count is higher
 * @param mayBeOfDrops whether these are discards on a link that has been down, by a port that does
 *     not tell why it discarded
 */
public record UndatedCount(
    PortId port, Counter counter, long count, boolean full, boolean mayBeOfDrops) {
  /**
   * The wanted counters that are above 0, at the ports that have link. There are none under a
   * daemon, which knows when counters grew.
   */
  public static List<UndatedCount> in(Situation situation, Predicate<Counter> wanted) {
    if (!situation.traits().undatedCounts()) {
      return List.of();
    }
    CounterTable table = situation.snapshot().counters();
    List<Counter> counters =
        Counter.ALL.stream()
            .filter(each -> each.kind() == Counter.Kind.ERROR)
            .filter(wanted)
            .toList();
    List<UndatedCount> counts = new ArrayList<>();
    for (Port port :
        situation.snapshot().topology().ports().filter(each -> each.link().up()).toList()) {
      for (Counter counter : counters) {
        if (!hasCounted(table, port.id(), counter)) {
          continue;
        }
        PortCounters held = requireNonNull(table.get(port.id()));
        long count = held.undated(counter, situation.now());
        if (count > 0) {
          boolean mayBeOfDrops =
              counter == Counter.XMIT_DISCARDS
                  && !held.raw().has(Counter.INACTIVE_DISCARDS)
                  && situation.cableOf(port.id()).stream()
                      .anyMatch(end -> hasCounted(table, end, Counter.LINK_DOWNED));
          boolean full = held.raw().saturated(counter);
          counts.add(new UndatedCount(port.id(), counter, count, full, mayBeOfDrops));
        }
      }
    }
    return counts;
  }

  /**
   * Whether reboots fill this counter on sound cables, so that a count of unknown age says nothing.
   */
  public static boolean leftByReboots(Counter counter) {
    return counter == Counter.LINK_DOWNED
        || counter == Counter.RCV_SWITCH_RELAY_ERRORS
        || counter.routineDrop();
  }

  String show(Names names) {
    return counter.label()
        + " "
        + count
        + (full ? " (its maximum)" : "")
        + " at "
        + names.show(port);
  }

  private static boolean hasCounted(CounterTable table, PortId port, Counter counter) {
    return requireNonNullElse(table.total(port, counter), 0L) > 0;
  }
}
