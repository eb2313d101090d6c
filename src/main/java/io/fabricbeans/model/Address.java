package io.fabricbeans.model;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a port is addressed. All ports of a switch share the address of its port 0.
 *
 * @param lid the first of 2^lmc LIDs, or null until a subnet manager assigns one
 * @param subnetManager whether the port claims to run a subnet manager (IsSM)
 * @param subnet null if the source does not tell
 */
public record Address(
    Guid portGuid, @Nullable Lid lid, int lmc, boolean subnetManager, @Nullable Subnet subnet) {
  /**
   * What a subnet manager last told the port of its subnet.
   *
   * @param prefix the first half of the port's GID, which is written and anonymized as a GUID is
   * @param manager the LID at which the port seeks the master; null if it has been given none
   */
  public record Subnet(Guid prefix, @Nullable Lid manager) {}

  /** For a source that tells neither the prefix nor the manager's LID. */
  public Address(Guid portGuid, @Nullable Lid lid, int lmc, boolean subnetManager) {
    this(portGuid, lid, lmc, subnetManager, null);
  }

  /** All the port's LIDs, which are none until a manager has assigned them. */
  public IntStream lids() {
    return lid == null ? IntStream.empty() : IntStream.range(lid.value(), lid.value() + (1 << lmc));
  }

  /** Whether {@code value} is one of this port's LIDs. */
  public boolean owns(int value) {
    return lid != null && value >= lid.value() && value - lid.value() < (1 << lmc);
  }
}
