package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.Mad;

/** What a transport hands back. Its MAD is valid only until the next receive. */
public sealed interface Arrival {
  Mad mad();

  /** A reply, or a Report that nobody asked for. It may be short, late or nonsense. */
  record Received(Mad mad, MadAddress from) implements Arrival {}

  /** A request that got no reply in time. Only the header of the MAD is valid. */
  record Expired(Mad mad) implements Arrival {}
}
