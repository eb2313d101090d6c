package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.queries.EventFilter;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.queries.gauges.SwitchGauges;
import io.fabricbeans.queries.physical.PowerSupply;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node's page.
 *
 * @param siblings the other adapters of its host
 * @param noCounters why no port of the fabric has traffic or errors to show; else null
 * @param cable the port that was asked for, if the node has it, or else its only port
 */
record NodeView(
    NodeFacts node,
    Shown.NodeRow device,
    @Nullable Collection<Integer> fanRpm,
    @Nullable List<PowerSupply> supplies,
    List<Place> siblings,
    List<String> managers,
    CheckView check,
    List<PortView> ports,
    @Nullable String noCounters,
    @Nullable CableView cable,
    List<EventView> events) {
  private static final int EVENTS = 20;

  static NodeView of(
      Fabrics fabrics, FabricMonitor fabric, Verdicts verdicts, KnownNode node, int chosenPort) {
    Situation situation = verdicts.situation();
    Snapshot snapshot = situation.snapshot();
    Inventory inventory = snapshot.inventory();
    Names names = inventory.names();
    Guid guid = node.guid();
    FabricNode reading = new FabricNode(situation, guid);
    Marks marks = new Marks(verdicts);
    List<PortId> ports = inventory.portsOf(guid);
    PortId chosen = ports.size() == 1 ? ports.get(0) : new PortId(guid, chosenPort);
    boolean hasChosen = ports.contains(chosen);
    Selection shown =
        hasChosen ? Selection.ofPorts(List.of(chosen)) : Selection.ofNodes(List.of(guid));
    Verdict verdict =
        verdicts.node(names.show(guid), Selection.ofNodes(List.of(guid)), Limits.NONE);
    Verdict ofMonitor = fabrics.judge(List.of(fabric), Limits.NONE);
    return new NodeView(
        NodeFacts.of(node, inventory),
        Shown.node(situation, guid),
        Optional.ofNullable(SwitchGauges.FANS.read(reading)).map(Map::values).orElse(null),
        PowerSupply.of(reading),
        Stream.ofNullable(node.host())
            .flatMap(host -> names.adaptersOf(host).stream())
            .filter(other -> !other.equals(guid))
            .map(other -> Place.of(other, names))
            .sorted(Comparator.comparing(Place::label, Text.NATURAL_ORDER))
            .toList(),
        snapshot.managers().all().stream()
            .filter(manager -> manager.node().equals(guid))
            .map(manager -> manager.state().label())
            .toList(),
        CheckView.of(NodeFindings.of(verdicts, ofMonitor, verdict, guid), snapshot),
        ports.stream().map(port -> PortView.of(situation, marks, port)).toList(),
        NoFigures.whyNoCounters(situation),
        hasChosen ? CableView.of(fabric, situation, chosen, verdict) : null,
        EventView.latest(
            fabric,
            EventFilter.about(inventory, shown, inventory::farEnd).and(EventsView.TELLING),
            EVENTS));
  }
}
