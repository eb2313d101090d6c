package io.fabricbeans.health.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every kind of finding, with the check that finds it and its effect. {@link Advice} says what to
 * do about it. A kind is stored as its check and its label, so neither may change.
 */
public enum Kind {
  DOWN("links", "down", "link", Effect.OUTAGE),
  DEGRADED("links", "degraded", "link", Effect.SLOWDOWN),
  STUCK("links", "stuck", "link", Effect.OUTAGE),
  FLAPPING("links", "flapping", "link", Effect.FLAPPING),
  NOISY("links", "noisy", "link", Effect.UNFIT),
  BOUNCED("links", "bounced", "link", Effect.PAST_DROP),
  LINKS_RESTARTED("links", "restarted", Effect.RESTART),
  WAITING("links", "waiting", Effect.BLIND_SPOT),

  ERRORS("errors", "errors", Effect.OVER_LIMIT),
  ERRORS_UNDATED("errors", "undated", Effect.OVER_LIMIT),
  ERRORS_FULL("errors", "full", Effect.BLIND_SPOT),
  ERRORS_UNREAD("errors", "unread", Effect.BLIND_SPOT),

  CONGESTION("congestion", "congestion", Effect.OVER_LIMIT),
  SLOW_RECEIVER("congestion", "slow-receiver", "tree", Effect.OVER_LIMIT),
  SLOW_CABLE("congestion", "slow-cable", "tree", Effect.OVER_LIMIT),
  FULL_LINK("congestion", "full-link", "tree", Effect.OVER_LIMIT),
  CONGESTION_UNDATED("congestion", "undated", Effect.OVER_LIMIT),
  CONGESTION_FULL("congestion", "full", Effect.BLIND_SPOT),
  CONGESTION_UNREAD("congestion", "unread", Effect.BLIND_SPOT),

  SWITCH_MISSING("topology", "switch-missing", "node", Effect.OUTAGE),
  CHIP_MISSING("topology", "chip-missing", Effect.SLOWDOWN),
  PLANES_UNKNOWN("topology", "planes-unknown", Effect.BLIND_SPOT),
  ADAPTER_MISSING("topology", "adapter-missing", "adapter", Effect.OUTAGE),
  ADAPTER_SILENT("topology", "adapter-silent", "adapter", Effect.OUTAGE),
  UNKNOWN_KEY("topology", "unknown-key", Effect.BLIND_SPOT),
  ADAPTER_CUT_OFF("topology", "adapter-cut-off", "adapter", Effect.OUTAGE),
  AWAITED("topology", "awaited", Effect.UNFIT),
  RENAMED("topology", "renamed", Effect.RISK),
  MOVED("topology", "moved", "changed", Effect.RISK),
  REPLACED("topology", "replaced", "changed", Effect.RISK),
  DISPLACED("topology", "displaced", "changed", Effect.OUTAGE),
  UNACCEPTED("topology", "unaccepted", "changed", Effect.RISK),
  LOSSY("topology", "lossy", "node", Effect.RISK),
  DUPLICATE_GUID("topology", "duplicate-guid", "duplicate", Effect.UNFIT),
  DUPLICATE_LID("topology", "duplicate-lid", "duplicate", Effect.UNFIT),

  NO_SINGLE_MASTER("sm", "master", Effect.RISK),
  SLOW_SA("sm", "sa", Effect.RISK),
  IDLE_MASTER("sm", "idle", Effect.RISK),
  SILENT_MANAGER("sm", "silent", Effect.RISK),
  NEW_MANAGER("sm", "new-manager", Effect.RISK),
  TAKEOVER("sm", "takeover", Effect.RISK),
  ENGINE_FALLBACK("sm", "fallback", Effect.RISK),

  NO_TRAP_SOURCE("traps", "blind", Effect.BLIND_SPOT),
  TRAP_STORM("traps", "storm", Effect.RISK),
  OVER_TRAP_THRESHOLD("traps", "over-threshold", Effect.RISK),
  SECURITY_TRAP("traps", "security", Effect.RISK),

  POOR_SIGNAL("signal", "signal", Effect.OVER_LIMIT),
  SIGNAL_STALE("signal", "stale", Effect.BLIND_SPOT),

