package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code node} check. One instance examines the fabric once, and then answers for any node. */
public final class NodeCheck {
  public static final String NAME = "node";

  private final Situation situation;
  private final Inventory inventory;
  private final HostNeeds hostNeeds;
  private final Grouping grouping;
  private final UnreadCauses unreadCauses;
  private final Map<Guid, List<Finding>> byNode = new HashMap<>();

  NodeCheck(Verdicts verdicts) {
    this.situation = verdicts.situation();
    this.inventory = situation.inventory();
    this.hostNeeds = new HostNeeds(situation);
    this.grouping = new Grouping(situation);
    this.unreadCauses = new UnreadCauses(situation);
    Verdicts.TRACKED.stream()
        .filter(verdicts::judges)
        .flatMap(check -> verdicts.tracked(check).values().stream())
        .filter(each -> each.shown() && concernsNodes(each.finding()))
        .forEach(this::file);
    hostNeeds.unlinked().stream()
        .filter(finding -> finding.nodes().noneMatch(node -> isStopped(node, finding)))
        .forEach(finding -> finding.nodes().forEach(node -> file(node, finding)));
  }

  /**
   * Whether a finding counts in a node's own check. Of the audit's findings, only those count that
   * make a host unlike its peers. A slow link is left out if {@code links} reports it, or if its
   * rate was accepted.
   */
  private boolean concernsNodes(Finding finding) {
    Link cable = finding.cable();
    if (finding.kind() == Kind.SLOWER_THAN_PEERS && cable != null) {
      Port port = inventory.topology().port(cable.first());
      Cable known = inventory.baseline().cableAt(cable.first());
      return port != null
          && port.peer() != null
          && !inventory.betweenSwitches(cable)
          && !inventory.degraded(port)
          && (known == null || known.accepted() == null)
          && !situation.booting(cable);
    }
    return finding.kind().effect() != Effect.ODDITY;
  }

  /**
   * Files a finding under its nodes. Its sufferers are left out if the fault has passed, and for a
   * congestion tree: the hosts behind a tree are well, and must not turn one alert into hundreds.
   */
  private void file(OpenFinding open) {
    boolean harms = open.lasts() && !open.finding().kind().isCongestionTree();
    Finding finding = harms ? open.told() : open.told().sufferedBy(Set.of());
    finding
        .nodes()
        .filter(node -> finding.kind() != Kind.SHORT_DROP || !inventory.isSwitch(node))
        .forEach(node -> file(node, finding));
  }

  /** Whatever takes a link or node away or slows it is critical to the host that it concerns. */
  private void file(Guid node, Finding finding) {
    boolean stopped = finding.kind().effect().stopsHost() && !inventory.isSwitch(node);
    byNode
        .computeIfAbsent(node, unused -> new ArrayList<>())
        .add(stopped ? finding.as(Status.CRITICAL) : finding);
  }

  /** Whether a finding already says that this port of an adapter is out of service. */
  private boolean isStopped(Guid node, Finding ofPort) {
    return concerning(node, Selection.ofPorts(ofPort.subject().ports()))
        .anyMatch(
            each ->
                each.kind() == Kind.AWAITED
                    || each.kind().effect() == Effect.OUTAGE
                    || each.kind().effect() == Effect.FLAPPING);
  }

  Set<Guid> troubled() {
    return Collections.unmodifiableSet(byNode.keySet());
  }

