package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.links.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The findings about nodes that lose management packets. The subnet manager loses its own packets
 * at such a switch too, and then resets the switch's links or leaves them short of Active. Those
 * links are part of the switch's finding.
 */
final class LossySwitches {

  private LossySwitches() {}

  /** Whether a link that is stuck short of Active belongs to such a finding. */
  static boolean covers(Situation situation, Link link) {
    return situation.snapshot().sweeps().lossy().stream()
        .anyMatch(guid -> explains(situation, guid, link));
  }

  /** Whether the link is the switch's own, or a neighbour's that was reset because of the loss. */
  private static boolean explains(Situation situation, Guid guid, Link link) {
    List<Guid> ends = link.ends().map(PortId::node).toList();
    return ends.contains(guid)
        || (!situation.dropsOf(link).times(Cause.LOSSY_SWITCH::equals).isEmpty()
            && situation.inventory().baseline().farEnds(guid).stream()
                .anyMatch(far -> ends.contains(far.node())));
  }

  /** After a restart, it takes some polls to tell whether a node still loses packets. */
  static boolean awaitsItsTrial(Situation situation, Finding earlier) {
    return earlier.kind() == Kind.LOSSY
        && earlier.sufferers().isEmpty()
        && UnreadPorts.justStarted(situation)
        && requireNonNull(earlier.since()).isBefore(situation.snapshot().sweeps().watchedSince())
        && situation.inventory().topology().node(requireNonNull(earlier.node())) != null;
  }

  static List<Finding> findings(Situation situation) {
    Inventory inventory = situation.inventory();
    List<Finding> findings = new ArrayList<>();
    for (Guid guid : situation.snapshot().sweeps().lossy()) {
      if (inventory.topology().node(guid) != null) {
        List<Link> stuck =
            inventory.differences().inactive().stream()
                .filter(link -> explains(situation, guid, link) && !situation.inGrace(link))
                .toList();
        String text =
            "loses management packets"
                + (stuck.isEmpty()
                    ? ""
                    : ", with " + Text.count(stuck.size(), "link") + " stuck short of Active");
        Set<Guid> cutOff =
            stuck.stream()
                .flatMap(Link::ends)
                .map(PortId::node)
                .filter(node -> !inventory.isSwitch(node))
                .collect(Collectors.toSet());
        findings.add(
            Finding.of(
                    Kind.LOSSY,
                    Subject.of(guid),
                    stuck.isEmpty() ? Status.WARNING : Status.CRITICAL,
                    text)
                .sufferedBy(cutOff));
      }
    }
    return findings;
  }
}
