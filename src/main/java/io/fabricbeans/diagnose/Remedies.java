package io.fabricbeans.diagnose;

import io.fabricbeans.health.findings.Kind;

/** What to do about a finding, for a reader who has no daemon to give commands to. */
final class Remedies {
  private Remedies() {}

  static String of(Kind kind) {
    return switch (kind) {
      case FLAPPING -> "Replace the cable.";
      case BOUNCED -> "Unless somebody touched the cable, reseat or replace it.";
      case ERRORS -> "Replace the cable. Constraint errors point at partition settings instead.";
      case ERRORS_FULL, CONGESTION_FULL -> "Clear the counters, and test again.";
      case ERRORS_UNREAD, CONGESTION_UNREAD, MONITOR_UNREAD, STALE_COUNTERS ->
          "Check the subnet manager, the routes to the port, and the P_Key and SL settings.";
      case SIGNAL_STALE, HARDWARE_STALE -> "Test again.";
      case FAILED_TRIAL -> "Check the device. Until then, test with diagnostics.enabled=false.";
      default -> kind.advice();
    };
  }
}
