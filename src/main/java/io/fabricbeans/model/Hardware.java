package io.fabricbeans.model;

/** What a node is made of. Switches that share a system image GUID are one chassis. */
public record Hardware(
    NodeKind kind, Guid systemImageGuid, int vendorId, int deviceId, int portCount) {
  public static final int MELLANOX = 0x2C9;
  public static final int SHARP_DEVICE = 0xCF09;
  public static final int QUANTUM_3 = 0xD2F4;

  private static final int QLOGIC = 0x1175;

  public boolean isMellanox() {
    return vendorId == MELLANOX;
  }

  /** Whether a node so described is the SHARP engine inside a switch, which shows as an adapter. */
  public boolean isAggregationNode(String description) {
    return kind == NodeKind.HCA
        && ((vendorId == MELLANOX && deviceId == SHARP_DEVICE)
            || description.strip().endsWith(" Aggregation Node"));
  }

  /**
   * Whether it is a switch of a make that can route adaptively, if its manager has turned that on.
   */
  public boolean mayRouteAdaptively() {
    return kind == NodeKind.SWITCH && (vendorId == MELLANOX || vendorId == QLOGIC);
  }

  /** Whether it is a switch of the XDR generation, whose links have planes. */
  public boolean hasPlanes() {
    return deviceId == QUANTUM_3 && vendorId == MELLANOX && kind == NodeKind.SWITCH;
  }
}
