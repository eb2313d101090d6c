package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Joins the findings about a switch's links, where every one of those links is slow. */
final class SlowSwitches {
  private static final int FEWEST_LINKS = 3;

  private SlowSwitches() {}

  static List<Finding> joined(Situation situation, List<Finding> findings) {
    Map<Guid, List<Finding>> bySwitch = new TreeMap<>();
    for (Finding finding : findings) {
      if (finding.kind().equals(LinksExamination.DEGRADED) && finding.subjects().size() == 1) {
        finding
            .ports()
            .map(PortId::node)
            .distinct()
            .filter(situation.inventory()::isSwitch)
            .forEach(
                guid -> bySwitch.computeIfAbsent(guid, unused -> new ArrayList<>()).add(finding));
      }
    }
    Set<Finding> shown = new LinkedHashSet<>(findings);
    bySwitch.forEach(
        (guid, slow) -> {
          if (slow.size() >= Math.max(FEWEST_LINKS, outerLinks(situation.inventory(), guid))
              && shown.containsAll(slow)) {
            slow.forEach(shown::remove);
            slow.sort(Finding.WORST_FIRST);
            shown.add(
                Finding.joined(
                    slow,
                    "switch "
                        + situation.names().show(guid)
                        + ": all its "
                        + slow.size()
                        + " links are slow"));
          }
        });
    return List.copyOf(shown);
  }

  private static long outerLinks(Inventory inventory, Guid guid) {
    return requireNonNull(inventory.topology().node(guid)).ports().stream()
        .filter(
            port ->
                port.peer() != null
                    && !requireNonNull(inventory.baseline().nodes().get(port.peer().node()))
                        .aggregationNode())
        .count();
  }
}
