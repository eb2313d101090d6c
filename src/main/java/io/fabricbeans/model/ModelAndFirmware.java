package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * A model with one firmware. All such devices are expected to react to a request in the same way.
 */
public record ModelAndFirmware(int vendorId, int deviceId, String firmware) {
  private static final String ANY = "any";
  private static final String UNTOLD = "untold";

  /** A model whatever its firmware, which is all that is known before a device has been asked. */
  public static ModelAndFirmware anyOf(Hardware hardware) {
    return of(hardware, ANY);
  }

  /** A null firmware stands for all devices of the model that do not tell theirs. */
  public static ModelAndFirmware of(Hardware hardware, @Nullable String firmware) {
    return new ModelAndFirmware(
        hardware.vendorId(), hardware.deviceId(), firmware == null ? UNTOLD : firmware);
  }

  public ModelAndFirmware withAnyFirmware() {
    return new ModelAndFirmware(vendorId, deviceId, ANY);
  }

  public boolean anyFirmware() {
    return firmware.equals(ANY);
  }

  public boolean covers(Hardware hardware, @Nullable String itsFirmware) {
    return equals(anyOf(hardware)) || equals(of(hardware, itsFirmware));
  }

  @Override
  public String toString() {
    return "device ID %d of vendor 0x%06x".formatted(deviceId, vendorId)
        + (anyFirmware() || firmware.equals(UNTOLD) ? "" : " with firmware " + firmware);
  }
}
