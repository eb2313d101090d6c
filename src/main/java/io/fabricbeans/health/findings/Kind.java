package io.fabricbeans.health.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every kind of finding, with all that a view needs to know of it. A kind is stored as its check
 * and its label, so neither may change.
 */
public enum Kind {
  DOWN(
      "links",
      "down",
      "link",
      Effect.OUTAGE,
      "Reseat or replace the cable. If it is gone on purpose, accept it."),
  DEGRADED(
      "links",
      "degraded",
      "link",
      Effect.SLOWDOWN,
      "Reseat or replace the cable. If the rate is meant so, accept it."),
  STUCK(
      "links",
      "stuck",
      "link",
      Effect.OUTAGE,
      "Read the subnet manager's log, which says why it has not brought the link up."),
  FLAPPING(
      "links",
      "flapping",
      "link",
      Effect.FLAPPING,
      "Replace the cable, and then run 'fabricbeans repaired'."),
  NOISY("links", "noisy", "link", Effect.UNFIT, "Reseat or replace the cable."),
  BOUNCED(
      "links",
      "bounced",
      "link",
      Effect.PAST_DROP,
      "If nobody touched the cable, watch it. If it was repaired, run 'fabricbeans repaired'."),
  LINKS_RESTARTED("links", "restarted", Effect.RESTART, "Check the switch's power and its log."),
  WAITING("links", "waiting", Effect.BLIND_SPOT, "Start a subnet manager."),

  ERRORS(
      "errors",
      "errors",
      Effect.OVER_LIMIT,
      "Replace the cable, and then run 'fabricbeans repaired'. Constraint errors point at partition"
          + " settings instead."),
  ERRORS_UNDATED(
      "errors",
      "undated",
      Effect.OVER_LIMIT,
      "Clear the counters, and see whether they grow again. If they do, replace the cable."),
  ERRORS_FULL("errors", "full", Effect.BLIND_SPOT, "Clear the counters with 'fabricbeans reset'."),
  ERRORS_UNREAD(
      "errors",
      "unread",
      Effect.BLIND_SPOT,
      "Check the routes to the port, and the daemon's P_Key and SL settings."),

  CONGESTION(
      "congestion",
      "congestion",
      Effect.OVER_LIMIT,
      "Look for a slow link or a stalled host downstream of the port."),
  SLOW_RECEIVER(
      "congestion",
      "slow-receiver",
      "tree",
      Effect.OVER_LIMIT,
      "Check the receiving host: its adapter's PCIe link, its memory, and whether it hangs."),
  SLOW_CABLE(
      "congestion",
      "slow-cable",
      "tree",
      Effect.OVER_LIMIT,
      "Reseat or replace the cable. Between switches, disabling it until then lets the routes avoid"
          + " it."),
  FULL_LINK(
      "congestion",
      "full-link",
      "tree",
      Effect.OVER_LIMIT,
      "If the link leads to a host, spread that host's load. Between switches, look at the balance"
          + " of the routes."),
  CONGESTION_UNDATED(
      "congestion",
      "undated",
      Effect.OVER_LIMIT,
      "Clear the counters, and see whether they grow again. If they do, look for a slow link or a"
          + " stalled host downstream of the port."),
  CONGESTION_FULL(
      "congestion", "full", Effect.BLIND_SPOT, "Clear the counters with 'fabricbeans reset'."),
  CONGESTION_UNREAD(
      "congestion",
      "unread",
      Effect.BLIND_SPOT,
      "Check the routes to the port, and the daemon's P_Key and SL settings."),

  SWITCH_MISSING(
      "topology",
      "switch-missing",
      "node",
      Effect.OUTAGE,
      "Check the switch's power. If it is gone on purpose, accept it."),
  CHIP_MISSING(
      "topology",
      "chip-missing",
      Effect.SLOWDOWN,
      "Read the switch's log, and restart or replace the switch."),
  PLANES_UNKNOWN(
      "topology",
      "planes-unknown",
      Effect.BLIND_SPOT,
      "See in the manual's page on XDR how the chips of a switch are told apart."),
  ADAPTER_MISSING(
      "topology",
      "adapter-missing",
      "adapter",
      Effect.OUTAGE,
      "Check the host's power and the adapter's cable. If it is gone on purpose, accept it."),
  ADAPTER_SILENT(
      "topology",
      "adapter-silent",
      "adapter",
      Effect.OUTAGE,
      "Check whether the host hangs, and whether its driver is loaded."),
  UNKNOWN_KEY(
      "topology",
      "unknown-key",
      Effect.BLIND_SPOT,
      "Check that guid2mkey and neighbors in mad.key-directory are the master's present ones."),
  ADAPTER_CUT_OFF(
      "topology",
      "adapter-cut-off",
      "adapter",
      Effect.OUTAGE,
      "Enable the port with 'fabricbeans port enable' once the work is done."),
  AWAITED(
      "topology",
      "awaited",
      Effect.UNFIT,
      "Plug the host in and start it. If it is not to come, accept it."),
  RENAMED(
      "topology",
      "renamed",
      Effect.RISK,
      "If the new name is right, accept the adapter or its host. If not, find out who has set it."),
  MOVED("topology", "moved", "changed", Effect.RISK, "Put the cable back, or accept the change."),
  REPLACED("topology", "replaced", "changed", Effect.RISK, "Accept the replacement."),
  DISPLACED(
      "topology",
      "displaced",
      "changed",
      Effect.OUTAGE,
      "Plug the host in again, or accept the one that has taken its place."),
  UNACCEPTED("topology", "unaccepted", "changed", Effect.RISK, "Accept what is new, or remove it."),
  LOSSY("topology", "lossy", "node", Effect.RISK, "Check the node's cables, load and firmware."),
  DUPLICATE_GUID(
      "topology",
      "duplicate-guid",
      "duplicate",
      Effect.UNFIT,
      "Unplug one of the two nodes, and have its GUID rewritten."),
  DUPLICATE_LID(
      "topology",
      "duplicate-lid",
      "duplicate",
      Effect.UNFIT,
      "Have the subnet manager assign the LIDs anew."),

