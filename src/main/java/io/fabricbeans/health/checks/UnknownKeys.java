package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One finding for each node that was not asked for want of its M_Key, whatever lies behind it. */
final class UnknownKeys {
  private UnknownKeys() {}

  static List<Finding> findings(Situation situation) {
    Inventory inventory = situation.inventory();
    Map<Guid, PortId> unread = inventory.differences().unread();
    Map<PortId, Set<Guid>> behind = new HashMap<>();
    unread.forEach(
        (node, port) -> {
          Set<Guid> nodes = behind.computeIfAbsent(port, unused -> new HashSet<>());
          nodes.add(node);
          // An adapter that was read by another of its ports is still in part unread.
          inventory.baseline().farEnds(node).stream()
              .map(PortId::node)
              .filter(far -> !inventory.isSwitch(far))
              .forEach(nodes::add);
        });
    Map<PortId, List<PortId>> cables = new TreeMap<>();
    for (PortId port : inventory.topology().keyless()) {
      PortId far = inventory.farEnd(port);
      PortId first = far == null ? port : unread.getOrDefault(far.node(), port);
      cables
          .computeIfAbsent(first, unused -> new ArrayList<>())
          .addAll(Stream.ofNullable(far).toList());
    }
    List<PortId> unidentified = unidentified(inventory);
    List<Finding> findings = new ArrayList<>();
    cables.forEach(
        (port, farEnds) -> {
          // One finding is enough to keep the possible owners from being called ready.
          boolean first = !unidentified.isEmpty() && unidentified.get(0).equals(port);
          Set<Guid> owners = first ? possibleOwners(inventory) : Set.of();
          String text =
              detail(situation, port)
                  + (owners.isEmpty()
                      ? ""
                      : "; an unread adapter may belong to "
                          + new Wording(situation.snapshot()).hostsOf(owners));
          findings.add(
              Finding.of(Kind.UNKNOWN_KEY, Subject.of(port), Status.UNKNOWN, text)
                  .relatedTo(farEnds.stream().sorted().toList())
                  .sufferedBy(behind.getOrDefault(port, owners)));
        });
    return findings;
  }

  /** The keyless ports behind which no node has ever been read, in order. */
  static List<PortId> unidentified(Inventory inventory) {
    return inventory.topology().keyless().stream()
        .filter(port -> inventory.farEnd(port) == null)
        .sorted()
        .toList();
  }

  /** The adapters of the hosts that have fewer adapters than another host with a similar name. */
  private static Set<Guid> possibleOwners(Inventory inventory) {
    Set<String> hosts = inventory.names().hosts().keySet();
    Map<String, Integer> most =
        hosts.stream()
            .collect(
                Collectors.toMap(
                    Shape::familyOf, host -> inventory.adaptersOf(host).size(), Math::max));
    return hosts.stream()
        .filter(
            host -> inventory.adaptersOf(host).size() < most.getOrDefault(Shape.familyOf(host), 0))
        .flatMap(host -> inventory.adaptersOf(host).stream())
        .collect(Collectors.toSet());
  }

  private static String detail(Situation situation, PortId port) {
    PortId far = situation.inventory().farEnd(port);
    return "the node behind this port is unread, because its M_Key is not known"
        + (far == null ? "" : " (expected " + situation.names().show(far.node()) + ")");
  }
}
