package io.fabricbeans.model;

import static io.fabricbeans.model.CounterSample.MOST_BY_REASON;

/** What a port counted between two readings, whatever its technology. */
public record Growth(CounterSample before, CounterSample now) {
  /** 3.2 Tb/s, which is more than twelve XDR lanes carry. */
  private static final double BYTES_PER_SECOND = 4e11;

  private static final double SMALLEST_PACKET_BYTES = 16;

  /** Training a link takes far longer than a millisecond. */
  private static final double DROPS_PER_SECOND = 1000;

  /** A reading's time is not exact, least of all in a fabric manager's image. */
  private static final long SLACK_MILLIS = 10_000;

  /** Never negative. An event that a counter and its narrow twin both saw counts once. */
  public long of(Counter counter) {
    if (counter == Counter.INACTIVE_DISCARDS) {
      return inactiveDiscards();
    }
    if (!comparable(counter)) {
      return 0;
    }
    long wide = ofRegister(counter);
    long narrow = ofNarrowTwin(counter);
    // The two registers are read a moment apart. Following both would count the errors of that
    // moment twice.
    boolean narrowLeads =
        before.narrow(counter) != 0 && now.narrow(counter) != 0 && !now.saturated(counter);
    return narrowLeads ? narrow : Math.max(wide, narrow);
  }

  /** The same, without the discards that were for a link that was down. */
  public long blamed(Counter counter) {
    return of(counter) - (counter == Counter.XMIT_DISCARDS ? inactiveDiscards() : 0);
  }

  /** Whether the counter got stuck at its maximum by growing, and was not just found so. */
  public boolean filled(Counter counter) {
    boolean grew = now.narrow(counter) == 0 || ofNarrowTwin(counter) != 0;
    return now.saturated(counter) && grew && blamed(counter) != 0;
  }

  /** In the unit of the counter's total; NaN if that is not known. */
  public double perSecond(Counter counter) {
    return comparable(counter)
        ? perSecond(before.value(counter), before.takenAtMillis(), counter, now)
        : Double.NaN;
  }

  public static double perSecond(
      long before, long beforeMillis, Counter counter, CounterSample now) {
    long millis = now.takenAtMillis() - beforeMillis;
    long growth = now.value(counter) - before;
    return millis <= 0
            || now.saturated(counter)
            || fell(before, now.value(counter))
            || !possible(growth, beforeMillis, counter, now)
        ? Double.NaN
        : growth
            * 1000.0
            * (counter.kind() == Counter.Kind.DATA ? now.layout().dataUnitBytes() : 1)
            / millis;
  }

  /** Whether the fastest link could have counted this unsigned amount since then. */
  public static boolean possible(
      long growth, long sinceMillis, Counter counter, CounterSample now) {
    double perSecond =
        switch (counter.kind()) {
          case DATA -> BYTES_PER_SECOND / now.layout().dataUnitBytes();
          case WAIT -> BYTES_PER_SECOND;
          default ->
              counter == Counter.LINK_DOWNED || counter == Counter.LINK_ERROR_RECOVERY
                  ? DROPS_PER_SECOND
                  : BYTES_PER_SECOND / SMALLEST_PACKET_BYTES;
        };
    long millis = Math.max(0, now.takenAtMillis() - sinceMillis) + SLACK_MILLIS;
    return growth >= 0 && growth <= perSecond * millis / 1000;
  }

  public static boolean fell(long before, long now) {
    return Long.compareUnsigned(now, before) < 0;
  }

  /** A lower value means that somebody cleared the register, and all that it holds is new. */
  private static long between(long before, long now) {
    return fell(before, now) ? now : now - before;
  }

  /** A counter that changed width, as after a firmware update, is another register. */
  private boolean comparable(Counter counter) {
    return !now.beginsAnew()
        && before.has(counter)
        && now.has(counter)
        && before.layout().maximum(counter) == now.layout().maximum(counter);
  }

  private long ofRegister(Counter counter) {
    // A register that comes back from nonsense may show its old count again.
    if (before.nonsense(counter) && fell(before.value(counter), now.value(counter))) {
      return 0;
    }
    long growth = between(before.value(counter), now.value(counter));
    return possible(growth, before.takenAtMillis(), counter, now) ? growth : 0;
  }

  /** What a narrow twin holds when it is first read is old, and does not count as growth. */
  private long ofNarrowTwin(Counter counter) {
    if (before.layout().narrowSlot(counter) < 0) {
      return 0;
    }
    return before.narrow(counter) != 0
        ? between(before.narrow(counter), now.narrow(counter))
        : Math.max(0, now.narrow(counter) - before.count(counter));
  }

  /**
   * The part of the new discards that the port puts down to a link that was down. Its counts by
   * reason are not cleared with the discards, so only their growth tells. A port that had no
   * discards was not asked for them.
   */
  private long inactiveDiscards() {
    long discards = now.has(Counter.INACTIVE_DISCARDS) ? of(Counter.XMIT_DISCARDS) : 0;
    boolean asked = before.has(Counter.INACTIVE_DISCARDS);
    if (discards == 0 || (!asked && before.count(Counter.XMIT_DISCARDS) != 0)) {
      return 0;
    }
    long first = asked ? before.value(Counter.INACTIVE_DISCARDS) : 0;
    long last = now.value(Counter.INACTIVE_DISCARDS);
    long others = between(asked ? before.otherDiscards() : 0, now.otherDiscards());
    // On ConnectX-7 the count wraps. Where it stops instead, the other reasons tell.
    boolean all =
        ((first + discards) & MOST_BY_REASON) == last
            || (last == MOST_BY_REASON && now.otherDiscards() < MOST_BY_REASON);
    return Math.max(0, Math.min(all ? discards : between(first, last), discards - others));
  }
}
