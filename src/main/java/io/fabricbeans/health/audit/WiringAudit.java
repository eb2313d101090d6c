package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.Text;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds cables that have no place in a tree, and switches that are cabled to themselves. */
final class WiringAudit {
  private WiringAudit() {}

  static Stream<Link> miswired(Shape shape) {
    Stream<Link> loops =
        shape.switches().stream()
            .flatMap(guid -> shape.node(guid).ports().stream())
            .filter(port -> port.peer() != null && port.peer().node().equals(port.id().node()))
            .map(port -> new Link(port.id(), requireNonNull(port.peer())))
            .distinct();
    return Stream.concat(loops, shape.isTree() ? shape.strays().stream() : Stream.empty());
  }

  /** One for each pair of switches. */
  static List<AuditFinding> findings(Shape shape) {
    return miswired(shape)
        .collect(Collectors.groupingBy(link -> List.of(link.first().node(), link.second().node())))
        .values()
        .stream()
        .map(
            links ->
                new AuditFinding(
                    AuditFinding.Kind.WIRING,
                    Text.some(links, shape.names()::show) + ": " + fault(shape, links.get(0)),
                    links.stream().map(link -> link.ends().toList()).toList()))
        .toList();
  }

  private static String fault(Shape shape, Link link) {
    if (link.first().node().equals(link.second().node())) {
      return "a switch is cabled to itself";
    }
    List<Integer> tiers = link.ends().map(end -> shape.tier(end.node())).sorted().toList();
    return "a "
        + Shape.tierName(tiers.get(0))
        + " is cabled to "
        + (tiers.get(0).equals(tiers.get(1))
            ? "another switch of the same tier"
            : "a " + Shape.tierName(tiers.get(1)) + ", which skips a tier");
  }
}
