package io.fabricbeans.model;

/** A port's logical state. The codes are the same on InfiniBand and Omni-Path. */
public record PortState(int code) {
  /** Of a local port whose state cannot be read. */
  public static final PortState UNTOLD = new PortState(-1);

  public static final PortState DOWN = new PortState(1);
  public static final PortState INIT = new PortState(2);

  public static final PortState ACTIVE = new PortState(4);

  /** The state's name, or its number if we do not know it. */
  @Override
  public String toString() {
    return switch (code) {
      case -1 -> "Unknown";
      case 1 -> "Down";
      case 2 -> "Init";
      case 3 -> "Armed";
      case 4 -> "Active";
      default -> Integer.toString(code);
    };
  }
}
