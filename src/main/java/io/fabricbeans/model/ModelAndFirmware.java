package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/** Devices that may be expected to bear a request alike. */
public record ModelAndFirmware(int vendorId, int deviceId, String firmware) {
  private static final String ANY = "any";
  private static final String UNTOLD = "untold";

  /** A model whatever its firmware, which is all that is known before a device has been asked. */
  public static ModelAndFirmware anyOf(Hardware hardware) {
    return of(hardware, ANY);
  }

  /** The devices of a model that do not tell their firmware, for null, count as alike. */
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
