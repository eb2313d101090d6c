package io.fabricbeans.snapshot.congestion;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.time.Instant;
import java.util.Set;

/**
 * Ports that wait, one behind the other, because of one port of a switch.
 *
 * @param waiting the ports of switches behind the root, and those of {@code sufferers}
 * @param sufferers the adapters that it holds back
 * @param since the start of the first of the polls in a row that have found it
 * @param polls how many those are
 */
public record CongestionTree(
    PortId root, Cause cause, Set<PortId> waiting, Set<Guid> sufferers, Instant since, int polls) {

  /** Why the root passes on less than it is given. */
  public enum Cause {
    /** The adapter that it sends to gives it too few credits. */
    SLOW_RECEIVER,
    /** Its link is full, and runs below its expected rate. */
    SLOW_CABLE,
    /** Its link is sound, and full. */
    FULL_LINK
  }

  /** The same tree, as the sequel to what the poll before has found. */
  CongestionTree after(CongestionTree earlier) {
    return new CongestionTree(root, cause, waiting, sufferers, earlier.since, earlier.polls + 1);
  }
}
