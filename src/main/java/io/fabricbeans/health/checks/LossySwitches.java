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
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A node that loses management packets. The subnet manager loses its own there too, and then resets
 * the switch's links or leaves them short of Active. All of that is the one finding.
 */
public final class LossySwitches {

  /** One cable that flaps can itself be why packets are lost, and must still be named. */
  private static final int LINKS_TO_BLAME_A_SWITCH = 3;

  private LossySwitches() {}

  /** The history, less the recent drops that a lossy switch explains. */
  public static LinkHistory excuse(
      LinkHistory history, Inventory inventory, Set<Guid> lossy, Instant now) {
    Set<PortId> ends = new HashSet<>();
    for (Guid guid : lossy) {
      List<Link> unsteady =
          links(inventory, guid)
              .filter(
                  link ->
                      link.ends()
                          .map(history::of)
                          .anyMatch(
                              end ->
                                  end != null
                                      && end.changedAt().plus(PortHistory.MEMORY).isAfter(now)))
              .toList();
      if (unsteady.size() >= LINKS_TO_BLAME_A_SWITCH) {
        unsteady.forEach(link -> link.ends().forEach(ends::add));
      }
    }
    return ends.isEmpty() ? history : history.pardon(ends);
  }

  /** Whether a link that is stuck short of Active belongs to such a finding. */
  static boolean covers(Situation situation, Link link) {
    return link.ends().map(PortId::node).anyMatch(situation.snapshot().sweeps().lossy()::contains);
  }

  static List<Finding> findings(Situation situation) {
    Inventory inventory = situation.inventory();
    List<Finding> findings = new ArrayList<>();
    for (Guid guid : situation.snapshot().sweeps().lossy()) {
      if (inventory.topology().node(guid) != null) {
        List<Link> stuck =
            inventory.differences().inactive().stream()
                .filter(
                    link ->
                        link.ends().anyMatch(end -> end.node().equals(guid))
                            && !situation.inGrace(link))
                .toList();
        String text =
            "loses management packets"
                + (stuck.isEmpty()
                    ? ""
                    : ", with " + Text.count(stuck.size(), "link") + " stuck short of Active")
                + "; check its cables, load and firmware";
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

  private static Stream<Link> links(Inventory inventory, Guid guid) {
    return inventory.baseline().cabledPorts(guid).stream()
        .map(port -> requireNonNull(inventory.linkAt(port)));
  }
}
