package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * How a port is addressed. All ports of a switch share the address of its port 0.
 *
 * @param lid the first of 2^lmc LIDs, or null until a subnet manager assigns one
 * @param subnetManager whether the port claims to run a subnet manager (IsSM)
 */
public record Address(Guid portGuid, @Nullable Lid lid, int lmc, boolean subnetManager) {
  /** Whether {@code value} is one of this port's LIDs. */
  public boolean owns(int value) {
    return lid != null && value >= lid.value() && value - lid.value() < (1 << lmc);
  }
}
