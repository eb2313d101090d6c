package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.transport.MadLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach InfiniBand fabrics.
 *
 * @param ports the local ports to use, each as {@code mlx5_0:1}, {@code mlx5_0} or a port GUID; if
 *     empty, every InfiniBand port
 * @param maxHops how far to discover, from 1 to {@link #NO_HOP_LIMIT}
 * @param mKey the management key for SMPs; 0 on a subnet that has none
 * @param pKey the partition for counter and subnet administration requests
 * @param serviceLevel a fixed SL for counter requests, or null to ask the subnet administrator
 */
public record InfinibandSettings(
    List<String> ports,
    int maxHops,
    MadLimits limits,
    long mKey,
    int pKey,
    @Nullable Integer serviceLevel,
    VendorKeys vendorKeys,
    DiscoveryMethod discovery) {
  /** As far as a directed route can go. */
  public static final int NO_HOP_LIMIT = DirectedRoute.MAX_HOPS;

  public static final int DEFAULT_PARTITION = 0xFFFF;

  public static final InfinibandSettings DEFAULT =
      new InfinibandSettings(
          List.of(),
          NO_HOP_LIMIT,
          MadLimits.DEFAULT,
          0,
          DEFAULT_PARTITION,
          null,
          VendorKeys.NONE,
          DiscoveryMethod.AUTO);

  public InfinibandSettings {
    ports = List.copyOf(ports);
    if (maxHops < 1 || maxHops > NO_HOP_LIMIT) {
      throw new IllegalArgumentException("the hop limit must be from 1 to " + NO_HOP_LIMIT);
    }
    if (pKey < 0 || pKey > 0xFFFF || (pKey & 0x7FFF) == 0) {
      throw new IllegalArgumentException("a P_Key is 16 bits, and its lower 15 are not all zero");
    }
    if (serviceLevel != null && (serviceLevel < 0 || serviceLevel > 15)) {
      throw new IllegalArgumentException("a service level is from 0 to 15");
    }
  }

  public InfinibandSettings withPorts(List<String> others) {
    return new InfinibandSettings(
        others, maxHops, limits, mKey, pKey, serviceLevel, vendorKeys, discovery);
  }

  public InfinibandSettings withMaxHops(int hops) {
    return new InfinibandSettings(
        ports, hops, limits, mKey, pKey, serviceLevel, vendorKeys, discovery);
  }

  public InfinibandSettings withLimits(MadLimits others) {
    return new InfinibandSettings(
        ports, maxHops, others, mKey, pKey, serviceLevel, vendorKeys, discovery);
  }

  public InfinibandSettings withMKey(long key) {
    return new InfinibandSettings(
        ports, maxHops, limits, key, pKey, serviceLevel, vendorKeys, discovery);
  }

  public InfinibandSettings withPKey(int key) {
    return new InfinibandSettings(
        ports, maxHops, limits, mKey, key, serviceLevel, vendorKeys, discovery);
  }

  public InfinibandSettings withServiceLevel(@Nullable Integer level) {
    return new InfinibandSettings(ports, maxHops, limits, mKey, pKey, level, vendorKeys, discovery);
  }

  public InfinibandSettings discoveringBy(DiscoveryMethod method) {
    return new InfinibandSettings(
        ports, maxHops, limits, mKey, pKey, serviceLevel, vendorKeys, method);
  }

  /** Leaves the M_Key out, so that it cannot reach a log. */
  @Override
  public String toString() {
    return "InfinibandSettings[ports=%s, maxHops=%d, %s, pKey=0x%04x, serviceLevel=%s]"
        .formatted(ports, maxHops, limits, pKey, serviceLevel);
  }
}
