package io.fabricbeans.infiniband.transport;

/** A node, as far as the limit on requests in flight to one node is concerned. */
public final class Target {
  final Lane smps = new Lane(this);
  final Lane general = new Lane(this);
  int inFlight;
}