  HOT("hardware", "hot", Effect.RISK),
  BAD_SUPPLY("hardware", "supplies", Effect.RISK),
  BAD_FANS("hardware", "fans", Effect.RISK),
  REBOOTED("hardware", "restarted", Effect.RESTART),
  HARDWARE_STALE("hardware", "stale", Effect.BLIND_SPOT),

  WIRING("audit", "wiring", Effect.ODDITY),
  RAIL("audit", "rail", Effect.ODDITY),
  UPLINKS("audit", "uplinks", Effect.ODDITY),
  TOO_FEW_ADAPTERS("audit", "adapters", Effect.UNFIT),
  SLOWER_THAN_PEERS("audit", "rate", Effect.SLOWDOWN),
  EARLIER_ERRORS("audit", "history", Effect.ODDITY),
  FIRMWARE("audit", "firmware", Effect.ODDITY),
  NAMES("audit", "names", Effect.ODDITY),
  SETTINGS("audit", "settings", Effect.ODDITY),

  UNREACHABLE("routes", "unreachable", Effect.UNFIT),
  ROUTING_LOOP("routes", "loop", Effect.UNFIT),
  CREDIT_LOOP("routes", "credit-loop", Effect.RISK),
  IMBALANCE("routes", "imbalance", Effect.RISK),
  MULTICAST("routes", "multicast", Effect.RISK),

  ISOLATED("partitions", "isolated", Effect.UNFIT),
  KEY_BLOCKED("partitions", "blocked", Effect.RISK),
  KEY_LOST("partitions", "lost", "fell", Effect.RISK),
  KEY_LIMITED("partitions", "limited", "fell", Effect.RISK),

  SHORT_DROP("node", "dropped", Effect.PAST_DROP),
  LEAF_SHORT_OF_UPLINKS("node", "uplinks", Effect.RISK),
  NO_LINK("node", "no-link", Effect.OUTAGE),
  BELOW_DEMAND("node", "demand", Effect.UNFIT),

  NO_ACCESS("monitor", "access", Effect.BLIND_SPOT),
  STARTING("monitor", "starting", Effect.BLIND_SPOT),
  STALE_COUNTERS("monitor", "stale", Effect.BLIND_SPOT),
  NO_ANSWER("monitor", "no-answer", Effect.BLIND_SPOT),
  NO_KEY("monitor", "no-key", Effect.BLIND_SPOT),
  MONITOR_UNREAD("monitor", "unread", Effect.BLIND_SPOT),
  FAILED_TRIAL("monitor", "trial", Effect.BLIND_SPOT),
  BROKEN_COMPONENT("monitor", "component", Effect.RISK),

  LOCAL_PORT("local", "port", Effect.RISK);

  private final String check;
  private final String label;
  private final String family;
  private final Effect effect;

  Kind(String check, String label, Effect effect) {
    this(check, label, label, effect);
  }

  Kind(String check, String label, String family, Effect effect) {
    this.check = check;
    this.label = label;
    this.family = family;
    this.effect = effect;
  }

  public static Optional<Kind> named(String check, String label) {
    return Stream.of(values())
        .filter(kind -> kind.check.equals(check) && kind.label.equals(label))
        .findAny();
  }

  /** The kinds that a check finds, in the order of their declaration. */
  public static List<Kind> ofCheck(String check) {
    return Stream.of(values()).filter(kind -> kind.check.equals(check)).toList();
  }

  /** The name of the check that finds it. */
  public String check() {
    return check;
  }

  /** Its name within that check. */
  public String label() {
    return label;
  }

  /**
   * Kinds of one family are phases of one finding, as when a cable is down and then flaps. A
   * subject is in one of them at a time.
   */
  public String family() {
    return family;
  }

  public Effect effect() {
    return effect;
  }

  /** Whether it is about an adapter that cannot be reached, for whatever reason. */
  public boolean isAbsentAdapter() {
    return family.equals(ADAPTER_MISSING.family);
  }

  /** Whether it is about the root of a congestion tree. */
  public boolean isCongestionTree() {
    return family.equals(FULL_LINK.family);
  }

  /** Whether the audit finds it. The detail of such a finding names its subject itself. */
  public boolean isOfAudit() {
    return check.equals(WIRING.check);
  }

  /** What to do, for a reader who has a daemon. */
  public String advice() {
    return Advice.WITH_DAEMON.about(this);
  }
}
