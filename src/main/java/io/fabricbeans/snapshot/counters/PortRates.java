package io.fabricbeans.snapshot.counters;

/** Bytes and ticks a second between a port's last two readings. NaN is what is not known. */
record PortRates(double xmit, double rcv, double waits) {
  static final PortRates UNKNOWN = new PortRates(Double.NaN, Double.NaN, Double.NaN);
}
