package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code node} check. One instance examines the fabric once, and then answers for any node. */
public final class NodeCheck {
  public static final String NAME = "node";

  private static final Set<String> STILL_SERVING =
      Set.of(TopologyExamination.MOVED, TopologyExamination.LOSSY, SwitchRestarts.KIND);

  private final Situation situation;
  private final HostNeeds hostNeeds;
  private final Map<Guid, List<Finding>> byNode = new HashMap<>();

  public NodeCheck(Situation situation) {
    this(new Verdicts(situation));
  }

  NodeCheck(Verdicts verdicts) {
    this.situation = verdicts.situation();
    this.hostNeeds = new HostNeeds(situation);
    for (FabricCheck check : FabricCheck.values()) {
      if (check != FabricCheck.AUDIT) {
        verdicts.findings(check).forEach(finding -> file(check, finding));
      }
    }
    for (Finding drop : verdicts.shortDrops()) {
      byNode
          .computeIfAbsent(drop.subjects().get(0).get(0).node(), unused -> new ArrayList<>())
          .add(drop);
    }
  }

  /** Whatever takes a link or node away or slows it is critical to the node that it concerns. */
  private void file(FabricCheck check, Finding finding) {
    boolean lossOfService =
        (check == FabricCheck.LINKS || check == FabricCheck.TOPOLOGY)
            && finding.status() == Status.WARNING
            && !STILL_SERVING.contains(finding.kind());
    Stream.concat(finding.ports().map(PortId::node), finding.behind().stream())
        .distinct()
        .forEach(
            node -> {
              boolean own = lossOfService && !situation.inventory().isSwitch(node);
              byNode
                  .computeIfAbsent(node, unused -> new ArrayList<>())
                  .add(own ? finding.as(Status.CRITICAL) : finding);
            });
  }

  /** Judges the selected nodes or ports, which the output calls {@code label}. */
  public Verdict judge(String label, Selection selection, Limits given) {
    return judge(label, selection, new LocalCheck.Demands(null, null), given);
  }

  Set<Guid> troubled() {
    return Collections.unmodifiableSet(byNode.keySet());
  }

  Verdict judge(String label, Selection selection, LocalCheck.Demands demands, Limits given) {
    String doubt = situation.doubt();
    if (doubt != null) {
      return Verdict.unknown(NAME, doubt);
    }
    Inventory inventory = situation.inventory();
    Set<Guid> nodes = new TreeSet<>(selection.nodes());
    selection.ports().forEach(port -> nodes.add(port.node()));
    List<PortId> ports =
        nodes.stream()
            .flatMap(node -> inventory.portsOf(node).stream())
            .filter(selection::covers)
            .toList();
    List<Finding> all =
        new ArrayList<>(
            nodes.stream().flatMap(node -> concerning(node, selection)).distinct().toList());
    // A site that never asked for the physical layer must not find its hosts UNKNOWN over it.
    boolean partial = all.removeIf(finding -> finding.kind().equals(PhysicalCoverage.STALE));
    all = oneForEachCause(all);
    all.addAll(hostNeeds.unmet(label, ports, demands));
    String counterDoubt = situation.counterDoubt();
    if (counterDoubt != null) {
      all.add(Finding.general(Status.UNKNOWN, "unread", counterDoubt, null));
    }
    boolean hushed = ports.stream().allMatch(port -> situation.silenced(List.of(port)));
    List<Finding> open =
        all.stream().filter(finding -> !hushed && !situation.silenced(finding)).toList();
    List<Port> active =
        ports.stream()
            .map(inventory.topology()::port)
            .filter(port -> port != null && port.link().active())
            .toList();
    long cabled = ports.stream().filter(port -> inventory.linkAt(port) != null).count();
    long comingUp = ports.stream().filter(situation::comingUp).count();
    String rates =
        active.stream()
            .map(port -> String.valueOf(port.link().rate()))
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    String text =
        Text.oneLine(label)
            + ": "
            + active.size()
            + " of "
            + Text.count(cabled, "cabled port")
            + " active"
            + (rates.isEmpty() ? "" : " at " + rates)
            + (comingUp == 0 ? "" : ", " + comingUp + " coming up")
            + (partial ? " (partial: no recent reading of the physical layer)" : "");
    Summary summary =
        Summary.of(
            text,
            Metric.size("ports", cabled),
            Metric.count("active", active.size()),
            Metric.count("findings", open.size(), given));
    return new Verdict(NAME, Verdict.byCount(open, given), summary, open, all.size() - open.size());
  }

  /** Joins what several checks say of one cable, or of one switch's restart. */
  private List<Finding> oneForEachCause(List<Finding> findings) {
    List<Finding> joined = new ArrayList<>();
    Map<List<PortId>, Finding> bySubject = new HashMap<>();
    for (Finding finding : findings.stream().sorted(Finding.WORST_FIRST).toList()) {
      if (CableFacts.aboutOneCable(situation, finding)
          || finding.kind().equals(SwitchRestarts.KIND)) {
        bySubject.merge(finding.subjects().get(0), finding, this::both);
      } else {
        joined.add(finding);
      }
    }
    joined.addAll(bySubject.values());
    return joined;
  }

  /** Names the cable and gives its serial number once. */
  private Finding both(Finding worse, Finding other) {
    String name = situation.inventory().showCable(worse.subjects().get(0).get(0)) + ": ";
    String more =
        other.text().startsWith(name) ? other.text().substring(name.length()) : other.text();
    Finding joined =
        worse.worded(worse.text() + "; " + CableFacts.withoutIdentity(situation, other, more));
    return other.since() == null ? joined : joined.openSince(other.since());
  }

  private Stream<Finding> concerning(Guid node, Selection selection) {
    return byNode.getOrDefault(node, List.of()).stream()
        .filter(
            finding ->
                selection.nodes().contains(node)
                    || finding.behind().contains(node)
                    || finding
                        .ports()
                        .anyMatch(
                            port -> selection.covers(port) || port.equals(PortId.ofNode(node))));
  }
}
