package io.fabricbeans.snapshot.links;

import io.fabricbeans.snapshot.links.Drop.Evidence;
import java.util.Collections;
import java.util.List;

/** What a drop was. {@link #of} is the one place that decides it. */
public enum Cause {
  /** Somebody disabled the port. */
  OPERATOR,
  /** The subnet manager reset the link, having lost its packets to the switch. */
  LOSSY_SWITCH,
  /** A switch at one end was away. */
  SWITCH_LOST,
  /** A switch restarted between two sweeps. */
  SWITCH_RESTART,
  /** An adapter's driver took the link over from its boot firmware. */
  BOOT,
  /** The host restarted, or its driver did. */
  REBOOT,
  /** A link that had been stable was gone for a moment. */
  INTERRUPTION,
  /** Any other drop, or one that has not ended yet. */
  OUTAGE;

  /**
   * A cable that keeps failing at boot speed is faulty, so only this many such drops count as
   * boots.
   */
  private static final int BOOTS_AN_HOUR = 3;

  /** The cause of a drop, given the causes of the same link's earlier drops in the last hour. */
  public static Cause of(Drop drop, List<Cause> earlier) {
    if (drop.shows(Evidence.DISABLED)) {
      return OPERATOR;
    }
    if (drop.shows(Evidence.LOSSY_SWITCH)) {
      return LOSSY_SWITCH;
    }
    if (drop.shows(Evidence.SWITCH_LOST)) {
      return SWITCH_LOST;
    }
    if (drop.shows(Evidence.FROM_BOOT_SPEED)
        && Collections.frequency(earlier, BOOT) < BOOTS_AN_HOUR) {
      return BOOT;
    }
    if (drop.shows(Evidence.WHOLE_SWITCH)) {
      return SWITCH_RESTART;
    }
    if (drop.shows(
        Evidence.TO_BOOT_SPEED,
        Evidence.COUNTERS_CLEARED,
        Evidence.NEW_DESCRIPTION,
        Evidence.WHOLE_HOST)) {
      return REBOOT;
    }
    return drop.wasShort() && !drop.shows(Evidence.UNSETTLED, Evidence.UNTIMED)
        ? INTERRUPTION
        : OUTAGE;
  }

  /**
   * Whether the drop counts against the cable, or the adapter on it. Reboots count, so a host that
   * keeps rebooting is reported as flapping.
   */
  public boolean blamesTheLink() {
    return this == REBOOT || this == INTERRUPTION || this == OUTAGE;
  }

  /** Whether something failed, so that the link was not retrained on purpose. */
  boolean isFault() {
    return this != OPERATOR && this != LOSSY_SWITCH && this != BOOT;
  }
}
