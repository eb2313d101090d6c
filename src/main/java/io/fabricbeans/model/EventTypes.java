package io.fabricbeans.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The types of events, which are also those of JMX notifications. */
public final class EventTypes {
  public static final String LINK_UP = "fabricbeans.link.up";
  public static final String LINK_DOWN = "fabricbeans.link.down";
  public static final String LINK_DEGRADED = "fabricbeans.link.degraded";
  public static final String LINK_FLAPPING = "fabricbeans.link.flapping";
  public static final String CABLE_REPLACED = "fabricbeans.cable.replaced";
  public static final String CABLE_REPAIRED = "fabricbeans.cable.repaired";
  public static final String NODE_APPEARED = "fabricbeans.node.appeared";
  public static final String NODE_VANISHED = "fabricbeans.node.vanished";
  public static final String SM_CHANGED = "fabricbeans.sm.changed";
  public static final String WRITE_INTENDED = "fabricbeans.write.intended";
  public static final String WRITE_REFUSED = "fabricbeans.write.refused";
  public static final String COUNTERS_RESET = "fabricbeans.counters.reset";
  public static final String PORT_DISABLED = "fabricbeans.port.disabled";
  public static final String PORT_ENABLED = "fabricbeans.port.enabled";
  public static final String PORT_OVER_THRESHOLD = "fabricbeans.port.over-threshold";
  public static final String COSTS_CHANGED = "fabricbeans.costs.changed";
  public static final String CHECK_CHANGED = "fabricbeans.check.changed";
  public static final String BASELINE_CHANGED = "fabricbeans.baseline.changed";
  public static final String SILENCE_ADDED = "fabricbeans.silence.added";
  public static final String SILENCE_REMOVED = "fabricbeans.silence.removed";

  public static final String SILENCE_EXPIRED = "fabricbeans.silence.expired";
  public static final String FINDING_OPENED = "fabricbeans.finding.opened";
  public static final String FINDING_WORSENED = "fabricbeans.finding.worsened";
  public static final String FINDING_SILENCED = "fabricbeans.finding.silenced";
  public static final String FINDING_UNSILENCED = "fabricbeans.finding.unsilenced";
  public static final String FINDING_CLOSED = "fabricbeans.finding.closed";
  public static final String TRIAL_FAILED = "fabricbeans.trial.failed";
  public static final String TRIAL_REPEATED = "fabricbeans.trial.repeated";
  public static final String DAEMON_STARTED = "fabricbeans.daemon.started";
  public static final String DAEMON_STOPPED = "fabricbeans.daemon.stopped";
  public static final String FABRIC_FORGOTTEN = "fabricbeans.fabric.forgotten";

  public static final List<String> ALL =
      Stream.concat(
              Stream.of(
                  LINK_UP,
                  LINK_DOWN,
                  LINK_DEGRADED,
                  LINK_FLAPPING,
                  CABLE_REPLACED,
                  CABLE_REPAIRED,
                  NODE_APPEARED,
                  NODE_VANISHED,
                  SM_CHANGED,
                  WRITE_INTENDED,
                  WRITE_REFUSED,
                  COUNTERS_RESET,
                  PORT_DISABLED,
                  PORT_ENABLED,
                  PORT_OVER_THRESHOLD,
                  COSTS_CHANGED,
                  CHECK_CHANGED,
                  BASELINE_CHANGED,
                  SILENCE_ADDED,
                  SILENCE_REMOVED,
                  SILENCE_EXPIRED,
                  FINDING_OPENED,
                  FINDING_WORSENED,
                  FINDING_SILENCED,
                  FINDING_UNSILENCED,
                  FINDING_CLOSED,
                  TRIAL_FAILED,
                  TRIAL_REPEATED,
                  DAEMON_STARTED,
                  DAEMON_STOPPED,
                  FABRIC_FORGOTTEN),
              Arrays.stream(TrapKind.values()).map(EventTypes::of))
          .toList();

  private EventTypes() {}

  public static String of(TrapKind kind) {
    return "fabricbeans.trap." + kind.label();
  }
}
