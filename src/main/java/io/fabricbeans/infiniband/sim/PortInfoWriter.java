package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Encodes a simulated port as PortInfo. It shares no table of codes with the decoder. */
final class PortInfoWriter {
  // In each list, the position is the bit.
  private static final List<Width> WIDTHS =
      List.of(Width.X1, Width.X4, Width.X8, Width.X12, Width.X2);
  private static final List<Speed> SPEEDS = List.of(Speed.SDR, Speed.DDR, Speed.QDR);
  private static final List<Speed> EXTENDED_SPEEDS =
      List.of(Speed.FDR, Speed.EDR, Speed.HDR, Speed.NDR);
  private static final List<Speed> EXTENDED_SPEEDS2 = List.of(Speed.XDR);
  private static final int QDR = 4;
  private static final int NO_EXTENDED_SPEED_ENABLED = 30;

  private PortInfoWriter() {}

  static int capabilities(DevicePort endpoint) {
    int mask = endpoint.manager == null ? 0 : PortInfo.IS_SM;
    for (DevicePort exit : endpoint.exits()) {
      if (exit.peer != null
          && (!exit.rate.speed().known() || fastest(exit).compareTo(Speed.FDR) >= 0)) {
        mask |= PortInfo.HAS_EXTENDED_SPEEDS | PortInfo.HAS_CAPABILITY_MASK2;
        break;
      }
    }
    return mask;
  }

  private static Speed fastest(DevicePort port) {
    return Stream.concat(Stream.of(port.rate.speed()), port.supported.speeds().stream())
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  static void write(Block data, DevicePort port) {
    data.set(PortInfo.STATE, port.state().code())
        .set(PortInfo.PHYSICAL_STATE, port.physicalState().code())
        .set(PortInfo.PARTITION_ENFORCEMENT, port.enforcesPartitions ? 3 : 0)
        .set(PortInfo.NEIGHBOR_MTU, port.mtuCode)
        .set(PortInfo.OPERATIONAL_VLS, port.lanesCode);
    DevicePort home = port.endpoint();
    if (home.equals(port) || port.device.hasPlanes) {
      int capabilities = capabilities(home);
      Address.Subnet stray = home.straySubnet;
      data.set(PortInfo.SUBNET_PREFIX, stray == null ? Subnet.PREFIX : stray.prefix().value())
          .set(PortInfo.LID, home.lid)
          .set(PortInfo.LMC, home.lmc)
          .set(
              PortInfo.MASTER_SM_LID,
              stray == null || stray.manager() == null ? home.smLid : stray.manager().value())
          .set(PortInfo.CAPABILITY_MASK, capabilities)
          .set(
              PortInfo.CAPABILITY_MASK2,
              (capabilities & PortInfo.HAS_CAPABILITY_MASK2) == 0
                  ? 0
                  : PortInfo.HAS_EXTENDED_SPEEDS2 | PortInfo.HAS_PORT_INFO_EXTENDED);
    }
    // Like hardware, a port that is down goes on showing the rate that it last had.
    Set<Speed> active = Set.of(port.rate.speed());
    Set<Speed> enabled = port.enabled.speeds();
    Set<Speed> supported = port.supported.speeds();
    int extendedEnabled = bits(EXTENDED_SPEEDS, enabled);
    data.set(
            PortInfo.WIDTH_ACTIVE,
            port.rate.width().known()
                ? bits(WIDTHS, Set.of(port.rate.width()))
                : Integer.parseInt(port.rate.width().label()))
        .set(PortInfo.WIDTH_ENABLED, bits(WIDTHS, port.enabled.widths()))
        .set(PortInfo.WIDTH_SUPPORTED, bits(WIDTHS, port.supported.widths()))
        .set(PortInfo.SPEED_ACTIVE, basicBits(active))
        .set(PortInfo.SPEED_ENABLED, basicBits(enabled))
        .set(PortInfo.SPEED_SUPPORTED, basicBits(supported))
        .set(
            PortInfo.SPEED_EXT_ACTIVE,
            port.rate.speed().known()
                ? bits(EXTENDED_SPEEDS, active)
                : Integer.parseInt(port.rate.speed().label()))
        .set(
            PortInfo.SPEED_EXT_ENABLED,
            extendedEnabled == 0 ? NO_EXTENDED_SPEED_ENABLED : extendedEnabled)
        .set(PortInfo.SPEED_EXT_SUPPORTED, bits(EXTENDED_SPEEDS, supported))
        .set(PortInfo.SPEED_EXT2_ACTIVE, bits(EXTENDED_SPEEDS2, active))
        .set(PortInfo.SPEED_EXT2_ENABLED, bits(EXTENDED_SPEEDS2, enabled))
        .set(PortInfo.SPEED_EXT2_SUPPORTED, bits(EXTENDED_SPEEDS2, supported));
  }

  /** In the oldest speed fields, whatever is faster than QDR shows as QDR. */
  private static int basicBits(Set<Speed> speeds) {
    int bits = bits(SPEEDS, speeds);
    return Integer.bitCount(bits) < speeds.size() && !Set.of(Speed.unknown(0)).equals(speeds)
        ? bits | QDR
        : bits;
  }

  private static <T> int bits(List<T> positions, Set<T> members) {
    int bits = 0;
    for (int bit = 0; bit < positions.size(); bit++) {
      bits |= members.contains(positions.get(bit)) ? 1 << bit : 0;
    }
    return bits;
  }
}
