package io.fabricbeans.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PortId;
import org.jspecify.annotations.Nullable;

/**
 * What goes one way through a port now.
 *
 * @param percent of the link's data rate, or null if that rate is not known
 */
record Traffic(double bytesPerSecond, @Nullable Integer percent) {
  static @Nullable Traffic sent(Situation situation, PortId id) {
    PortCounters counters = liveCounters(situation, id);
    return counters == null
        ? null
        : of(counters.xmitBytesPerSecond(), link(situation, id).xmitRate());
  }

  static @Nullable Traffic received(Situation situation, PortId id) {
    PortCounters counters = liveCounters(situation, id);
    return counters == null
        ? null
        : of(counters.rcvBytesPerSecond(), link(situation, id).rcvRate());
  }

  /** The port's counters, unless they tell of the past. */
  static @Nullable PortCounters liveCounters(Situation situation, PortId id) {
    Snapshot snapshot = situation.snapshot();
    return situation.doubt() == null && snapshot.countersLive(id)
        ? snapshot.counters().get(id)
        : null;
  }

  private static LinkStatus link(Situation situation, PortId id) {
    return requireNonNull(situation.snapshot().topology().port(id)).link();
  }

  private static @Nullable Traffic of(@Nullable Double bytesPerSecond, @Nullable LinkRate rate) {
    if (bytesPerSecond == null) {
      return null;
    }
    return new Traffic(
        bytesPerSecond,
        rate == null || !rate.known()
            ? null
            : (int) Math.round(rate.utilizationPercent(bytesPerSecond)));
  }
}
