package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.PastCable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cables that some hosts had in a span of time, the uplinks of the leaves that they were on,
 * and the further cables on the routes between them. A leaf and its uplinks count only while one of
 * the hosts was cabled to it.
 */
final class JobCables {
  private final Set<PastCable> own;
  private final Set<PastCable> uplinks;
  private final Set<PastCable> further;
  private final Set<Guid> passed;
  private final String method;
  private final Set<Guid> adapters = new HashSet<>();
  private final Map<Guid, Set<TimeSpan>> leaves = new HashMap<>();

  JobCables(
      Snapshot snapshot,
      Cabling cabling,
      Selection hosts,
      TimeSpan span,
      JobRoutes.Watched watched) {
    Inventory inventory = snapshot.inventory();
    Predicate<PastCable> inUse = cable -> cable.span().overlaps(span) && !cabling.internal(cable);
    Stream<PortId> named =
        Stream.concat(
            (hosts.all() ? inventory.baseline().nodes().keySet() : hosts.nodes())
                .stream().map(PortId::ofNode),
            hosts.ports().stream());
    List<PastCable> ever =
        Stream.concat(named.flatMap(port -> cabling.of(port).stream()), cabling.changed().stream())
            .filter(cable -> !cabling.internal(cable) && cabling.selects(hosts, cable))
            .toList();
    own = ever.stream().filter(inUse).collect(Collectors.toSet());
    // An adapter that was missing during the span had no cable then, but its findings still
    // concern the job.
    ever.stream()
        .flatMap(
            cable -> cable.link().ends().filter(end -> cable.equals(cabling.at(end, span.to()))))
        .map(PortId::node)
        .filter(node -> !cabling.isSwitch(node))
        .forEach(adapters::add);
    for (PastCable cable : own) {
      for (Guid node : cable.link().ends().map(PortId::node).toList()) {
        if (cabling.isSwitch(node)) {
          leaves.computeIfAbsent(node, unused -> new HashSet<>()).add(cable.span());
        } else {
          adapters.add(node);
        }
      }
    }
    uplinks =
        leaves.keySet().stream()
            .flatMap(leaf -> cabling.of(PortId.ofNode(leaf)).stream())
            .filter(inUse.and(PastCable::betweenSwitches))
            .collect(Collectors.toSet());
    JobRoutes routes = JobRoutes.of(snapshot, adapters, leaves.keySet(), watched);
    method = routes.method();
    List<PastCable> onRoutes =
        routes.exits().stream().flatMap(port -> cabling.of(port).stream()).filter(inUse).toList();
    further =
        onRoutes.stream().filter(cable -> !uplinks.contains(cable)).collect(Collectors.toSet());
    passed =
        onRoutes.stream()
            .flatMap(cable -> cable.link().ends())
            .map(PortId::node)
            .filter(node -> !leaves.containsKey(node))
            .collect(Collectors.toSet());
  }

  /** Whether the hosts depended on this cable at some moment of that time. */
  boolean used(@Nullable PastCable cable, TimeSpan when) {
    return cable != null
        && (own.contains(cable)
            || further.contains(cable)
            || (uplinks.contains(cable)
                && cable.link().ends().anyMatch(end -> wasLeaf(end.node(), when))));
  }

  /** The same of an adapter or a switch. */
  boolean used(Guid node, TimeSpan when) {
    return isAdapter(node) || passed.contains(node) || wasLeaf(node, when);
  }

  private boolean wasLeaf(Guid node, TimeSpan when) {
    return leaves.getOrDefault(node, Set.of()).stream().anyMatch(when::overlaps);
  }

  boolean isAdapter(Guid node) {
    return adapters.contains(node);
  }

  /** Both ends of all the cables. */
  Set<PortId> ports() {
    return Stream.of(own, uplinks, further)
        .flatMap(Set::stream)
        .flatMap(cable -> cable.link().ends())
        .collect(Collectors.toSet());
  }

  /**
   * Such as "4 cables of 4 hosts, 2 uplinks of their 1 switch", and what lies between their
   * switches.
   */
  String summary() {
    List<PastCable> ofHosts = own.stream().filter(cable -> !cable.betweenSwitches()).toList();
    long hosts =
        ofHosts.stream()
            .map(
                cable ->
                    requireNonNullElse(
                        cable.host(),
                        ""
                            + cable
                                .link()
                                .ends()
                                .map(PortId::node)
                                .filter(adapters::contains)
                                .toList()))
            .distinct()
            .count();
    return Text.count(ofHosts.stream().map(PastCable::link).distinct().count(), "cable")
        + " of "
        + Text.count(hosts, "host")
        + ", "
        + Text.count(uplinks.stream().map(PastCable::link).distinct().count(), "uplink")
        + " of their "
        + Text.count(leaves.size(), "switch")
        + (leaves.size() < 2
            ? ""
            : ", "
                + Text.count(passed.size(), "more switch")
                + (further.isEmpty()
                    ? ""
                    : " and "
                        + Text.count(
                            further.stream().map(PastCable::link).distinct().count(), "more cable"))
                + " "
                + method);
  }
}
