package io.fabricbeans.state.history;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Two ports for as long as they were cabled to each other. A link that is down is still cabled.
 *
 * @param first the node at the link's first end; so too {@code second}
 * @param host that of the adapter at one end, if there was one
 * @param span from {@link Instant#MIN} if no earlier cable is known, to {@link Instant#MAX} while
 *     it lasts
 */
public record PastCable(
    Link link, LastKnown first, LastKnown second, @Nullable String host, TimeSpan span) {
  private static final TimeSpan ALWAYS = new TimeSpan(Instant.MIN, Instant.MAX);

  /** What is kept of a node, for when it has left the baseline. */
  public record LastKnown(String name, boolean isSwitch) {}

  /** A cable of today, as if it had always been there. */
  static PastCable of(Link link, Inventory inventory) {
    Names names = inventory.names();
    Guid first = link.first().node();
    Guid second = link.second().node();
    return new PastCable(
        link,
        new LastKnown(names.name(first), inventory.isSwitch(first)),
        new LastKnown(names.name(second), inventory.isSwitch(second)),
        names.host(first) != null ? names.host(first) : names.host(second),
        ALWAYS);
  }

  public PortId otherEnd(PortId end) {
    return link.first().equals(end) ? link.second() : link.first();
  }

  public boolean betweenSwitches() {
    return first.isSwitch() && second.isSwitch();
  }

  /** Whether the two differ in nothing but their times. */
  boolean sameEnds(PastCable other) {
    return equals(new PastCable(other.link, other.first, other.second, other.host, span));
  }
}
