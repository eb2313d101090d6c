package io.fabricbeans.health.partitions;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How partitions get into the baseline. A port is expected to keep what it had when first read.
 * What it gains later may be a tenant's, and joins only when an operator says so.
 */
public final class PartitionBaseline {
  /**
   * What an accept comes to.
   *
   * @param forgiven the ports whose losses or isolation it accepts
   * @param adopted the ports whose gains it makes expected
   * @param leftAlone the ports whose isolation stays a finding
   */
  public record Accepted(
      Map<PortId, ExpectedKeys> expected,
      List<PortId> forgiven,
      List<PortId> adopted,
      List<PortId> leftAlone) {}

  private PartitionBaseline() {}

  /**
   * Adds the ports that have been read for the first time, and notes those that are lent out.
   *
   * @param heirs each adapter that was replaced, with the one that has to have its partitions
   */
  public static Map<PortId, ExpectedKeys> learn(PartitionReview review, Map<Guid, Guid> heirs) {
    Map<Guid, Guid> replaced = new HashMap<>();
    heirs.forEach((old, heir) -> replaced.put(heir, old));
    Map<PortId, ExpectedKeys> next = new HashMap<>(review.expected());
    Set<Integer> tenants = new HashSet<>(review.newcomers());
    review
        .expected()
        .values()
        .forEach(
            each -> each.table().keys().forEach(key -> tenants.remove(PKeyTable.partitionOf(key))));
    Map<ExpectedKeys, ExpectedKeys> shared = new HashMap<>();
    review
        .read()
        .forEach(
            (port, table) -> {
              ExpectedKeys known = review.expected().get(port);
              if (known == null && replaced.containsKey(port.node())) {
                known = review.expected().get(new PortId(replaced.get(port.node()), port.number()));
              }
              PKeyTable own =
                  known != null
                      ? known.table()
                      : table.only(key -> !tenants.contains(PKeyTable.partitionOf(key)));
              boolean lent =
                  !table.keys().stream().map(PKeyTable::partitionOf).allMatch(own::isMemberOf);
              ExpectedKeys now =
                  new ExpectedKeys(own, lent || (known != null && known.mayBeAlone()));
              next.put(port, shared.computeIfAbsent(now, first -> first));
            });
    return next;
  }

  /**
   * Accepts the partitions of the selected ports. If that ends a finding, no new partition becomes
   * expected. Otherwise, accepting the end of one tenant would make the next tenant expected, whose
   * end would be a finding again.
   *
   * @param named whether the operator has named these ports, and so has looked at them. If not, a
   *     host that has been alone from the start stays a finding.
   */
  public static Accepted accept(PartitionReview review, Predicate<PortId> selected, boolean named) {
    Map<PortId, ExpectedKeys> next = new HashMap<>(review.expected());
    List<PortId> forgiven = new ArrayList<>();
    List<PortId> adopted = new ArrayList<>();
    List<PortId> leftAlone = new ArrayList<>();
    List<PortId> ports =
        review.read().keySet().stream()
            .filter(selected)
            .filter(next::containsKey)
            .sorted()
            .toList();
    for (PortId port : ports) {
      ExpectedKeys known = requireNonNull(next.get(port));
      boolean alone = review.alone().contains(port);
      boolean unexpectedlyAlone = alone && !known.mayBeAlone();
      if (review.changed().contains(port) || (unexpectedlyAlone && named)) {
        PKeyTable left = known.table().within(requireNonNull(review.read().get(port)));
        next.put(port, new ExpectedKeys(left, alone || known.mayBeAlone()));
        forgiven.add(port);
      } else if (unexpectedlyAlone) {
        leftAlone.add(port);
      }
    }
    for (PortId port : forgiven.isEmpty() ? ports : List.<PortId>of()) {
      ExpectedKeys known = requireNonNull(next.get(port));
      PKeyTable table = requireNonNull(review.read().get(port));
      if (!table.memberships().equals(known.table().memberships())) {
        next.put(
            port, new ExpectedKeys(table, known.mayBeAlone() && review.alone().contains(port)));
        adopted.add(port);
      }
    }
    return new Accepted(next, forgiven, adopted, leftAlone);
  }
}
