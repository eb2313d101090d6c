package io.fabricbeans.snapshot.physical;

import org.jspecify.annotations.Nullable;

/**
 * What is stored about a node, and kept while the node is out of reach.
 *
 * @param goodSupplies bit n is set if power supply n has been good
 */
public record KnownDevice(
    @Nullable String firmwareVersion,
    @Nullable String psid,
    @Nullable String serialNumber,
    @Nullable String partNumber,
    int goodSupplies) {
  public static final KnownDevice NONE = new KnownDevice(null, null, null, null, 0);

  boolean wasGood(int supply) {
    return (goodSupplies & 1 << supply) != 0;
  }
}
