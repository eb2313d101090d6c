package io.fabricbeans.model;

import static java.util.Objects.requireNonNull;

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
  /** For a switch that is one chip. */
  public SwitchTables(LinearTable linear, @Nullable MulticastTable multicast, boolean adaptive) {
    this(linear, multicast, adaptive, Map.of());
  }

  /** The tables of the chip that carries this plane. */
  public SwitchTables ofPlane(int plane) {
    return new SwitchTables(requireNonNull(planes.get(plane)), null, adaptive);
  }

  /** The same tables, for a switch that is known not to route adaptively. */
  public SwitchTables withoutAdaptiveRouting() {
    return new SwitchTables(linear, multicast, false, planes);
  }
}
