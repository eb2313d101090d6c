package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Speed;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the registers of a simulated port. As on hardware, a switch's registers number its ports
 * differently, and two ports share the eight lanes of a module.
 */
final class PortRegisters {
  static final int PCAM = 0x507F;

  static final int BY_COMMAND = 22;
  static final int CABLE_PULLED = 23;

  private static final int LANES = 4;
  private static final int BINS = 16;
  private static final int CODEWORD_BITS = 5440;
  private static final int PAGE = 8;
  private static final int RS_271_WITH_PLR = 13;

  private PortRegisters() {}

  /** Port n of a switch is local port 2n - 1, where a byte can hold that. */
  static @Nullable DevicePort portOf(ByteBuffer register, DevicePort endpoint) {
    int local = register.get(1) & 0xFF;
    Device device = endpoint.device;
    if (!device.isSwitch()) {
      return local == endpoint.number ? endpoint : null;
    }
    if (device.hardware.portCount() > 128) {
      return local == 0 ? null : device.jack(local);
    }
    int number = (local + 1) / 2;
    return local % 2 == 0 || device.model.isInternal(number) ? null : device.jack(number);
  }

  /** Fills in a register, or tells that there is no such. */
  static boolean write(int id, ByteBuffer register, DevicePort port) {
    ByteBuffer page = register.slice(PAGE, register.capacity() - PAGE);
    switch (id) {
      case PCAM ->
          register
              .putInt(0x34, 1)
              .putInt(0x30, 1 << (43 - 32) | 1 << (51 - 32) | 1 << (54 - 32))
              .putInt(0x2C, port.device.model.hasOsfpCages() ? 0 : 1 << (66 - 64));
      case 0x500A -> register.putShort(2, (short) port.number);
      case 0x5002 -> {
        register.put(3, (byte) LANES);
        for (int lane = 0; lane < LANES; lane++) {
          register.putInt(4 + 4 * lane, (firstLane(port) + lane) << 16 | (port.number - 1) / 2);
        }
      }
      case 0x503E -> {
        if (port.up() && FecAttributes.mode(port) == FecAttributes.RS_544) {
          register.put(0, (byte) 0x10).put(5, (byte) BINS).put(9, (byte) (BINS - 1));
        }
      }
      case 0x5008 -> {
        return writeCounters(register, page, port);
      }
      case 0x5031 -> {
        return writeDiagnostics(register, page, port);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static int firstLane(DevicePort port) {
    return (port.number - 1) % 2 * LANES;
  }

  private static boolean writeCounters(ByteBuffer register, ByteBuffer page, DevicePort port) {
    ReceivedBits counts = port.receiver().read(port);
    long raw = (long) counts.raw;
    switch (register.get(3) & 0x3F) {
      case 0x16 -> {
        page.putLong(0x00, (long) (counts.seconds * 1000))
            .putLong(0x08, (long) counts.bits)
            .putLong(0x10, (long) counts.symbol)
            .putLong(0x18, raw)
            .putLong(0x7C, (long) counts.effective);
        for (int lane = 0; lane < LANES; lane++) {
          page.putLong(0x20 + 8 * lane, (raw + lane) / LANES);
        }
      }
      case 0x23 -> {
        // Each further error in a codeword is a hundred times rarer.
        page.putLong(0, Math.max(0, (long) (counts.bits / CODEWORD_BITS) - raw));
        for (int bin = 1; bin < BINS; bin++) {
          page.putLong(8 * bin, (long) (raw * 0.99 / Math.pow(100, bin - 1)));
        }
      }
      default -> {
        return false;
      }
    }
    // As on hardware, this bit acts in a Get too.
    if (register.getInt(4) < 0) {
      counts.clear();
    }
    return true;
  }

  private static boolean writeDiagnostics(ByteBuffer register, ByteBuffer page, DevicePort port) {
    switch (register.get(7)) {
      case 0 -> page.putShort(0x1C, (short) fecInUse(port));
      case 1 -> writeTrouble(page, port);
      case 3 ->
          writeModule(
              page, port, (register.getInt(4) >> 29 & 3) == 1 && !port.device.model.hasOsfpCages());
      case 6 -> page.putInt(0x04, port.downReason).putInt(0x0C, port.downReason);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static int fecInUse(DevicePort port) {
    boolean ndr = port.device.model.hasOsfpCages() && port.rate.speed().equals(Speed.NDR);
    return ndr && port.plug().copper ? RS_271_WITH_PLR : FecAttributes.mode(port);
  }

  private static void writeTrouble(ByteBuffer page, DevicePort port) {
    if (port.up()) {
      RegisterAgent.putText(page, 0x0C, 236, "No issue was observed");
    } else if (isEmpty(port)) {
      RegisterAgent.putText(page.putInt(0x04, 1024), 0x0C, 236, "Cable is unplugged");
    } else if (port.disabled) {
      RegisterAgent.putText(page.putInt(0x04, 1), 0x0C, 236, "Port is closed by command");
    } else {
      RegisterAgent.putText(page.putInt(0x04, 57), 0x0C, 236, "Signal not detected");
    }
  }

  private static boolean isEmpty(DevicePort port) {
    return port.peer == null || port.unplugged;
  }

  private static void writeModule(ByteBuffer page, DevicePort port, boolean microwatts) {
    Plug plug = port.plug();
    if (isEmpty(port)) {
      page.putInt(0x04, 4 << 28);
      return;
    }
    boolean separable = port.device.model.hasOsfpCages();
    // An OSFP, whose length has a multiplier: 15 times 0.1 m, or 10 times 1 m. A module has none.
    int optical = separable ? 2 << 28 : 1 << 28 | (0x40 | 10) << 16;
    page.putInt(0x04, (plug.copper ? 3 << 28 | 15 << 16 : optical) | 8 << 8);
    RegisterAgent.putText(page, 0x14, 16, "Simulated       ");
    RegisterAgent.putText(
        page, 0x24, 16, plug.copper ? "SIM-DAC-1M5" : separable ? "SIM-SR4" : "SIM-AOC-10M");
    RegisterAgent.putText(page, 0x3C, 16, port.serialNumber());
    if (plug.copper) {
      return;
    }
    page.putShort(0x4C, (short) (plug.celsius * 256))
        .putShort(0x4E, (short) Math.round(plug.volts * 10_000))
        .putShort(0x80, (short) ((separable ? 80 : 75) * 256))
        .putShort(0x82, (short) (-5 * 256))
        .putShort(0x84, (short) 36_000)
        .putShort(0x86, (short) 30_000)
        .putInt(0x9C, 0x0F << 8);
    page.putShort(0x88, light(separable ? 4 : 5, microwatts))
        .putShort(0x8A, light(separable ? -6 : -10, microwatts))
        .putShort(0x8C, light(separable ? 4 : 5, microwatts))
        .putShort(0x8E, light(separable ? -4 : -10, microwatts));
    for (int lane = 0; lane < LANES; lane++) {
      int at = 2 * (firstLane(port) + lane);
      double received = port.up() ? plug.rxDbm.getOrDefault(lane, -1.0) : -40;
      page.putShort(0x50 + at, light(received, microwatts))
          .putShort(0x60 + at, light(plug.txDbm.getOrDefault(lane, 0.0), microwatts));
    }
  }

  private static short light(double dbm, boolean microwatts) {
    return (short) Math.round(microwatts ? 1000 * Math.pow(10, dbm / 10) : dbm);
  }
}
