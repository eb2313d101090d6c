package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Speed;
import org.jspecify.annotations.Nullable;

/** The bits and errors that a simulated port has received. The subnet's lock guards it. */
final class ReceivedBits {
  /** The median of a published survey. */
  private static final double HEALTHY_RAW_RATE = 4e-9;

  /** Links below HDR have two levels of signal and not four, and far fewer errors. */
  private static final double HEALTHY_RAW_RATE_BELOW_HDR = 1e-14;

  /** A port starts with this much behind it, so that its first reading shows a rate. */
  private static final double HEAD_START_SECONDS = 600;

  /** Null for that of a healthy link. */
  @Nullable Double rawRate;

  double effectiveRate;
  double symbolRate;

  double seconds;
  double bits;
  double raw;
  double effective;
  double symbol;

  private boolean started;
  private long countedAt;

  /** Counts up to now, for a reading. Rates that are set before the first hold from the start. */
  ReceivedBits read(DevicePort port) {
    if (!started) {
      started = true;
      countedAt = System.nanoTime();
      pass(port, HEAD_START_SECONDS);
    }
    return catchUp(port);
  }

  /** Counts up to now, ahead of a change of rates. */
  ReceivedBits catchUp(DevicePort port) {
    if (started) {
      long now = System.nanoTime();
      pass(port, (now - countedAt) / 1e9);
      countedAt = now;
    }
    return this;
  }

  void pass(DevicePort port, double elapsed) {
    double more = port.up() ? port.rate.nominalGbps() * 1e9 * elapsed : 0;
    seconds += elapsed;
    bits += more;
    raw += more * (rawRate != null ? rawRate : healthyRawRate(port));
    effective += more * effectiveRate;
    symbol += more * symbolRate;
  }

  private static double healthyRawRate(DevicePort port) {
    return port.rate.speed().compareTo(Speed.HDR) < 0
        ? HEALTHY_RAW_RATE_BELOW_HDR
        : HEALTHY_RAW_RATE;
  }

  void clear() {
    started = true;
    countedAt = System.nanoTime();
    seconds = 0;
    bits = 0;
    raw = 0;
    effective = 0;
    symbol = 0;
  }
}
