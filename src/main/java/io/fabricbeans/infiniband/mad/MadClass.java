package io.fabricbeans.infiniband.mad;

import org.jspecify.annotations.Nullable;

/** The management classes that we speak. */
public enum MadClass {
  /** Subnet management packets (SMPs) sent to a LID. */
  LID_ROUTED(0x01, 1, 64),
  /** SMPs that carry their own route, and so need no subnet manager. */
  DIRECTED_ROUTE(0x81, 1, 64),
  SUBNET_ADMINISTRATION(0x03, 2, 56),
  PERFORMANCE(0x04, 1, 64),
  /** NVIDIA's vendor class. Its data follows a key of 8 bytes. */
  VENDOR(0x0A, 1, 32);

  private final int code;
  private final int version;
  private final int dataOffset;

  MadClass(int code, int version, int dataOffset) {
    this.code = code;
    this.version = version;
    this.dataOffset = dataOffset;
  }

  /** The class with this code, or null if it is none of ours. */
  public static @Nullable MadClass of(int code) {
    return switch (code) {
      case 0x01 -> LID_ROUTED;
      case 0x81 -> DIRECTED_ROUTE;
      case 0x03 -> SUBNET_ADMINISTRATION;
      case 0x04 -> PERFORMANCE;
      case 0x0A -> VENDOR;
      default -> null;
    };
  }

  public int code() {
    return code;
  }

  public int version() {
    return version;
  }

  /** Where the attribute begins. */
  public int dataOffset() {
    return dataOffset;
  }

  /** Whether the class travels between queue pairs 0, on the lane that has no flow control. */
  public boolean smp() {
    return this == LID_ROUTED || this == DIRECTED_ROUTE;
  }
}
