package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.NodeCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.Targets;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The {@code node} check, on each fabric that has the target. */
final class TargetCheck implements Check {
  @Override
  public String name() {
    return NodeCheck.NAME;
  }

  @Override
  public Set<String> options() {
    return Set.of("node", "node-port", "min-rate", "min-active");
  }

  @Override
  public boolean needsFabric() {
    return true;
  }

  @Override
  public Verdict judge(CheckOptions options, List<FabricMonitor> covered) {
    String node = options.required("node");
    Integer port = options.number("node-port", 1, 254);
    LocalCheck.Demands demands =
        new LocalCheck.Demands(
            options.gbps("min-rate"), options.number("min-active", 0, 9999), false);
    List<FabricMonitor> byName =
        knowing(covered, node, snapshot -> new Targets(snapshot.inventory()));
    // Looking for a serial number takes a walk over each fabric, so that comes last.
    List<FabricMonitor> knowing =
        byName.isEmpty() ? knowing(covered, node, Snapshot::targets) : byName;
    // If no fabric knows the node, the first one says so, with its near matches.
    return WholeFabricCheck.each(
        name(),
        options,
        knowing.isEmpty() ? covered.subList(0, 1) : knowing,
        verdicts -> {
          String doubt = verdicts.situation().doubt();
          if (doubt != null) {
            return Verdict.unknown(name(), doubt);
          }
          Targets targets = verdicts.situation().snapshot().targets();
          Selection selection = port == null ? targets.resolve(node) : targets.port(node, port);
          if (selection.all()) {
            selection = Selection.ofNodes(targets.nodes(node));
          }
          return verdicts.node(
              port == null ? node : node + "[" + port + "]", selection, demands, options.limits());
        });
  }

  private static List<FabricMonitor> knowing(
      List<FabricMonitor> fabrics, String node, Function<Snapshot, Targets> targets) {
    return fabrics.stream()
        .filter(fabric -> targets.apply(fabric.snapshot()).concerns(node))
        .toList();
  }
}
