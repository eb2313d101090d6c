package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One port's counters, each 64 unsigned bits. A narrow register shows the same count, capped, so
 * clearing it clears the wide one too, as on the least forgiving hardware.
 */
final class CounterBank {
  private final long[] values = new long[Counter.ALL.size()];
  private final List<Flow> flows = new ArrayList<>(0);

  /** The discards that waited too long in a queue. Clearing the discards leaves it. */
  private long expired;

  private long caughtUpAt = System.nanoTime();

  /** A steady rise, worked out when somebody looks, so that traffic costs no thread. */
  private static final class Flow {
    final Counter counter;
    final double perSecond;
    double fraction;

    Flow(Counter counter, double perSecond) {
      this.counter = counter;
      this.perSecond = perSecond;
    }
  }

  long get(Counter counter) {
    return values[index(counter)];
  }

  void set(Counter counter, long value) {
    values[index(counter)] = value;
    if (counter == Counter.XMIT_DISCARDS) {
      expired = value;
    }
  }

  long expired() {
    return expired;
  }

  /**
   * An inactive discard also counts as a discard. Any other discard counts as an expired packet.
   */
  void add(Counter counter, long amount) {
    raise(counter, amount);
    if (counter == Counter.INACTIVE_DISCARDS) {
      raise(Counter.XMIT_DISCARDS, amount);
    } else if (counter == Counter.XMIT_DISCARDS) {
      expired += amount;
    }
  }

  private void raise(Counter counter, long amount) {
    long sum = get(counter) + amount;
    values[index(counter)] = Long.compareUnsigned(sum, amount) < 0 ? -1L : sum;
  }

  void clear(Counter counter) {
    values[index(counter)] = 0;
  }

  void clear() {
    Arrays.fill(values, 0);
    expired = 0;
  }

  void flow(Counter counter, double perSecond) {
    flows.removeIf(flow -> flow.counter == counter);
    flows.add(new Flow(counter, perSecond));
  }

  /** Accounts for the time since the last call, in which the link was active or was not. */
  void catchUp(boolean active) {
    long now = System.nanoTime();
    double seconds = (now - caughtUpAt) / 1e9;
    caughtUpAt = now;
    if (active) {
      for (Flow flow : flows) {
        flow.fraction += flow.perSecond * seconds;
        add(flow.counter, (long) flow.fraction);
        flow.fraction -= Math.floor(flow.fraction);
      }
    }
  }

  @SuppressWarnings("EnumOrdinal") // an index that lives only as long as the process
  private static int index(Counter counter) {
    return counter.ordinal();
  }
}
