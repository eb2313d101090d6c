package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * What a cable says of itself. With separable optics it is the module in this port, so the two ends
 * of a link differ.
 *
 * @param type {@code passive copper}, {@code active cable} or {@code optical module}
 */
public record CableIdentity(
    @Nullable String vendor,
    @Nullable String partNumber,
    @Nullable String serialNumber,
    @Nullable String type,
    @Nullable Double lengthMeters) {
  public static final String PASSIVE_COPPER = "passive copper";
  public static final String ACTIVE_CABLE = "active cable";
  public static final String OPTICAL_MODULE = "optical module";

  public boolean passiveCopper() {
    return PASSIVE_COPPER.equals(type);
  }
}
