package io.fabricbeans.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A switch's unicast table: the port by which it sends each LID from 0 to its top. It is kept in
 * pages, so that tables can share what they have in common.
 */
public final class LinearTable {
  /** How many LIDs are read at once. */
  public static final int BLOCK_SIZE = 64;

  private static final int PAGE_BITS = 9;
  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private final byte[][] pages;
  private final int size;

  /** Copies a byte for each LID. */
  public LinearTable(byte[] ports) {
    size = ports.length;
    pages = new byte[(size + PAGE_SIZE - 1) / PAGE_SIZE][];
    Arrays.setAll(
        pages, n -> Arrays.copyOfRange(ports, n * PAGE_SIZE, Math.min((n + 1) * PAGE_SIZE, size)));
  }

  /** The same, but takes no room for the pages that an {@code earlier} reading has too. */
  public LinearTable(byte[] ports, LinearTable earlier) {
    this(ports);
    for (int n = 0; n < Math.min(pages.length, earlier.pages.length); n++) {
      if (Arrays.equals(pages[n], earlier.pages[n])) {
        pages[n] = earlier.pages[n];
      }
    }
  }

  /** The highest LID that the switch forwards. */
  public int top() {
    return size - 1;
  }

  /** The port, where 0 is the switch itself, or {@link FabricSource#NO_PORT}. */
  public int port(int lid) {
    return lid < size
        ? pages[lid >> PAGE_BITS][lid & (PAGE_SIZE - 1)] & 0xFF
        : FabricSource.NO_PORT;
  }

  /** A copy, with a byte for each LID up to the top. */
  public byte[] toBytes() {
    byte[] ports = new byte[size];
    for (int n = 0; n < pages.length; n++) {
      System.arraycopy(pages[n], 0, ports, n * PAGE_SIZE, pages[n].length);
    }
    return ports;
  }

  /**
   * The LIDs that the switch sends by another port than before. New and lost entries do not count.
   */
  public BitSet rerouted(LinearTable earlier) {
    BitSet lids = new BitSet();
    IntStream.range(0, equals(earlier) ? 0 : size)
        .filter(
            lid ->
                port(lid) != earlier.port(lid)
                    && Math.max(port(lid), earlier.port(lid)) != FabricSource.NO_PORT)
        .forEach(lids::set);
    return lids;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LinearTable table && Arrays.deepEquals(pages, table.pages);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(pages);
  }
}
