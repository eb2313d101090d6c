package io.fabricbeans.snapshot.links;

import java.time.Duration;
import java.time.Instant;

/**
 * What is remembered of one port for good. The drops themselves belong to its link.
 *
 * @param linked whether it had a peer when last seen
 * @param changedAt when its peer or rate last changed, or it stopped being Active
 * @param dropCount how often it ever went down while we watched
 * @param uncounted drops that we know of, but have not yet seen in this port's LinkDownedCounter
 * @param recabled whether it is a switch's, and has been given another node since it was last read
 */
public record PortHistory(
    boolean linked, Instant changedAt, long dropCount, int uncounted, boolean recabled) {
  PortHistory changed(boolean nowLinked, Instant now) {
    return new PortHistory(nowLinked, now, dropCount, uncounted, recabled);
  }

  PortHistory dropped(long times) {
    return new PortHistory(
        linked,
        changedAt,
        dropCount + times,
        uncounted + (int) Math.min(times, Drops.MOST_KEPT),
        recabled);
  }

  PortHistory givenAnotherNode() {
    return new PortHistory(linked, changedAt, dropCount, uncounted, true);
  }

  /** Whether something has happened that the port's last reading does not show. */
  boolean awaitsReading() {
    return uncounted > 0 || recabled;
  }

  PortHistory counted() {
    return new PortHistory(linked, changedAt, dropCount, 0, false);
  }

  PortHistory shifted(Duration by) {
    return new PortHistory(linked, changedAt.plus(by), dropCount, uncounted, recabled);
  }

  /** Whether no sweep has anything left to do about its last change. */
  boolean atRest(Instant now) {
    return !awaitsReading() && !changedAt.plus(Drops.MEMORY).isAfter(now);
  }
}
