package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.physical.Fault;
import io.fabricbeans.physical.HardwareFaults;
import io.fabricbeans.physical.NodeDiagnostics;
import io.fabricbeans.physical.PhysicalTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code hardware} check: one finding for each part of a switch that needs attention. */
final class HardwareExamination implements Examination {
  private static final String HOT = "hot";
  private static final String SUPPLY = "supplies";
  private static final String FAN = "fans";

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
            situation, "no switch tells of its power supplies, fans or temperature");
  }

  @Override
  public boolean awaits(Situation situation, PortId subject) {
    PhysicalTable table = situation.snapshot().physical();
    return table.inFirstPass()
        && reachable(situation, subject.node())
        && table.node(subject.node()).readAtMillis() == null;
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
    findings.addAll(PhysicalCoverage.stale(situation, old, situation.inventory()::showOrigin));
    return findings;
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean someSilenced) {
    PhysicalTable table = situation.snapshot().physical();
    List<NodeDiagnostics> measured =
        judged(situation).stream().map(table::node).filter(NodeDiagnostics::hasSensors).toList();
    long inPart = measured.stream().filter(node -> !node.unmeasured().isEmpty()).count();
    int all = situation.inventory().census().switches();
    long stale = PhysicalCoverage.staleCount(findings);
    long faults = findings.size() - Examination.count(findings, PhysicalCoverage.STALE);
    StringJoiner text = new StringJoiner(", ");
    if (faults > 0 || (!someSilenced && stale == 0)) {
      text.add(faults > 0 ? Text.count(faults, "fault") : "no faults");
    }
    text.add(
        measured.size()
            + " of "
            + Text.count(all, "switch")
            + " measured"
            + (inPart > 0 ? ", " + inPart + " of them in part" : "")
            + (stale > 0 ? ", " + stale + " not lately" : ""));
    List<Metric> metrics = new ArrayList<>(List.of(Metric.size("switches", measured.size())));
    for (String kind : List.of(HOT, SUPPLY, FAN, SwitchRestarts.KIND)) {
      metrics.add(Metric.count(kind, Examination.count(findings, kind)));
    }
    metrics.add(Metric.count("stale", stale));
    return new Summary(text + PhysicalCoverage.partial(situation), metrics, gaps(situation));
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
    String kind =
        switch (fault.kind()) {
          case HEAT -> HOT;
          case SUPPLY -> SUPPLY;
          case FAN -> FAN;
          default -> SwitchRestarts.KIND;
        };
    boolean restart = fault.kind() == Fault.Kind.RESTART;
    String serial = node.device().serialNumber();
    String text =
        "switch "
            + situation.names().show(guid)
            + (serial == null ? "" : " (S/N " + serial + ")")
            + ": "
            + fault.text()
            + (restart
                ? ""
                : PhysicalCoverage.age(situation, requireNonNull(node.measuredAtMillis())));
    return Finding.about(
            List.of(PortId.ofNode(guid)),
            fault.kind().critical() ? Status.CRITICAL : Status.WARNING,
            kind,
            text,
            restart ? HardwareFaults.startedAt(node) : null)
        .keyed((kind + " " + guid + " " + fault.part()).strip());
  }
}
