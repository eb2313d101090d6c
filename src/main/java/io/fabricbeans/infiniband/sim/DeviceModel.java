package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import java.util.List;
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
   * Two of its wide counters stay 0. Of the reasons for discards it counts only
   * PortInactiveDiscards, which wraps.
   */
  CONNECTX_7(NodeKind.HCA, 0x1021, 1),
  /** It answers for its counters, and refuses the vendor class. */
  SHARP_NODE(NodeKind.HCA, Hardware.SHARP_DEVICE, 1),
  /** Any other device, which does all that the standard says. */
  STANDARD(NodeKind.HCA, 0, 1);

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
        .filter(model -> hardware.isMellanox() && hardware.deviceId() == model.deviceId)
        .findFirst()
        .orElse(STANDARD);
  }

  Hardware hardware(Guid systemImage) {
    return new Hardware(kind, systemImage, Hardware.MELLANOX, deviceId, portCount);
  }

  /** The counters whose wide register stays 0 while the narrow one counts. */
  Set<Counter> countedOnlyNarrow() {
    return this == CONNECTX_7 ? Set.of(Counter.SYMBOL_ERRORS, Counter.LINK_DOWNED) : Set.of();
  }

  List<Integer> firmware(boolean isSwitch) {
    return switch (this) {
      case QUANTUM_2 -> List.of(31, 2012, 1024);
      case CONNECTX_7 -> List.of(28, 40, 1000);
      default -> isSwitch ? List.of(27, 2012, 1010) : List.of(20, 39, 1002);
    };
  }

  /**
   * Whether its ports take OSFP modules as those of the capture did. Their light is told in whole
   * dBm, their fibres can be taken off, and a link over copper has another FEC with retransmission.
   */
  boolean hasOsfpCages() {
    return this == QUANTUM_2 || this == CONNECTX_7;
  }

  /** Whether the port is at one end of the link to a SHARP node, which has no cable and no FEC. */
  boolean isInternal(int port) {
    return this == SHARP_NODE || (this == QUANTUM_2 && port == portCount);
  }

  /** The first of the ports that share a module, and so a serial number, with this one. */
  int firstOfCage(int port) {
    return this == QUANTUM_2 ? port - (port - 1) % 2 : port;
  }
}
