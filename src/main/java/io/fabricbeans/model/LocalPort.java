package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * A port of this host.
 *
 * @param id the port as a fabric knows it, or null if the host does not tell its node's GUID
 * @param skipReason why no fabric is watched through this port, or null if one can be
 */
public record LocalPort(
    String device,
    int number,
    Technology technology,
    @Nullable String firmware,
    @Nullable PortId id,
    @Nullable Address address,
    @Nullable LinkStatus link,
    @Nullable String skipReason,
    PortFunction function) {

  /** The port as settings name it: {@code mlx5_0:1}. */
  public String label() {
    return device + ":" + number;
  }

  /** This port with another reason for being skipped, or with none. */
  public LocalPort skipped(@Nullable String reason) {
    return new LocalPort(device, number, technology, firmware, id, address, link, reason, function);
  }
}
