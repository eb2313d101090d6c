package io.fabricbeans.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The forwarding tables of one switch.
 *
 * @param linear whole: a switch of which a block is missing counts as unread
 * @param multicast null if it was not read
 * @param adaptive whether the switch may also send by other ports than {@code linear} names
 * @param planes of a switch with a chip for each plane: each chip's table by its plane, of which
 *     {@code linear} is the first. Else empty.
 */
public record SwitchTables(
    LinearTable linear,
    @Nullable MulticastTable multicast,
    boolean adaptive,
    Map<Integer, LinearTable> planes) {
  /** Of a switch that is one chip. */
  public SwitchTables(LinearTable linear, @Nullable MulticastTable multicast, boolean adaptive) {
    this(linear, multicast, adaptive, Map.of());
  }

  /** The same of a switch that sends by its tables alone. */
  public SwitchTables withoutAdaptiveRouting() {
    return new SwitchTables(linear, multicast, false, planes);
  }
}
