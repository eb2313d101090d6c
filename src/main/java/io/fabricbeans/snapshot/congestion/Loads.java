package io.fabricbeans.snapshot.congestion;

import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How each port has spent the time between its last two readings, in shares from 0 to 1. A share
 * that is not known is NaN, and so passes no test.
 *
 * @param fresh whether the last poll has read a port
 */
record Loads(Waits waits, CounterTable counters, Predicate<PortId> fresh) {
  /**
   * With fewer ticks than this, a port waits for only a few percent of the time, even with the
   * longest tick on the slowest link.
   */
  private static final double FEWEST_TICKS_A_SECOND = 1e5;

  /** The ports that waited at least this share, which is some hundredths or more. */
  Stream<PortId> waiting(double share) {
    return counters.waitingAbove(FEWEST_TICKS_A_SECOND).filter(port -> waited(port) >= share);
  }

  /** An adapter is taken to have the tick of its switch. */
  double waited(PortId port) {
    Double ticks = counters.waitTicksPerSecond(port);
    Double tick = ticks == null || !fresh.test(port) ? null : waits.likelyTickSeconds(port);
    return ticks == null || tick == null ? Double.NaN : ticks * tick;
  }

  double sent(PortId port) {
    Double bytes = counters.xmitBytesPerSecond(port);
    LinkRate rate = bytes == null || !fresh.test(port) ? null : waits.rate(port);
    return bytes == null || rate == null ? Double.NaN : rate.utilizationPercent(bytes) / 100;
  }
}
