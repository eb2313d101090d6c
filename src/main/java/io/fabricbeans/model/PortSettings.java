package io.fabricbeans.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the subnet manager has set on an InfiniBand port whose link is up.
 *
 * @param mtu the largest payload that the port sends, in bytes; null if it tells none
 * @param virtualLanes how many it uses for data; null if it tells none
 * @param enforcesPartitions whether it is a switch's, and drops packets whose P_Key it lacks
 */
public record PortSettings(
    @Nullable Integer mtu, @Nullable Integer virtualLanes, boolean enforcesPartitions) {
  private static final List<Integer> MTUS = List.of(256, 512, 1024, 2048, 4096);
  private static final List<Integer> LANES = List.of(1, 2, 4, 8, 15);

  /** Of PortInfo's NeighborMTU and OperationalVLs. */
  public static PortSettings ofCodes(int mtu, int lanes, boolean enforcesPartitions) {
    return new PortSettings(mtuOf(mtu), coded(LANES, lanes), enforcesPartitions);
  }

  /** The bytes that an MTU's code stands for, or null if it stands for none. */
  public static @Nullable Integer mtuOf(int code) {
    return coded(MTUS, code);
  }

  private static @Nullable Integer coded(List<Integer> values, int code) {
    return code >= 1 && code <= values.size() ? values.get(code - 1) : null;
  }
}
