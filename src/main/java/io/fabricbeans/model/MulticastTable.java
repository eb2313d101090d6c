package io.fabricbeans.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ports by which a switch sends each multicast group. Port 0 is the switch itself. */
public final class MulticastTable {
  public static final int FIRST_MLID = 0xC000;
  public static final MulticastTable EMPTY = new MulticastTable(Map.of());

  /** Sorted. Each entry is {@code (mlid - FIRST_MLID) * 256 + port}. */
  private final int[] entries;

  /** Copies the ports of each multicast LID. */
  public MulticastTable(Map<Integer, BitSet> groups) {
    entries =
        groups.entrySet().stream()
            .flatMapToInt(
                group -> group.getValue().stream().map(port -> entry(group.getKey(), port)))
            .sorted()
            .toArray();
  }

  /** The multicast LIDs that have a port here, in rising order. */
  public IntStream groups() {
    return Arrays.stream(entries).map(entry -> FIRST_MLID + (entry >> 8)).distinct();
  }

  /** Empty if the switch does not forward the group. */
  public BitSet ports(int mlid) {
    BitSet ports = new BitSet();
    int found = Arrays.binarySearch(entries, entry(mlid, 0));
    for (int i = found < 0 ? -found - 1 : found;
        i < entries.length && entries[i] < entry(mlid + 1, 0);
        i++) {
      ports.set(entries[i] & 0xFF);
    }
    return ports;
  }

  private static int entry(int mlid, int port) {
    return (mlid - FIRST_MLID) << 8 | port;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MulticastTable table && Arrays.equals(entries, table.entries);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(entries);
  }
}
