package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The devices that behave as they were seen to in a capture of a real NDR cluster. A simulated node
 * is of the model that its vendor and device IDs name.
 */
enum DeviceModel {
  /** Its narrow and wide counters agree. Its last port leads to the SHARP node inside it. */
  QUANTUM_2(NodeKind.SWITCH, 0xD2F2, 65),
  /**
   * Two of its wide counters stay 0, and its one reason for a discard, a link that is down, wraps.
   */
  CONNECTX_7(NodeKind.HCA, 0x1021, 1),
  /** It answers for its counters, and refuses the vendor class. */
  SHARP_NODE(NodeKind.HCA, 0xCF09, 1),
  /** Any other device, which does all that the standard says. */
  STANDARD(NodeKind.HCA, 0, 1);

  private static final int MELLANOX = 0x2C9;

  private final NodeKind kind;
  private final int deviceId;
  final int portCount;

  DeviceModel(NodeKind kind, int deviceId, int portCount) {
    this.kind = kind;
    this.deviceId = deviceId;
    this.portCount = portCount;
  }

  static DeviceModel of(Hardware hardware) {
    return Stream.of(values())
        .filter(model -> hardware.vendorId() == MELLANOX && hardware.deviceId() == model.deviceId)
        .findFirst()
        .orElse(STANDARD);
  }

  Hardware hardware(Guid systemImage) {
    return new Hardware(kind, systemImage, MELLANOX, deviceId, portCount);
  }

  /** The counters whose wide register stays 0 while the narrow one counts. */
  Set<Counter> countedOnlyNarrow() {
    return this == CONNECTX_7 ? Set.of(Counter.SYMBOL_ERRORS, Counter.LINK_DOWNED) : Set.of();
  }
}