  NO_SINGLE_MASTER(
      "sm",
      "master",
      Effect.RISK,
      "Start a subnet manager if there is none. If there are several, compare their keys and read"
          + " their logs."),
  SLOW_SA(
      "sm", "sa", Effect.RISK, "Check the load on the manager's host, and read the manager's log."),
  IDLE_MASTER(
      "sm", "idle", Effect.RISK, "Read the manager's log, and restart the manager if it hangs."),
  SILENT_MANAGER(
      "sm",
      "silent",
      Effect.RISK,
      "Start the manager again. If it was retired on purpose, accept its node."),
  NEW_MANAGER(
      "sm",
      "new-manager",
      Effect.RISK,
      "Stop the manager. If it is meant to run there, accept its node."),
  TAKEOVER(
      "sm",
      "takeover",
      Effect.RISK,
      "Read the former master's log, and accept the node of the new one."),
  ENGINE_FALLBACK(
      "sm",
      "fallback",
      Effect.RISK,
      "Read in the manager's log why the engine failed, and mend the cabling or its settings."),

  NO_TRAP_SOURCE(
      "traps", "blind", Effect.BLIND_SPOT, "Mend the source of traps that the finding names."),
  TRAP_STORM(
      "traps", "storm", Effect.RISK, "Find the sender with 'fabricbeans events --type trap'."),
  OVER_TRAP_THRESHOLD(
      "traps",
      "over-threshold",
      Effect.RISK,
      "Replace the cable, and then run 'fabricbeans repaired'."),
  SECURITY_TRAP(
      "traps", "security", Effect.RISK, "Find the node that uses a wrong M_Key, P_Key or Q_Key."),

  POOR_SIGNAL("signal", "signal", Effect.OVER_LIMIT, "Clean and reseat the cable, or replace it."),
  SIGNAL_STALE(
      "signal", "stale", Effect.BLIND_SPOT, "Read the port again with 'fabricbeans inspect'."),

  HOT("hardware", "hot", Effect.RISK, "Check the switch's airflow and fans."),
  BAD_SUPPLY(
      "hardware",
      "supplies",
      Effect.RISK,
      "Check the power cord, or replace the supply. If it was removed on purpose, accept the"
          + " switch."),
  BAD_FANS("hardware", "fans", Effect.RISK, "Replace the fan."),
  REBOOTED("hardware", "restarted", Effect.RESTART, "Check the switch's power and its log."),
  HARDWARE_STALE(
      "hardware", "stale", Effect.BLIND_SPOT, "Read the switch again with 'fabricbeans inspect'."),

  WIRING("audit", "wiring", Effect.ODDITY, "Move the cable, or accept it."),
  RAIL("audit", "rail", Effect.ODDITY, "Move the cable to its rail's leaf, or accept it."),
  UPLINKS("audit", "uplinks", Effect.ODDITY, "Add or move the uplinks, or accept the switch."),
  TOO_FEW_ADAPTERS(
      "audit",
      "adapters",
      Effect.UNFIT,
      "Check the cable and the slot of the adapter that is lacking. If the host is meant so, accept"
          + " it."),
  SLOWER_THAN_PEERS(
      "audit",
      "rate",
      Effect.SLOWDOWN,
      "Reseat or replace the cable. If the rate is meant so, accept it."),
  EARLIER_ERRORS(
      "audit",
      "history",
      Effect.ODDITY,
      "Clear the counters with 'fabricbeans reset', and see whether they grow again."),
  FIRMWARE(
      "audit",
      "firmware",
      Effect.ODDITY,
      "Bring the firmware to one version, or accept the nodes."),
  NAMES(
      "audit",
      "names",
      Effect.ODDITY,
      "Have each host set its adapters' descriptions, or give a node-name-map."),