  /** Judges the selected nodes or ports, which the output calls {@code label}. */
  Verdict judge(String label, Selection selection, LocalCheck.Demands demands, Limits given) {
    String doubt = situation.doubt();
    if (doubt != null) {
      return Verdict.unknown(NAME, doubt);
    }
    Set<Guid> nodes = new TreeSet<>(selection.nodes());
    selection.ports().forEach(port -> nodes.add(port.node()));
    List<PortId> ports =
        nodes.stream()
            .filter(
                node ->
                    !inventory.replacedWithinItsHost(node)
                        || !nodes.contains(inventory.replacements().successors().get(node)))
            .flatMap(node -> cabledPorts(node).stream())
            .filter(selection::covers)
            .toList();
    Map<String, Finding> byId = new LinkedHashMap<>();
    nodes.stream()
        .flatMap(node -> concerning(node, selection))
        .forEach(each -> byId.merge(each.id(), each, BinaryOperator.minBy(Finding.WORST_FIRST)));
    List<Finding> all = new ArrayList<>(byId.values());
    // A site that never asked for the physical layer must not find its hosts UNKNOWN over it.
    boolean partial =
        all.removeIf(
            each -> each.kind() == Kind.SIGNAL_STALE || each.kind() == Kind.HARDWARE_STALE);
    all.addAll(hostNeeds.unmet(label, ports, demands));
    String counterDoubt = situation.counterDoubt();
    if (counterDoubt != null) {
      all.add(Finding.of(Kind.ERRORS_UNREAD, Subject.FABRIC, Status.UNKNOWN, counterDoubt));
    }
    boolean hushed =
        !ports.isEmpty() && ports.stream().allMatch(port -> situation.silenced(List.of(port)));
    Map<Boolean, List<Finding>> bySilence =
        all.stream()
            .collect(Collectors.partitioningBy(each -> hushed || each.silencedIn(situation)));
    List<Group> groups = grouping.groups(bySilence.getOrDefault(false, List.of()));
    Coverage coverage = new Coverage(ports.size() - unread(ports, groups), ports.size(), "port");
    return new Verdict(
        NAME,
        Verdict.byCount(groups, given),
        summary(label, ports, groups, given)
            .covering(
                coverage,
                partial ? "no recent reading of the physical layer" : unreadCauses.summary(ports)),
        coverage,
        groups,
        grouping.groups(bySilence.getOrDefault(true, List.of())));
  }

  /**
   * An adapter that went missing before it had a cable in the baseline is taken to have had one on
   * port 1.
   */
  private List<PortId> cabledPorts(Guid node) {
    List<PortId> ports =
        inventory.portsOf(node).stream().filter(port -> inventory.linkAt(port) != null).toList();
    return ports.isEmpty() && !inventory.isSwitch(node) ? List.of(new PortId(node, 1)) : ports;
  }

  /** A port that is known to be down or out of reach has been read: that is its state. */
  private int unread(List<PortId> ports, List<Group> groups) {
    Set<PortId> unread = new HashSet<>(unreadCauses.accountedFor(ports));
    groups.stream()
        .flatMap(group -> group.members().stream())
        .filter(each -> each.kind() == Kind.ERRORS_UNREAD || each.kind() == Kind.ADAPTER_SILENT)
        .forEach(
            each ->
                unread.addAll(
                    each.subject().equals(Subject.FABRIC) ? ports : each.ports().toList()));
    Map<Guid, PortId> hidden = inventory.differences().unread();
    return (int)
        ports.stream()
            .filter(port -> unread.contains(port) || hidden.containsKey(port.node()))
            .count();
  }

  private Summary summary(String label, List<PortId> ports, List<Group> groups, Limits given) {
    List<Port> active =
        ports.stream()
            .map(inventory.topology()::port)
            .filter(port -> port != null && port.link().active())
            .toList();
    long comingUp = ports.stream().filter(situation::comingUp).count();
    String rates =
        active.stream()
            .map(port -> String.valueOf(port.link().rate()))
            .distinct()
            .sorted()
            .collect(Collectors.joining(", "));
    return Summary.of(
        Text.oneLine(label)
            + ": "
            + active.size()
            + " of "
            + Text.count(ports.size(), "cabled port")
            + " active"
            + (rates.isEmpty() ? "" : " at " + rates)
            + (comingUp == 0 ? "" : ", " + comingUp + " coming up"),
        Metric.size("ports", ports.size()),
        Metric.count("active", active.size()),
        Metric.count("findings", groups.size(), given));
  }

  private Stream<Finding> concerning(Guid node, Selection selection) {
    return byNode.getOrDefault(node, List.of()).stream()
        .filter(
            finding ->
                selection.nodes().contains(node)
                    || finding.sufferers().contains(node)
                    || finding
                        .ports()
                        .anyMatch(
                            port -> selection.covers(port) || port.equals(PortId.ofNode(node))));
  }
}
