package io.fabricbeans.infiniband.sim;

/** The bits and errors that a simulated port has received. The subnet's lock guards it. */
final class Receiver {
  static final double HEALTHY_RAW_RATE = 4e-9;

  /** A port starts with this much behind it, so that its first reading shows a rate. */
  private static final double HEAD_START_SECONDS = 600;

  double rawRate = HEALTHY_RAW_RATE;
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
  Receiver read(DevicePort port) {
    if (!started) {
      started = true;
      countedAt = System.nanoTime();
      pass(port, HEAD_START_SECONDS);
    }
    return catchUp(port);
  }

  /** Counts up to now, ahead of a change of rates. */
  Receiver catchUp(DevicePort port) {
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
    raw += more * rawRate;
    effective += more * effectiveRate;
    symbol += more * symbolRate;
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
