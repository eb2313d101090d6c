package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a link should run at. That belongs to its place in the fabric, and outlives the devices. */
final class ExpectedRate {
  private ExpectedRate() {}

  static @Nullable LinkRate of(Baseline baseline, Topology topology, Port port, Port peer) {
    LinkRate enabled = port.link().enabled().bestWith(peer.link().enabled());
    Cable place = baseline.placeOf(port.id(), peer.id());
    if (place == null) {
      return enabled;
    }
    LinkRate best = place.bestSeen();
    // Ports do not report a slower cable or an adapter's overall limit. So a host link that has
    // never reached its enabled rate is not expected to, if that is usual on its switch.
    boolean unproven =
        best != null
            && port.link().planes() == null
            && Rates.below(best, enabled)
            && isUsualForItsSwitch(baseline, topology, port, peer, best);
    return place.expected(unproven ? null : enabled);
  }

  /** Whether this is a host's link, and no more than half of its switch's host links run faster. */
  private static boolean isUsualForItsSwitch(
      Baseline baseline, Topology topology, Port port, Port peer, LinkRate rate) {
    List<Node> switches =
        Stream.of(port, peer)
            .map(end -> requireNonNull(topology.node(end.id().node())))
            .filter(Node::isSwitch)
            .toList();
    if (switches.size() != 1) {
      return false;
    }
    int hosts = 0;
    int faster = 0;
    for (Port each : switches.get(0).ports()) {
      KnownNode far = each.peer() == null ? null : baseline.nodes().get(each.peer().node());
      if (far != null && !far.isSwitch() && !far.aggregationNode()) {
        hosts++;
        faster += Rates.below(rate, each.link().rate()) ? 1 : 0;
      }
    }
    return faster * 2 <= hosts;
  }
}
