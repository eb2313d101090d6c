package io.fabricbeans.model;

/** A port's physical state. Codes above 7 exist on Omni-Path only. */
public record PhysicalState(int code) {
  /** Nothing tells, as of an Omni-Path port that is down: its manager keeps no record of it. */
  public static final PhysicalState UNTOLD = new PhysicalState(-1);

  public static final PhysicalState POLLING = new PhysicalState(2);
  public static final PhysicalState DISABLED = new PhysicalState(3);
  public static final PhysicalState LINK_UP = new PhysicalState(5);

  /** The state's name, or its number if we do not know it. */
  @Override
  public String toString() {
    return switch (code) {
      case -1 -> "Unknown";
      case 1 -> "Sleep";
      case 2 -> "Polling";
      case 3 -> "Disabled";
      case 4 -> "Training";
      case 5 -> "LinkUp";
      case 6 -> "LinkErrorRecovery";
      case 7 -> "PhyTest";
      case 9 -> "Offline";
      case 11 -> "Test";
      default -> Integer.toString(code);
    };
  }
}
