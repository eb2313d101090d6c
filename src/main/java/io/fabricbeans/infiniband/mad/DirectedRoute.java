package io.fabricbeans.infiniband.mad;

import java.util.Arrays;

/** The ports by which an SMP leaves each node on its way, beginning with our own. */
public final class DirectedRoute {
  public static final int MAX_HOPS = 63;

  /** The LID that stands for "follow the route". */
  public static final int PERMISSIVE_LID = 0xFFFF;

  /** The route to the node that we are on. */
  public static final DirectedRoute LOCAL = new DirectedRoute(new byte[0]);

  public static final Field HOP_POINTER = Field.bytes(6, 1);
  public static final Field HOP_COUNT = Field.bytes(7, 1);
  public static final Field SOURCE_LID = Field.bytes(32, 2);
  public static final Field DESTINATION_LID = Field.bytes(34, 2);

  /** The initial path begins at byte 128, and its entry 0 is unused. */
  private static final int FIRST_HOP = 129;

  private final byte[] ports;

  private DirectedRoute(byte[] ports) {
    this.ports = ports;
  }

  /** The route that an SMP carries. */
  public static DirectedRoute of(Mad smp) {
    int hops = Math.min(smp.get(HOP_COUNT), MAX_HOPS);
    return new DirectedRoute(Arrays.copyOfRange(smp.bytes(), FIRST_HOP, FIRST_HOP + hops));
  }

  /** One hop further, out of {@code port} of the node that this route ends at. */
  public DirectedRoute then(int port) {
    if (ports.length == MAX_HOPS) {
      throw new IllegalStateException("a directed route has at most 63 hops");
    }
    byte[] longer = Arrays.copyOf(ports, ports.length + 1);
    longer[ports.length] = (byte) port;
    return new DirectedRoute(longer);
  }

  public int hops() {
    return ports.length;
  }

  /** The port of a hop, counted from 0. */
  public int port(int hop) {
    return ports[hop] & 0xFF;
  }

  /** Makes an SMP follow this route from end to end. */
  public void writeTo(Mad smp) {
    smp.set(HOP_POINTER, 0)
        .set(HOP_COUNT, ports.length)
        .set(SOURCE_LID, PERMISSIVE_LID)
        .set(DESTINATION_LID, PERMISSIVE_LID);
    System.arraycopy(ports, 0, smp.bytes(), FIRST_HOP, ports.length);
  }

  /** The route as {@code smpquery -D} takes it: {@code 0,1,17}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder("0");
    for (int hop = 0; hop < ports.length; hop++) {
      text.append(',').append(port(hop));
    }
    return text.toString();
  }
}
