package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.PKeyTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach InfiniBand fabrics.
 *
 * @param ports the local ports to use, each as {@code mlx5_0:1}, {@code mlx5_0} or a port GUID; if
 *     empty, every InfiniBand port
 * @param maxHops how far to discover, from 1 to {@link #NO_HOP_LIMIT}
 * @param pKey the partition for counter and subnet administration requests
 * @param serviceLevel a fixed SL for counter requests, or null to ask the subnet administrator
 */
public record InfinibandSettings(
    List<String> ports,
    int maxHops,
    MadLimits limits,
    KeySettings keys,
    int pKey,
    @Nullable Integer serviceLevel,
    DiscoveryMethod discovery) {
  /** As far as a directed route can go. */
  public static final int NO_HOP_LIMIT = DirectedRoute.MAX_HOPS;

  public static final InfinibandSettings DEFAULT =
      new InfinibandSettings(
          List.of(),
          NO_HOP_LIMIT,
          MadLimits.DEFAULT,
          KeySettings.NONE,
          PKeyTable.DEFAULT_PARTITION | PKeyTable.FULL,
          null,
          DiscoveryMethod.AUTO);

  public InfinibandSettings {
    ports = List.copyOf(ports);
    if (maxHops < 1 || maxHops > NO_HOP_LIMIT) {
      throw new IllegalArgumentException("the hop limit must be from 1 to " + NO_HOP_LIMIT);
    }
    if (pKey < 0 || pKey > 0xFFFF || PKeyTable.partitionOf(pKey) == 0) {
      throw new IllegalArgumentException("a P_Key is 16 bits, and its lower 15 are not all zero");
    }
    if (serviceLevel != null && (serviceLevel < 0 || serviceLevel > 15)) {
      throw new IllegalArgumentException("a service level is from 0 to 15");
    }
  }

  public InfinibandSettings withPorts(List<String> others) {
    return new InfinibandSettings(others, maxHops, limits, keys, pKey, serviceLevel, discovery);
  }

  public InfinibandSettings withMaxHops(int hops) {
    return new InfinibandSettings(ports, hops, limits, keys, pKey, serviceLevel, discovery);
  }

  public InfinibandSettings withLimits(MadLimits others) {
    return new InfinibandSettings(ports, maxHops, others, keys, pKey, serviceLevel, discovery);
  }

  public InfinibandSettings withMKey(long key) {
    return keyedBy(new KeySettings(key, keys.vendorKeys(), keys.directories()));
  }

  public InfinibandSettings keyedBy(KeySettings others) {
    return new InfinibandSettings(ports, maxHops, limits, others, pKey, serviceLevel, discovery);
  }

  public InfinibandSettings withPKey(int key) {
    return new InfinibandSettings(ports, maxHops, limits, keys, key, serviceLevel, discovery);
  }

  public InfinibandSettings withServiceLevel(@Nullable Integer level) {
    return new InfinibandSettings(ports, maxHops, limits, keys, pKey, level, discovery);
  }

  public InfinibandSettings discoveringBy(DiscoveryMethod method) {
    return new InfinibandSettings(ports, maxHops, limits, keys, pKey, serviceLevel, method);
  }
}
