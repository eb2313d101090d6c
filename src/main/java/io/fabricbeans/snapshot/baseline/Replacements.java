package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The newcomers that stand where missing nodes stood.
 *
 * @param successors each such missing node, with the one in its place
 * @param links the moved links that this explains
 */
public record Replacements(Map<Guid, Guid> successors, Set<Link> links) {
  static Replacements of(Baseline baseline, Topology topology, List<Link> moved) {
    Map<Guid, Guid> successors = new HashMap<>();
    Set<Link> links = new HashSet<>();
    for (Link link : moved) {
      if (explainedByReplacement(baseline, topology, link, successors)) {
        links.add(link);
      }
    }
    return new Replacements(successors, links);
  }

  /** Whether a missing node was replaced, or is the SHARP node inside a switch that was. */
  public boolean explains(Inventory inventory, Guid missing) {
    return successors.containsKey(missing)
        || (requireNonNull(inventory.baseline().nodes().get(missing)).aggregationNode()
            && inventory.baseline().farEnds(missing).stream()
                .anyMatch(far -> successors.containsKey(far.node())));
  }

  /** The selection, with both nodes of each replacement that it has one of. */
  public Selection completed(Selection selection) {
    Set<Guid> nodes = new HashSet<>(selection.nodes());
    successors.forEach(
        (old, successor) -> {
          if (selection.nodes().contains(old) || selection.nodes().contains(successor)) {
            nodes.addAll(List.of(old, successor));
          }
        });
    return new Selection(selection.all(), nodes, selection.ports());
  }

  /**
   * Whether one end is a newcomer that stands where a missing node stood; if so, notes the pair.
   */
  private static boolean explainedByReplacement(
      Baseline baseline, Topology topology, Link link, Map<Guid, Guid> successors) {
    for (PortId end : link.ends().toList()) {
      PortId far = end.equals(link.first()) ? link.second() : link.first();
      Cable expected = baseline.cableAt(end);
      if (expected != null && baseline.cableAt(far) == null) {
        Guid old = expected.otherEnd(end).node();
        if (topology.node(old) == null
            && baseline.isSwitch(old) == baseline.isSwitch(far.node())
            && isNewcomer(baseline, far.node())) {
          successors.put(old, far.node());
          return true;
        }
      }
    }
    return false;
  }

  /** A newcomer's only cables in the baseline, if any, are to what it brought along. */
  private static boolean isNewcomer(Baseline baseline, Guid guid) {
    return baseline.farEnds(guid).stream().noneMatch(far -> baseline.isSwitch(far.node()));
  }
}
