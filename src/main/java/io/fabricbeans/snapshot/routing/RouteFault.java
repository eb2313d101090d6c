package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.List;

/**
 * The routes that one switch breaks in one of two ways: it drops their packets, or sends them
 * round.
 *
 * @param routes how many, each from an adapter's port to a LID
 * @param destinations the ports that some cannot reach
 * @param sufferers the ports on the smaller side of those routes. Without them none is broken.
 * @param example the entry of the lowest LID
 */
public record RouteFault(
    Guid node, long routes, int destinations, List<PortId> sufferers, Entry example) {
  /** What is wrong with an entry. */
  public enum Cause {
    NO_ENTRY,
    /** The port has no Active link, or the switch has no such port. */
    DEAD_PORT,
    /** The port leads to another adapter, or is the switch's own. */
    WRONG_END,
    LOOP
  }

  /**
   * One wrong entry of the switch's table.
   *
   * @param exits the port that it names, and for a loop all the others on the way round
   */
  public record Entry(PortId destination, int lid, Cause cause, List<PortId> exits) {}

  public boolean isLoop() {
    return example.cause == Cause.LOOP;
  }
}
