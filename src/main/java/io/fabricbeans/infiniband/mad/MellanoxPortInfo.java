package io.fabricbeans.infiniband.mad;

import io.fabricbeans.model.Hardware;
import java.util.Set;

/** The vendor attribute that tells FDR10 from QDR. The modifier is the port's number. */
public final class MellanoxPortInfo {
  public static final Attribute ATTRIBUTE = new Attribute("MlnxExtPortInfo", 0xFF90, 16);

  public static final Field SPEED_SUPPORTED = Field.bytes(7, 1);
  public static final Field SPEED_ENABLED = Field.bytes(11, 1);
  public static final Field SPEED_ACTIVE = Field.bytes(15, 1);

  public static final int FDR10 = 1;

  private static final int BULL = 0x119F;

  /** Inclusive ranges of device IDs: adapters first, then switches. */
  private static final int[][] MELLANOX_DEVICES = {
    {0x1003, 0x101B},
    {0xA2D2, 0xA2D2},
    {0xC738, 0xC73B},
    {0xC839, 0xC839},
    {0xCB20, 0xCB20},
    {0xCF08, 0xCF09},
    {0xD2F0, 0xD2F0}
  };

  private static final Set<Integer> BULL_DEVICES =
      Set.of(
          0x1B02, 0x1B33, 0x1B40, 0x1B41, 0x1B50, 0x1B60, 0x1B61, 0x1B73, 0x1B83, 0x1B93, 0x1B94,
          0x1BA0, 0x1BB4, 0x1BB5, 0x1BC4, 0x1BC5, 0x1BC6, 0x1BD0, 0x1BD1, 0x1BD2, 0x1BD3, 0x1BD4,
          0x1BD5, 0x1BF0);

  private MellanoxPortInfo() {}

  /** Whether it is safe to ask this device: on others the attribute ID may mean anything. */
  public static boolean knownTo(Hardware hardware) {
    int device = hardware.deviceId();
    for (int[] range : MELLANOX_DEVICES) {
      if (device >= range[0] && device <= range[1]) {
        return true;
      }
    }
    return hardware.vendorId() == BULL && BULL_DEVICES.contains(device);
  }
}
