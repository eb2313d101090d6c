package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Missing switches that are cabled to each other. One fault may have taken them all out of reach.
 */
public final class Islands {
  private Islands() {}

  /** The missing switches among these findings, in sets that are cabled to each other. */
  public static Map<Guid, List<Finding>> of(Inventory inventory, List<Finding> findings) {
    NavigableMap<Guid, Finding> left = new TreeMap<>();
    findings.stream()
        .filter(each -> each.kind() == Kind.SWITCH_MISSING)
        .forEach(each -> left.put(requireNonNull(each.node()), each));
    Map<Guid, List<Finding>> islands = new TreeMap<>();
    while (!left.isEmpty()) {
      Map.Entry<Guid, Finding> first = left.pollFirstEntry();
      List<Finding> island = new ArrayList<>(List.of(first.getValue()));
      for (int i = 0; i < island.size(); i++) {
        for (PortId far : inventory.baseline().farEnds(requireNonNull(island.get(i).node()))) {
          Stream.ofNullable(left.remove(far.node())).forEach(island::add);
        }
      }
      islands.put(first.getKey(), island);
    }
    return islands;
  }

  /** Those of an island's switches that are next to one that can be reached, in order of name. */
  public static List<Finding> suspects(Inventory inventory, List<Finding> island) {
    List<Finding> edge =
        island.stream()
            .filter(each -> !facing(inventory, requireNonNull(each.node())).isEmpty())
            .toList();
    return Text.sorted(
        (edge.isEmpty() ? island : edge).stream(),
        each -> inventory.names().show(requireNonNull(each.node())));
  }

  /** The ports of reachable switches that should lead to this switch. */
  public static List<PortId> facing(Inventory inventory, Guid guid) {
    return inventory.baseline().farEnds(guid).stream()
        .filter(
            far -> inventory.isSwitch(far.node()) && inventory.topology().node(far.node()) != null)
        .toList();
  }
}
