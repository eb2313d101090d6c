package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.MadClass;

/** How long replies have lately taken, and therefore how long to wait for the next. */
final class ReplyTimes {
  /** The longest that one attempt waits for the subnet administrator, in timeouts. */
  private static final int LONGEST_SA_WAIT = 8;

  private static final int WAIT_FOR_A_TABLE = 60;

  /** A probe keeps its place in the window for at least a timeout divided by this. */
  private static final int PROBE_SHARE = 25;

  /** A probe also keeps its place for this many times as long as the slowest recent SMP took. */
  private static final int PROBE_PATIENCE = 4;

  private final long timeoutNanos;
  private long saLatencyNanos;
  private long slowestSmpNanos;

  ReplyTimes(long timeoutNanos) {
    this.timeoutNanos = timeoutNanos;
  }

  void noteReply(Request request) {
    if (request.madClass.smp()) {
      slowestSmpNanos =
          Math.max(System.nanoTime() - request.sentAt, slowestSmpNanos - slowestSmpNanos / 16);
    } else if (request.madClass == MadClass.SUBNET_ADMINISTRATION && !request.lengthy) {
      saLatencyNanos = System.nanoTime() - request.sentAt;
    }
  }

  /**
   * The timeout of the request's next attempt. A subnet administrator answers late while its
   * manager routes, so each attempt waits longer than the last. The first stays short, in case the
   * packet was merely lost.
   */
  long waitNanos(Request request) {
    if (request.madClass != MadClass.SUBNET_ADMINISTRATION) {
      return timeoutNanos;
    }
    if (request.lengthy) {
      return WAIT_FOR_A_TABLE * timeoutNanos;
    }
    long first = Math.max(timeoutNanos, 2 * saLatencyNanos);
    return Math.min(first << (2 * Math.min(request.timeouts, 2)), LONGEST_SA_WAIT * timeoutNanos);
  }

  /** How long an unanswered probe keeps its place in the window. */
  long probeNanos() {
    return Math.max(timeoutNanos / PROBE_SHARE, PROBE_PATIENCE * slowestSmpNanos);
  }
}
