package io.fabricbeans.health.findings;

/** What to do about each kind of finding, in a sentence or two. */
public enum Advice {
  /** For a fabric that a daemon watches. */
  WITH_DAEMON,
  /** For {@code diagnose}, whose reader has no baseline to accept and no daemon to command. */
  WITHOUT_DAEMON;

  @SuppressWarnings("checkstyle:MethodLength") // a table, which the compiler keeps complete
  public String about(Kind kind) {
    return switch (kind) {
      case DOWN -> "Reseat or replace the cable." + accept("the cable was removed on purpose");
      case DEGRADED, SLOWER_THAN_PEERS ->
          "Reseat or replace the cable." + accept("the lower rate is intended");
      case NOISY -> "Reseat or replace the cable.";
      case STUCK ->
          "Read the subnet manager's log, which says why the link has not been made Active.";
      case FLAPPING, OVER_TRAP_THRESHOLD -> replaceCable();
      case BOUNCED ->
          either(
              "If nobody touched the cable, watch for another drop. If the cable was repaired, run"
                  + " 'fabricbeans repaired TARGET'.",
              "Unless somebody touched the cable, reseat or replace it.");
      case LINKS_RESTARTED, REBOOTED -> "Check the switch's power and its log.";
      case WAITING -> "Start a subnet manager.";

      case ERRORS ->
          replaceCable()
              + " If the errors are constraint errors, check the partition settings instead.";
      case ERRORS_UNDATED ->
          "Clear the counters, and see whether they grow again. If they do, replace the cable.";
      case ERRORS_FULL, CONGESTION_FULL ->
          either(
              "Clear the counters with 'fabricbeans reset'.",
              "Clear the counters, and test again.");
      case ERRORS_UNREAD, CONGESTION_UNREAD, MONITOR_UNREAD ->
          "Check the routes to the port, and that the P_Key and SL settings suit this fabric.";

      case CONGESTION -> "Look for a slow link or a stalled host downstream of the port.";
      case CONGESTION_UNDATED ->
          "Clear the counters, and see whether they grow again. If they do, look for a slow link or"
              + " a stalled host downstream of the port.";
      case SLOW_RECEIVER ->
          "Check the receiving host: its adapter's PCIe link, its memory, and whether it hangs.";
      case SLOW_CABLE ->
          "Reseat or replace the cable. If the cable joins two switches, disable its port until"
              + " then, so that the routes avoid it.";
      case FULL_LINK ->
          "If the link leads to a host, spread that host's load. If the link joins two switches,"
              + " check whether the routes are balanced.";

      case SWITCH_MISSING ->
          "Check the switch's power." + accept("the switch was removed on purpose");
      case CHIP_MISSING -> "Read the switch's log, and restart or replace the switch.";
      case PLANES_UNKNOWN ->
          "Read the manual's page on XDR, which says how the chips of one switch are recognized.";
      case ADAPTER_MISSING ->
          "Check the host's power and the adapter's cable."
              + accept("the adapter was removed on purpose");
      case ADAPTER_SILENT -> "Check whether the host hangs, and whether its driver is loaded.";
      case ADAPTER_CUT_OFF ->
          either(
              "Enable the port with 'fabricbeans port enable' once the work is done.",
              "Enable the switch's port.");
      case UNKNOWN_KEY, NO_KEY ->
          "Check that mad.key-directory has the master subnet manager's current guid2mkey and"
              + " neighbors files.";
      case AWAITED -> "Plug the host in and start it." + accept("the host will not be installed");
      case RENAMED ->
          changed(
              "Find out who changed the adapter's description." + accept("the new name is right"));
      case MOVED -> changed("Put the cable back." + accept("the cable was moved on purpose"));
      case REPLACED -> changed("Run 'fabricbeans baseline accept TARGET' for the new node.");
      case DISPLACED ->
          changed("Plug the host in again." + accept("the other host is meant to have its port"));
      case UNACCEPTED ->
          changed("Remove the new switch or cable." + accept("it was added on purpose"));
      case LOSSY -> "Check the node's cables, load and firmware.";
      case DUPLICATE_GUID -> "Unplug one of the two nodes, and have its GUID rewritten.";
      case DUPLICATE_LID -> "Have the subnet manager reassign the LIDs.";

      case NO_SINGLE_MASTER ->
          "Start a subnet manager if there is none. If there are several masters, compare their"
              + " keys and read their logs.";
      case SLOW_SA -> "Check the load on the subnet manager's host, and read the manager's log.";
      case IDLE_MASTER -> "Read the subnet manager's log, and restart the manager if it hangs.";
      case SILENT_MANAGER ->
          "Start the subnet manager again." + accept("the manager was retired on purpose");
      case NEW_MANAGER ->
          "Stop the subnet manager, unless it is meant to run there."
              + accept("the manager is to stay");
      case TAKEOVER -> "Read the former master's log." + accept("the new master is to stay");
      case ENGINE_FALLBACK ->
          "Read in the subnet manager's log why the routing engine failed, and correct the cabling"
              + " or the engine's settings.";

      case NO_TRAP_SOURCE -> "Repair one of the sources of traps that the finding names.";
      case TRAP_STORM -> "Find the sender with 'fabricbeans events --type trap'.";
      case SECURITY_TRAP -> "Find the node that uses a wrong M_Key, P_Key or Q_Key.";

      case POOR_SIGNAL -> "Clean and reseat the cable, or replace it.";
      case SIGNAL_STALE -> either("Read the port again with 'fabricbeans inspect'.", "Test again.");
      case HOT -> "Check the switch's airflow and fans.";
      case BAD_SUPPLY ->
          "Check the power cord, or replace the power supply."
              + accept("the supply was removed on purpose");
      case BAD_FANS -> "Replace the fan.";
      case HARDWARE_STALE ->
          either("Read the switch again with 'fabricbeans inspect'.", "Test again.");

      case WIRING -> "Move or remove the cable." + accept("the cabling is intended");
      case RAIL -> "Move the cable to the leaf of its rail." + accept("the cabling is intended");
      case UPLINKS -> "Add or move the uplinks." + accept("the cabling is intended");
      case TOO_FEW_ADAPTERS ->
          "Check the cable and the PCIe slot of the missing adapter."
              + accept("the host is meant to have fewer");
      case EARLIER_ERRORS ->
          "Clear the counters"
              + either(" with 'fabricbeans reset'", "")
              + ", and see whether they grow again.";
      case FIRMWARE ->
          "Bring the nodes to one firmware version." + accept("the difference is intended");
      case NAMES ->
          "Run rdma-ndd on the adapters' hosts, or name the adapters in the node-name-map.";
      case SETTINGS ->
          "Correct the subnet manager's configuration, and have the manager sweep. If a port keeps"
              + " a wrong setting, restart its link.";

      case UNREACHABLE ->
          "Have the subnet manager reroute. If the fault stays, read the manager's log, and check"
              + " its routing engine and root switches.";
      case ROUTING_LOOP ->
          "Have the subnet manager reroute. If the manager loads its tables from a file, correct"
              + " that file.";
      case CREDIT_LOOP ->
          "Use a routing engine that avoids credit loops on this topology, and check in the subnet"
              + " manager's log that the manager has not fallen back to minhop.";
      case IMBALANCE ->
          "Have the subnet manager reroute, and check that its list of root switches is complete.";
      case MULTICAST ->
          "Have the subnet manager reroute. If the fault stays, read the manager's log.";

      case ISOLATED ->
          "Put the host in a partition in which the host or its partners are full members."
              + accept("the host is meant to be alone");
      case KEY_BLOCKED ->
          "Have the subnet manager sweep. If the fault stays, the switch port has room for too few"
              + " P_Keys, or the P_Key was set on the host by hand.";
      case KEY_LOST, KEY_LIMITED ->
          "Correct the subnet manager's partition configuration."
              + accept("the change is intended");

      case SHORT_DROP -> "Check the jobs that ran on the host, and watch the cable.";
      case LEAF_SHORT_OF_UPLINKS -> "Repair the leaf's uplinks. The check 'links' names them.";
      case NO_LINK -> "Check the adapter and its cable, and what is plugged into its switch port.";
      case BELOW_DEMAND ->
          "Check why the host has fewer or slower Active ports than the check was told to expect.";

      case NO_ACCESS, BROKEN_COMPONENT ->
          "Remove the cause that the finding names. The manual's troubleshooting page lists the"
              + " usual ones.";
      case STARTING ->
          either(
              "Wait for the first discovery. If the discovery does not end, read the daemon's log.",
              "Test again.");
      case STALE_COUNTERS ->
          either(
              "Check the subnet manager, and read the daemon's log.",
              "Check the subnet manager, and that the P_Key and SL settings suit this fabric.");
      case NO_ANSWER -> "Check the node behind the port.";
      case FAILED_TRIAL ->
          either(
              "Once you know that the device survives being read, run 'fabricbeans inspect"
                  + " --retry'.",
              "Check the device. Until then, test with diagnostics.enabled=false.");
      case LOCAL_PORT -> "Check this host's adapter and its cable.";
    };
  }

  private String either(String withDaemon, String without) {
    return this == WITH_DAEMON ? withDaemon : without;
  }

  private String accept(String condition) {
    return either(" If " + condition + ", run 'fabricbeans baseline accept TARGET'.", "");
  }

  private String replaceCable() {
    return either(
        "Replace the cable, and then run 'fabricbeans repaired TARGET'.", "Replace the cable.");
  }

  /** Without a daemon, the only baseline is the fabric as it was when the soak began. */
  private String changed(String advice) {
    return either(advice, "Find out who made this change during the soak, and test again.");
  }
}
