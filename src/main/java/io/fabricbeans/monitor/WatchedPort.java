package io.fabricbeans.monitor;

import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One port of this host and its past, whatever its device is called at the moment. */
final class WatchedPort {
  /** A new port brings a poll forward, and rates over so short a time would be noise. */
  private static final long SHORTEST_GAP_MILLIS = 500;

  record Polled(LocalReading reading, @Nullable PortCounters counters) {}

  private volatile LocalPort port;
  private volatile boolean present = true;
  private volatile boolean displaced;
  private volatile @Nullable PortId id;
  private volatile @Nullable LinkRate bestRate;
  private volatile @Nullable Polled polled;
  private @Nullable Instant repairedAt;

  WatchedPort(LocalPort port) {
    this.port = port;
  }

  /** As the last scan that had it listed it. */
  LocalPort port() {
    return port;
  }

  boolean present() {
    return present;
  }

  @Nullable LinkRate bestRate() {
    return bestRate;
  }

  @Nullable Polled polled() {
    return polled;
  }

  String name() {
    PortId known = id;
    return Text.oneLine(port.label())
        + (displaced && known != null ? " (" + known.node() + ")" : "");
  }

  /** The function counts, since an SMI device shows the GUID of its parent. */
  boolean hasGuidOf(LocalPort listed) {
    return listed.id() != null && listed.id().equals(id) && listed.function() == port.function();
  }

  boolean hasLabelOf(LocalPort listed) {
    return listed.label().equals(port.label());
  }

  synchronized void listed(LocalPort listed) {
    if (listed.id() != null) {
      if (id != null && !listed.id().equals(id)) {
        // Another adapter in the same place: what its counters hold is no increase.
        polled = null;
      }
      id = listed.id();
    }
    LinkRate rate = activeRate(listed);
    LinkRate best = bestRate;
    if (rate != null && (best == null || rate.dataGbps() > best.dataGbps())) {
      bestRate = rate;
    }
    port = listed;
    present = true;
    displaced = false;
  }

  void missing(boolean labelTaken) {
    present = false;
    displaced = labelTaken;
  }

  /** Takes in a reading, unless the device changed its name or GUID while it was {@code asked}. */
  synchronized void read(LocalPort asked, LocalReading reading) {
    if (!hasLabelOf(asked) || (asked.id() != null && !hasGuidOf(asked))) {
      return;
    }
    Polled last = polled;
    PortCounters known = last == null ? null : last.counters();
    CounterSample sample = reading.sample();
    if (sample == null) {
      polled = new Polled(reading, known);
    } else if (known == null) {
      polled = new Polled(reading, PortCounters.first(sample));
      repairedAt = null;
    } else if (repairedAt != null) {
      polled = new Polled(reading, known.next(sample, false));
      repairedAt = sample.takenAtMillis() < repairedAt.toEpochMilli() ? repairedAt : null;
    } else {
      boolean soon = sample.takenAtMillis() - known.raw().takenAtMillis() < SHORTEST_GAP_MILLIS;
      polled = new Polled(reading, soon ? known : known.next(sample, true));
    }
  }

  /** Forgives the errors so far, and those that the first reading from {@code now} on will show. */
  synchronized void repaired(Instant now) {
    Polled last = polled;
    if (last != null && last.counters() != null) {
      polled = new Polled(last.reading(), last.counters().withoutRecentErrors());
      repairedAt = now;
    }
  }

  synchronized void acceptRate() {
    bestRate = activeRate(port);
  }

  private static @Nullable LinkRate activeRate(LocalPort port) {
    LinkStatus link = port.link();
    return link != null && link.active() ? link.rate() : null;
  }
}
