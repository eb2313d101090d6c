package io.fabricbeans.infiniband.sim;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Encodes the registers that describe a simulated node as a whole. */
final class ChassisRegisters {
  private ChassisRegisters() {}

  /** Fills in a register, or tells that the node has no such. */
  static boolean write(int id, ByteBuffer register, Device device) {
    if (id == 0x9020) {
      writeFirmware(register, device);
      return true;
    }
    if (!device.isSwitch()) {
      return false;
    }
    Chassis chassis = device.chassis();
    int fan = register.get(0) & 0xF;
    switch (id) {
      case 0x9021 -> {
        RegisterAgent.putText(register, 0x00, 24, serialNumber("SW", device));
        RegisterAgent.putText(register, 0x20, 20, "SIM-SWITCH");
      }
      case 0x900A ->
          register
              .putShort(0x06, (short) (chassis.celsius * 8))
              .putShort(0x0E, (short) (Chassis.WARNING_CELSIUS * 8));
      case 0x9001 -> register.putShort(0x04, tachometers(chassis, rpm -> true));
      case 0x9003 ->
          register.putInt(0x04, fan >= 1 && fan <= chassis.rpm.length ? chassis.rpm[fan - 1] : 0);
      case 0x9004 -> register.putInt(0x04, Chassis.LOWEST_RPM).putInt(0x08, Chassis.HIGHEST_RPM);
      case 0x9007 ->
          register
              .putShort(0x00, tachometers(chassis, rpm -> rpm < Chassis.LOWEST_RPM))
              .putShort(0x04, tachometers(chassis, rpm -> rpm > Chassis.HIGHEST_RPM));
      case 0x900D -> {
        writeSupply(register.slice(0x00, 0x50), device, 0);
        writeSupply(register.slice(0x50, 0x50), device, 1);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** The part that GeneralInfo and MGIR have in common. */
  static void writeFirmware(ByteBuffer info, Device device) {
    boolean isSwitch = device.isSwitch();
    List<Integer> version = device.model.firmware(isSwitch);
    int build = device.chassis().firmwareBuild;
    info.putInt(0x00, device.hardware.deviceId())
        .putInt(0x1C, (int) Math.max(1, device.chassis().uptimeSeconds()))
        .putInt(0x44, version.get(0))
        .putInt(0x48, version.get(1))
        .putInt(0x4C, build != 0 ? build : version.get(2));
    RegisterAgent.putText(info, 0x30, 16, isSwitch ? "SIM_0000000001" : "SIM_0000000002");
  }

  private static short tachometers(Chassis chassis, IntPredicate bySpeed) {
    return (short)
        IntStream.range(0, chassis.rpm.length)
            .filter(at -> bySpeed.test(chassis.rpm[at]))
            .map(at -> 2 << at)
            .sum();
  }

  private static void writeSupply(ByteBuffer bay, Device device, int number) {
    if (device.chassis().supplyPresent[number]) {
      boolean good = device.chassis().supplyGood[number];
      bay.putInt(0x00, good ? 0x5000_0010 : 0x5000_0000)
          .putInt(0x04, 2)
          .putInt(0x08, 0x8000_0000 | (good ? 150 : 0));
      RegisterAgent.putText(bay, 0x10, 12, serialNumber("P" + number, device));
      RegisterAgent.putText(bay, 0x30, 16, "SIM-SUPPLY");
    }
  }

  private static String serialNumber(String prefix, Device device) {
    return prefix + HexFormat.of().withUpperCase().toHexDigits(device.guid.value(), 10);
  }
}
