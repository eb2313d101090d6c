package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Islands;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.baseline.AwaitedAdapters;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One finding for each missing switch and adapter. An adapter behind a missing switch has none: it
 * may be well, and is among the sufferers of that switch.
 */
final class MissingNodes {
  private MissingNodes() {}

  static List<Finding> findings(Situation situation, Collection<Guid> missing) {
    Inventory inventory = situation.inventory();
    List<Finding> switches =
        missing.stream()
            .filter(inventory::isSwitch)
            .map(guid -> missingSwitch(situation, guid))
            .toList();
    Set<Guid> behind =
        switches.stream().flatMap(each -> each.sufferers().stream()).collect(Collectors.toSet());
    List<Finding> findings = new ArrayList<>();
    for (List<Finding> island : Islands.of(inventory, switches).values()) {
      // A silence of the suspect covers the switches that it cuts off.
      List<Finding> suspects = Islands.suspects(inventory, island);
      Set<Finding> named = Set.copyOf(suspects);
      island.forEach(
          each ->
              findings.add(
                  named.contains(each) ? each : each.relatedTo(suspects.get(0).subject().ports())));
    }
    missing.stream()
        .filter(guid -> !inventory.isSwitch(guid) && !behind.contains(guid))
        .forEach(guid -> findings.add(missingAdapter(situation, guid)));
    return findings;
  }

  /** An adapter suffers with the switch that it was last seen on, wherever it should be. */
  private static Finding missingSwitch(Situation situation, Guid guid) {
    Inventory inventory = situation.inventory();
    Set<Guid> adapters =
        inventory
            .baseline()
            .lastSeenOn(guid)
            .filter(far -> !inventory.isSwitch(far.node()) && !inventory.hasPeer(far))
            .map(PortId::node)
            .filter(far -> !AwaitedAdapters.isOne(far))
            .filter(far -> !inventory.replacements().successors().containsKey(far))
            .collect(Collectors.toSet());
    return Finding.of(
            Kind.SWITCH_MISSING,
            Subject.of(guid),
            Status.CRITICAL,
            symptom(situation, Islands.facing(inventory, guid)).text())
        .startedAt(situation.snapshot().since(PortId.ofNode(guid)))
        .sufferedBy(adapters)
        .weighing(adapters.size() + 1);
  }

  private static Finding missingAdapter(Situation situation, Guid guid) {
    Baseline baseline = situation.inventory().baseline();
    // A port that now serves another node is no longer this one's concern.
    List<PortId> facing =
        baseline.farEnds(guid).stream().filter(far -> !situation.inventory().hasPeer(far)).toList();
    Symptom symptom = symptom(situation, facing);
    return Finding.of(symptom.kind(), Subject.of(guid), Status.WARNING, symptom.text())
        .startedAt(situation.snapshot().since(PortId.ofNode(guid)))
        .relatedTo(Stream.concat(baseline.cabledPorts(guid).stream(), facing.stream()).toList())
        // A replacement that was never accepted has no known cable, so its finding says least and
        // goes last.
        .weighing(baseline.cabledPorts(guid).isEmpty() ? -1 : 0);
  }

  /** The finding about an adapter that a cabling sheet lists, and that has not been seen yet. */
  static Finding awaited(Situation situation, Guid guid) {
    Inventory inventory = situation.inventory();
    List<PortId> sockets = inventory.baseline().farEnds(guid);
    String text =
        "not yet seen at "
            + Text.some(sockets, situation.names()::show)
            + (sockets.stream().anyMatch(inventory::hasPeer) ? ", where another node is" : "")
            + situation.names().whereabouts(Stream.of(guid));
    return Finding.of(Kind.AWAITED, Subject.of(guid), Status.WARNING, text)
        .relatedTo(
            Stream.concat(
                    inventory.baseline().cabledPorts(guid).stream(),
                    sockets.stream().filter(socket -> !inventory.hasPeer(socket)))
                .toList());
  }

  private record Symptom(Kind kind, String text) {}

  private static Symptom symptom(Situation situation, List<PortId> facing) {
    Inventory inventory = situation.inventory();
    for (PortId port : Text.sorted(facing.stream(), situation.names()::show)) {
      if (inventory.topology().unresponsive().contains(port)) {
        return new Symptom(
            Kind.ADAPTER_SILENT,
            "shows link behind " + situation.names().show(port) + " but is silent");
      }
      Link link = inventory.linkAt(port);
      Interventions.DisabledPort disabled =
          link == null ? null : situation.snapshot().interventions().disabledOn(link);
      if (disabled != null) {
        return new Symptom(
            Kind.ADAPTER_CUT_OFF, "cut off, port disabled by " + Text.oneLine(disabled.who()));
      }
    }
    return new Symptom(Kind.ADAPTER_MISSING, "missing");
  }
}
