package io.fabricbeans.diagnose;

import io.fabricbeans.health.findings.Kind;

/** What to do about a finding, for a reader who has no daemon to give commands to. */
public final class Remedies {
  private Remedies() {}

  public static String of(Kind kind) {
    return switch (kind) {
      case DOWN, DEGRADED, SLOWER_THAN_PEERS -> "Reseat or replace the cable.";
      case FLAPPING -> "Replace the cable.";
      case BOUNCED -> "Unless somebody touched the cable, reseat or replace it.";
      case ERRORS -> "Replace the cable. Constraint errors point at partition settings instead.";
      case ERRORS_FULL, CONGESTION_FULL, EARLIER_ERRORS -> "Clear the counters, and test again.";
      case ERRORS_UNREAD, CONGESTION_UNREAD, MONITOR_UNREAD, STALE_COUNTERS ->
          "Check the subnet manager, the routes to the port, and the P_Key and SL settings.";
      case SWITCH_MISSING -> "Check the switch's power.";
      case ADAPTER_MISSING, AWAITED -> "Check the host's power and the adapter's cable.";
      case ADAPTER_CUT_OFF -> "Enable the switch's port.";
      case RENAMED, MOVED, REPLACED, DISPLACED, UNACCEPTED ->
          "Find out who made this change during the soak, and test again.";
      case SILENT_MANAGER -> "Start the manager again.";
      case NEW_MANAGER -> "Stop the manager, unless it is meant to run there.";
      case TAKEOVER -> "Read the former master's log.";
      case BAD_SUPPLY -> "Check the power cord, or replace the supply.";
      case ISOLATED -> "Give the host a partition in which it or its partners are full members.";
      case KEY_LOST, KEY_LIMITED -> "Correct the subnet manager's partitions.";
      case WIRING -> "Move the cable.";
      case RAIL -> "Move the cable to its rail's leaf.";
      case UPLINKS -> "Add or move the uplinks.";
      case TOO_FEW_ADAPTERS -> "Check the cable and the slot of the adapter that is lacking.";
      case FIRMWARE -> "Bring the firmware to one version.";
      case SIGNAL_STALE, HARDWARE_STALE, STARTING -> "Test again.";
      case FAILED_TRIAL -> "Check the device. Until then, test with diagnostics.enabled=false.";
      default -> kind.advice();
    };
  }
}
