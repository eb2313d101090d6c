package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import org.jspecify.annotations.Nullable;

/**
 * A link of the baseline.
 *
 * @param bestSeen the most that it has run at
 * @param accepted a rate that an operator declared good enough
 */
public record Cable(Link link, @Nullable LinkRate bestSeen, @Nullable LinkRate accepted) {
  /** With its present rate, if it is up. */
  static Cable asSeen(Link link, Topology topology) {
    Port port = topology.port(link.first());
    return new Cable(link, null, null)
        .seenAt(port == null || port.peer() == null ? null : port.link().rate());
  }

  public PortId otherEnd(PortId end) {
    return link.otherEnd(end);
  }

  /** An acceptance lapses once the link does better, so that a relapse is noticed. */
  Cable seenAt(@Nullable LinkRate rate) {
    if (rate == null || !rate.known()) {
      return this;
    }
    boolean record = bestSeen == null || rate.dataGbps() > bestSeen.dataGbps();
    boolean recovered = accepted != null && rate.dataGbps() > accepted.dataGbps();
    return record || recovered
        ? new Cable(link, record ? rate : bestSeen, recovered ? null : accepted)
        : this;
  }

  /** What the link should run at, given the best that both ends have enabled. */
  @Nullable LinkRate expected(@Nullable LinkRate enabled) {
    if (accepted != null) {
      return accepted;
    }
    return enabled == null || (bestSeen != null && bestSeen.dataGbps() > enabled.dataGbps())
        ? bestSeen
        : enabled;
  }
}
