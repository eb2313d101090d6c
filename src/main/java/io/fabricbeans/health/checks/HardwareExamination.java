package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.physical.Fault;
import io.fabricbeans.snapshot.physical.HardwareFaults;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code hardware} check: one finding for each part of a switch that needs attention. */
final class HardwareExamination implements Examination {

  @Override
  public boolean offered(Situation situation) {
    PhysicalTable table = situation.snapshot().physical();
    return table.interval() != null
        && table.measuredSwitches().stream().map(table::node).anyMatch(NodeDiagnostics::hasSensors);
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    return offered(situation)
        ? null
        : PhysicalCoverage.whyNone(
            situation, "no switch reports its power supplies, fans or temperature");
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    PhysicalTable table = situation.snapshot().physical();
    Guid node = earlier.node();
    return node != null
        && table.inFirstPass()
        && reachable(situation, node)
        && table.node(node).readAtMillis() == null;
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    List<Finding> findings = new ArrayList<>();
    List<PortId> old = new ArrayList<>();
    for (Guid guid : judged(situation)) {
      NodeDiagnostics node = situation.snapshot().physical().node(guid);
      HardwareFaults.of(node, situation.thresholds().physical(), situation.now())
          .forEach(fault -> findings.add(finding(situation, guid, node, fault)));
      if (!situation.diagnosticsCurrent(requireNonNull(node.measuredAtMillis()))) {
        old.add(PortId.ofNode(guid));
      }
    }
    findings.addAll(PhysicalCoverage.stale(situation, Kind.HARDWARE_STALE, old));
    return findings;
  }

  @Override
  public Coverage coverage(Situation situation) {
    return new Coverage(
        measured(situation).size(), situation.inventory().census().switches(), "switch");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    List<NodeDiagnostics> measured = measured(situation);
    long inPart = measured.stream().filter(node -> !node.unmeasured().isEmpty()).count();
    long stale = Examination.count(findings, Kind.HARDWARE_STALE);
    long faults = findings.size() - stale;
    StringJoiner text = new StringJoiner(", ");
    if (faults > 0 || allClear) {
      text.add(faults > 0 ? Text.count(faults, "fault") : "no faults");
    }
    if (inPart > 0) {
      text.add(Text.count(inPart, "switch") + " measured only in part");
    }
    if (stale > 0) {
      text.add(Text.count(stale, "switch") + " not measured lately");
    }
    List<Metric> metrics = new ArrayList<>(List.of(Metric.size("switches", measured.size())));
    for (Kind kind : Kind.ofCheck(Kind.HOT.check())) {
      metrics.add(Metric.count(kind.label(), Examination.count(findings, kind)));
    }
    return new Summary(text.toString(), metrics, gaps(situation));
  }

  @Override
  public @Nullable String ownGap(Situation situation) {
    return PhysicalCoverage.partial(situation);
  }

  private static List<NodeDiagnostics> measured(Situation situation) {
    return judged(situation).stream()
        .map(situation.snapshot().physical()::node)
        .filter(NodeDiagnostics::hasSensors)
        .toList();
  }

  /** Names the switches that have told nothing, and those that left something out. */
  private static List<String> gaps(Situation situation) {
    PhysicalTable table = situation.snapshot().physical();
    Map<String, List<Guid>> gaps = new TreeMap<>();
    for (Node node : situation.snapshot().topology().nodes().values()) {
      if (node.isSwitch()) {
        NodeDiagnostics known = table.node(node.guid());
        for (String part : known.hasSensors() ? known.unmeasured() : List.of("")) {
          gaps.computeIfAbsent(part, unused -> new ArrayList<>()).add(node.guid());
        }
      }
    }
    return gaps.entrySet().stream()
        .map(
            gap ->
                (gap.getKey() + " not measured: ").stripLeading()
                    + Text.some(gap.getValue().stream().sorted().toList(), situation.names()::show))
        .toList();
  }

  /** A switch that is missing has a finding in another check. */
  private static List<Guid> judged(Situation situation) {
    return situation.snapshot().physical().measuredSwitches().stream()
        .filter(guid -> reachable(situation, guid))
        .toList();
  }

  private static boolean reachable(Situation situation, Guid guid) {
    return situation.snapshot().topology().node(guid) != null;
  }

  private static Finding finding(
      Situation situation, Guid guid, NodeDiagnostics node, Fault fault) {
    Kind kind =
        switch (fault.kind()) {
          case HEAT -> Kind.HOT;
          case SUPPLY -> Kind.BAD_SUPPLY;
          case FAN -> Kind.BAD_FANS;
          default -> Kind.REBOOTED;
        };
    Status status = fault.kind().critical() ? Status.CRITICAL : Status.WARNING;
    Finding finding = Finding.of(kind, Subject.of(guid), status, fault.text()).ofPart(fault.part());
    return kind == Kind.REBOOTED
        ? finding.startedAt(HardwareFaults.startedAt(node))
        : finding.detailed(
            fault.text()
                + PhysicalCoverage.age(situation, requireNonNull(node.measuredAtMillis())));
  }
}
