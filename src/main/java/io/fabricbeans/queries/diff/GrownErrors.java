package io.fabricbeans.queries.diff;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The errors that were counted between two snapshots. */
final class GrownErrors {
  private final List<Change> changes = new ArrayList<>();
  private final Set<PortId> full = new HashSet<>();
  private final long unread;

  GrownErrors(Situation old, Situation now) {
    boolean watched = !old.traits().undatedCounts() && !now.traits().undatedCounts();
    now.snapshot()
        .counters()
        .all()
        .forEach(
            (port, last) -> {
              PortCounters first = old.snapshot().counters().get(port);
              for (Counter counter : first == null ? List.<Counter>of() : Counter.ERRORS) {
                long count = growth(requireNonNull(first), last, counter, watched);
                if (count > 0) {
                  changes.add(
                      Change.errors(
                          now.inventory().showCable(port),
                          now.names().show(port),
                          counter.label(),
                          count));
                } else if (last.raw().saturated(counter)) {
                  full.add(port);
                }
              }
            });
    unread =
        now.snapshot()
            .topology()
            .links()
            .flatMap(Link::ends)
            .filter(old.inventory()::hasPeer)
            .filter(port -> !wasRead(old, port) || !wasRead(now, port))
            .count();
  }

  private static boolean wasRead(Situation situation, PortId port) {
    return situation.snapshot().counters().get(port) != null
        && situation.snapshot().countersLive(port);
  }

  /** A daemon's totals also hold what was cleared in the hardware in between. */
  private static long growth(
      PortCounters first, PortCounters last, Counter counter, boolean watched) {
    return Math.max(
        first.growth(counter, last.raw()), watched ? last.gainSince(first, counter) : 0);
  }

  List<Change> changes() {
    return changes;
  }

  /** How many ports have a counter that could not grow, since it was stuck at its maximum. */
  int fullPorts() {
    return full.size();
  }

  /** How many ports had a link both times, and gave no counters at least once. */
  long unreadPorts() {
    return unread;
  }
}
