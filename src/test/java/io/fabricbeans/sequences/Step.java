package io.fabricbeans.sequences;

import java.util.Locale;

/**
 * One thing that happens. A step that is not possible when its turn comes does nothing, so any part
 * of a sequence is a sequence.
 *
 * @param subject a device, a host or a cable. A host's cable goes by its adapter's name.
 * @param toSwitch where a cable is moved to; else empty
 * @param number a port, seconds or a percentage, as the action's words say
 */
record Step(Action action, String subject, String toSwitch, int number, Then then) {

  enum Action {
    PULL("pull the cable of %s"),
    SLOW("let the link of %s train at 1X"),
    STICK("let the link of %s stick in Init"),
    BOUNCE("pull the cable of %s and plug it in at once"),
    ERRORS("let the cable of %s take 5,000 symbol errors"),
    MEND_CABLE("mend the cable of %s"),
    MOVE("plug the cable of %s into %s port %d, pulling out what is there"),
    ARRIVE("cable the new host %s"),
    REPLACE("replace %s"),
    POWER_OFF("switch off %s"),
    HANG("let %s hang with its links up"),
    LOSE_PACKETS("let %1$s lose %3$d%% of its packets"),
    REBOOT("reboot %s"),
    MEND_DEVICE("switch on or mend %s"),
    SILENCE("silence %1$s for %3$d s"),
    UNSILENCE("end the silence of %s"),
    ACCEPT("accept %s"),
    REPAIRED("run 'repaired' on %s"),
    RESTART("restart the daemon"),
    SET_CLOCK("set the wall clock by %3$+d s"),
    WAIT("wait %3$d s");

    private final String words;

    Action(String words) {
      this.words = words;
    }
  }

  /** What the daemon does before the next step. */
  enum Then {
    NOTHING,
    POLL,
    DISCOVERY
  }

  Step followedBy(Then other) {
    return new Step(action, subject, toSwitch, number, other);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, action.words, subject, toSwitch, number)
        + (then == Then.NOTHING ? "" : ", then a " + then.name().toLowerCase(Locale.ROOT));
  }
}
