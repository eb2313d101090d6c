package io.fabricbeans.infiniband.transport;

/** A node, as far as the limit on requests in flight to one node is concerned. */
public final class Target {
  final NodeQueue smps = new NodeQueue(this);
  final NodeQueue general = new NodeQueue(this);
  int inFlight;
}
