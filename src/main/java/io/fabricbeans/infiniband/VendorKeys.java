package io.fabricbeans.infiniband;

import io.fabricbeans.model.Guid;
import java.util.Map;

/**
 * The VS_Keys that NVIDIA's management class may need.
 *
 * @param usual for every port that has none of its own; 0 on a subnet without keys
 */
public record VendorKeys(long usual, Map<Guid, Long> byPortGuid) {
  public static final VendorKeys NONE = new VendorKeys(0, Map.of());

  public VendorKeys {
    byPortGuid = Map.copyOf(byPortGuid);
  }

  long of(Guid portGuid) {
    return byPortGuid.getOrDefault(portGuid, usual);
  }

  /** Leaves the keys out, so that they cannot reach a log. */
  @Override
  public String toString() {
    return "VendorKeys";
  }
}