  SETTINGS(
      "audit",
      "settings",
      Effect.ODDITY,
      "Correct the subnet manager's configuration and have it sweep."),

  UNREACHABLE(
      "routes",
      "unreachable",
      Effect.UNFIT,
      "Have the subnet manager route anew. If the fault stays, read its log and check its routing"
          + " engine and root switches."),
  ROUTING_LOOP(
      "routes",
      "loop",
      Effect.UNFIT,
      "Have the subnet manager route anew. If it loads its tables from a file, correct that file."),
  CREDIT_LOOP(
      "routes",
      "credit-loop",
      Effect.RISK,
      "Use a routing engine that avoids credit loops on this topology, and check in the manager's"
          + " log that it has not fallen back to minhop."),
  IMBALANCE(
      "routes",
      "imbalance",
      Effect.RISK,
      "Have the subnet manager route anew, and check that its list of root switches is complete."),
  MULTICAST(
      "routes",
      "multicast",
      Effect.RISK,
      "Have the subnet manager route anew. If the fault stays, read its log."),

  ISOLATED(
      "partitions",
      "isolated",
      Effect.UNFIT,
      "Give the host a partition in which it or its partners are full members. If it is meant to be"
          + " alone, accept it."),
  KEY_BLOCKED(
      "partitions",
      "blocked",
      Effect.RISK,
      "Have the subnet manager sweep. If that does not help, the switch has room for fewer"
          + " partitions, or the key was set on the host."),
  KEY_LOST(
      "partitions",
      "lost",
      "fell",
      Effect.RISK,
      "Correct the subnet manager's partitions. If the change is meant, accept the host."),
  KEY_LIMITED(
      "partitions",
      "limited",
      "fell",
      Effect.RISK,
      "Correct the subnet manager's partitions. If the change is meant, accept the host."),

  SHORT_DROP(
      "node",
      "dropped",
      Effect.PAST_DROP,
      "Check the jobs that ran on the host, and watch the cable."),
  LEAF_SHORT_OF_UPLINKS(
      "node", "uplinks", Effect.RISK, "Repair the leaf's uplinks, which the check 'links' names."),
  NO_LINK(
      "node",
      "no-link",
      Effect.OUTAGE,
      "Check the adapter and its cable, and what is plugged into its switch port."),
  BELOW_DEMAND(
      "node",
      "demand",
      Effect.UNFIT,
      "Check the host's adapters and cables against what the service demands."),

  NO_ACCESS(
      "monitor",
      "access",
      Effect.BLIND_SPOT,
      "Do what the finding says. The troubleshooting page has more."),
  STARTING(
      "monitor",
      "starting",
      Effect.BLIND_SPOT,
      "Wait for the first discovery. If it does not end, read the daemon's log."),
  STALE_COUNTERS(
      "monitor",
      "stale",
      Effect.BLIND_SPOT,
      "Check the subnet manager, and read the daemon's log."),
  NO_ANSWER("monitor", "no-answer", Effect.BLIND_SPOT, "Check the node behind the port."),
  NO_KEY(
      "monitor", "no-key", Effect.BLIND_SPOT, "Bring the files in mad.key-directory up to date."),
  MONITOR_UNREAD(
      "monitor",
      "unread",
      Effect.BLIND_SPOT,
      "Check the routes to the port, and the daemon's P_Key and SL settings."),
  FAILED_TRIAL(
      "monitor",
      "trial",
      Effect.BLIND_SPOT,
      "Once the device is known to bear it, run 'fabricbeans inspect --retry'."),
  BROKEN_COMPONENT(
      "monitor",
      "component",
      Effect.RISK,
      "Do what the finding says. The troubleshooting page has more."),

  LOCAL_PORT("local", "port", Effect.RISK, "Check this host's adapter and its cable.");

  private final String check;
  private final String label;
  private final String family;
  private final Effect effect;
  private final String advice;

  Kind(String check, String label, Effect effect, String advice) {
    this(check, label, label, effect, advice);
  }

  Kind(String check, String label, String family, Effect effect, String advice) {
    this.check = check;
    this.label = label;
    this.family = family;
    this.effect = effect;
    this.advice = advice;
  }

  public static Optional<Kind> named(String check, String label) {
    return Stream.of(values())
        .filter(kind -> kind.check.equals(check) && kind.label.equals(label))
        .findAny();
  }

  /** All that a check finds, in their order here. */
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

  /** The audit's findings have a whole sentence for their detail. */
  public boolean isOfAudit() {
    return check.equals(WIRING.check);
  }

  /** What to do, in a sentence or two. */
  public String advice() {
    return advice;
  }
}
