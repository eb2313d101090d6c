package io.fabricbeans.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A switch's unicast table: the port by which it sends each LID from 0 to its top. */
public final class LinearTable {
  /** How many LIDs are read at once. */
  public static final int BLOCK_SIZE = 64;

  private final byte[] ports;

  /** Takes the array over: the caller must not change it. It has a byte for each LID. */
  public LinearTable(byte[] ports) {
    this.ports = ports;
  }

  /** The highest LID that the switch forwards. */
  public int top() {
    return ports.length - 1;
  }

  /** The port, where 0 is the switch itself, or {@link FabricSource#NO_PORT}. */
  public int port(int lid) {
    return lid < ports.length ? ports[lid] & 0xFF : FabricSource.NO_PORT;
  }

  /** A copy, with a byte for each LID up to the top. */
  public byte[] toBytes() {
    return ports.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LinearTable table && Arrays.equals(ports, table.ports);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(ports);
  }
}
