package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.model.Counter;

/** Which counters a simulated node has, as its ClassPortInfo tells. Each adds to the one before. */
public enum CounterSupport {
  /** PortCounters alone: 32 bits of traffic, and no PortXmitWait. */
  NARROW_ONLY(0, 0),
  /** 64-bit data and packets, and PortXmitWait. */
  EXTENDED_NO_CASTS(ClassPortInfo.HAS_EXTENDED_NO_CASTS | ClassPortInfo.HAS_XMIT_WAIT, 0),
  /** Unicast and multicast counts, and QP1Dropped. */
  EXTENDED(
      ClassPortInfo.HAS_EXTENDED | ClassPortInfo.HAS_XMIT_WAIT | ClassPortInfo.HAS_QP1_DROPPED, 0),
  /** 64-bit error counters, so that one MAD reads a port. A node starts with this. */
  EXTENDED_ERRORS(EXTENDED.mask, ClassPortInfo.HAS_EXTENDED_ERRORS);

  final int mask;
  final int mask2;

  CounterSupport(int mask, int mask2) {
    this.mask = mask;
    this.mask2 = mask2;
  }

  boolean has(Counter counter, boolean extended) {
    if (extended && counter.kind() != Counter.Kind.DATA && counter.kind() != Counter.Kind.PACKETS) {
      return this == EXTENDED_ERRORS;
    }
    return switch (counter) {
      case XMIT_WAIT -> (mask & ClassPortInfo.HAS_XMIT_WAIT) != 0;
      case QP1_DROPPED -> (mask & ClassPortInfo.HAS_QP1_DROPPED) != 0;
      case UNICAST_XMIT_PACKETS,
          UNICAST_RCV_PACKETS,
          MULTICAST_XMIT_PACKETS,
          MULTICAST_RCV_PACKETS ->
          (mask & ClassPortInfo.HAS_EXTENDED) != 0;
      default -> true;
    };
  }
}
