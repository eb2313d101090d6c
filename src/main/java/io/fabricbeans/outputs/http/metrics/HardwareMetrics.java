package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.queries.gauges.MetricGroup;
import io.fabricbeans.queries.gauges.SwitchGauges;
import io.fabricbeans.snapshot.physical.KnownDevice;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The firmware of each node, and the sensors of each switch. */
final class HardwareMetrics {
  private static final Set<MetricGroup> GROUP = Set.of(MetricGroup.HARDWARE);

  private record Subject(FabricNode node, Labels labels) {
    KnownDevice device() {
      return node.diagnostics().device();
    }
  }

  private HardwareMetrics() {}

  static void write(List<FabricReading> fabrics, OutputStream out) throws IOException {
    Family<Subject> nodes =
        new Family<>(
            fabrics.stream()
                .filter(FabricReading::current)
                .flatMap(HardwareMetrics::nodes)
                .toList(),
            Subject::labels,
            out);
    nodes
        .only(each -> each.device().firmwareVersion() != null)
        .info(
            "firmware",
            "A node's firmware and board, and a switch's part and serial numbers",
            each -> facts(each.device()));
    nodes.gauges(SwitchGauges.ALL, GROUP, Subject::node);
    nodes.indexedGauges(SwitchGauges.INDEXED, GROUP, Subject::node);
    nodes.gaugeByPart(
        "switch_power_supply_good",
        "1 if the supply's output is good, 0 if it is bad or a good supply has gone",
        "supply",
        each -> supplies(each.node()));
  }

  private static Stream<Subject> nodes(FabricReading fabric) {
    return fabric.snapshot().inventory().baseline().nodes().keySet().stream()
        .map(guid -> new FabricNode(fabric.situation(), guid))
        .filter(node -> !node.diagnostics().equals(NodeDiagnostics.NONE))
        .map(node -> new Subject(node, fabric.labels(node.guid())));
  }

  private static Labels facts(KnownDevice device) {
    return Labels.of(
        "part_number", Objects.toString(device.partNumber(), ""),
        "psid", Objects.toString(device.psid(), ""),
        "serial_number", Objects.toString(device.serialNumber(), ""),
        "version", Objects.toString(device.firmwareVersion(), ""));
  }

  private static Map<Integer, Integer> supplies(FabricNode node) {
    Map<Integer, Integer> good = new HashMap<>();
    node.current(NodeDiagnostics::supplies).orElse(List.of()).stream()
        .filter(each -> each.present() || node.diagnostics().removedSupplies().contains(each))
        .forEach(each -> good.put(each.number(), Family.flag(each.present() && each.outputGood())));
    return good;
  }
}
