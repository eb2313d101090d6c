package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.AwaitedAdapters;
import io.fabricbeans.snapshot.baseline.Census;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Replacements;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code topology} check: what is missing, moved or doubled against the baseline. */
final class TopologyExamination implements Examination {
  /** The families that the summary has words for. */
  private static final List<String> WORDED =
      Stream.of(
              Kind.SWITCH_MISSING,
              Kind.ADAPTER_MISSING,
              Kind.AWAITED,
              Kind.RENAMED,
              Kind.MOVED,
              Kind.LOSSY,
              Kind.DUPLICATE_GUID)
          .map(Kind::family)
          .toList();

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    List<Finding> findings = differences(situation);
    findings.addAll(LossySwitches.findings(situation));
    findings.addAll(PlaneFindings.ofTopology(situation));
    findings.addAll(UnknownKeys.findings(situation));
    situation
        .inventory()
        .topology()
        .duplicates()
        .forEach(twin -> findings.add(duplicateGuid(situation, twin)));
    situation
        .inventory()
        .differences()
        .sharedLids()
        .forEach((lid, ports) -> findings.add(duplicateLid(situation, lid, ports)));
    return findings;
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    return LossySwitches.awaitsItsTrial(situation, earlier);
  }

  /** Whether a GUID or a LID is used twice, which it takes no baseline to see. */
  static boolean hasDuplicates(Situation situation) {
    Inventory inventory = situation.inventory();
    return !inventory.topology().duplicates().isEmpty()
        || !inventory.differences().sharedLids().isEmpty();
  }

  /** The findings that accepting the baseline would end. */
  static List<Finding> differences(Situation situation) {
    Inventory inventory = situation.inventory();
    Replacements replacements = inventory.replacements();
    Intruders intruders = new Intruders(situation);
    List<Finding> findings = new ArrayList<>(intruders.findings(replacements));
    for (Link link : inventory.differences().moved()) {
      if (!replacements.explains(link, inventory.baseline()) && !intruders.explains(link)) {
        findings.add(moved(situation, link));
      }
    }
    Map<Guid, Guid> successors = new HashMap<>(replacements.successors());
    // An adapter that has no name yet may be the awaited one.
    successors
        .entrySet()
        .removeIf(
            each ->
                AwaitedAdapters.isOne(each.getKey())
                    && situation.names().host(each.getValue()) == null);
    successors.forEach((old, successor) -> findings.add(replaced(situation, old, successor)));
    inventory.differences().awaited().stream()
        .filter(guid -> !successors.containsKey(guid))
        .forEach(guid -> findings.add(MissingNodes.awaited(situation, guid)));
    inventory
        .claimantsIn(Selection.ALL)
        .forEach(guid -> findings.add(renamed(situation.names(), guid)));
    findings.addAll(
        MissingNodes.findings(
            situation,
            inventory.differences().missing().stream()
                .filter(
                    guid -> !replacements.explains(inventory, guid) && !intruders.explains(guid))
                .toList()));
    return findings;
  }

  @Override
  public Coverage coverage(Situation situation) {
    Inventory inventory = situation.inventory();
    long replaced =
        inventory.differences().missing().stream()
            .filter(guid -> inventory.replacements().explains(inventory, guid))
            .count();
    return new Coverage(
        inventory.topology().nodes().size(),
        inventory.baseline().nodes().size()
            - (int) replaced
            - inventory.differences().awaited().size(),
        "node");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    Census census = situation.inventory().census();
    long switches = Examination.count(findings, Kind.SWITCH_MISSING);
    long hosts =
        findings.stream()
            .filter(each -> each.kind().isAbsentAdapter())
            .map(each -> requireNonNull(each.node()))
            .map(guid -> requireNonNullElse(situation.names().host(guid), guid.toString()))
            .distinct()
            .count();
    long moved = countFamily(findings, Kind.MOVED);
    long awaited = Examination.count(findings, Kind.AWAITED);
    long renamed = Examination.count(findings, Kind.RENAMED);
    long lossy = Examination.count(findings, Kind.LOSSY);
    long duplicates = countFamily(findings, Kind.DUPLICATE_GUID);
    StringJoiner text =
        new StringJoiner(", ")
            .setEmptyValue(
                Text.count(census.switches(), "switch")
                    + " and "
                    + Text.count(census.adapters(), "adapter")
                    + (allClear ? ", no differences" : ""));
    if (switches > 0) {
      text.add(Text.count(switches, "switch") + " missing");
    }
    if (hosts > 0) {
      text.add(Text.count(hosts, "host") + " missing");
    }
    if (moved > 0) {
      boolean locked = situation.inventory().baseline().remarks().locked();
      text.add(moved + (locked ? " new, moved or replaced" : " moved or replaced"));
    }
    if (awaited > 0) {
      text.add(Text.count(awaited, "adapter") + " not yet seen");
    }
    if (renamed > 0) {
      text.add(Text.count(renamed, "adapter") + " renamed");
    }
    if (lossy > 0) {
      text.add(Text.count(lossy, "node") + " losing packets");
    }
    if (duplicates > 0) {
      text.add(Text.count(duplicates, "duplicate"));
    }
    return Summary.of(
            text.toString(),
            Metric.size("switches", census.switches()),
            Metric.size("adapters", census.adapters()),
            Metric.count("switches_missing", switches),
            Metric.count("hosts_up", census.hostsUp().size()),
            Metric.count("hosts_partial", census.hostsPartial().size()),
            Metric.count("hosts_down", census.hostsDown().size()),
            Metric.count("moved", moved),
            Metric.count("duplicates", duplicates))
        .alsoCounting(findings, kind -> WORDED.contains(kind.family()));
  }

  private static long countFamily(List<Finding> findings, Kind kind) {
    return findings.stream().filter(each -> each.kind().family().equals(kind.family())).count();
  }

  /** Where another host's adapter has taken its place, a host has lost that link. */
  private static Finding replaced(Situation situation, Guid old, Guid successor) {
    Inventory inventory = situation.inventory();
    Names names = situation.names();
    // A name that the two share is shown with its GUID already.
    boolean namesake = names.name(old).equals(names.name(successor));
    String text =
        (AwaitedAdapters.isOne(old)
                ? "not yet seen, and its port is taken by "
                : namesake ? "replaced by " : old + " was replaced by ")
            + Text.oneLine(names.shortName(successor))
            + " ("
            + successor
            + ")";
    Finding finding =
        names.host(old) == null || inventory.replacedWithinItsHost(old)
            ? Finding.of(Kind.REPLACED, Subject.of(old), Status.WARNING, text)
                .relatedTo(List.of(PortId.ofNode(successor)))
            : Finding.of(Kind.DISPLACED, Subject.of(old), Status.WARNING, text)
                .mentioning(List.of(PortId.ofNode(successor)));
    // The baseline's own node is listed before an unaccepted replacement that has itself been
    // replaced.
    return finding
        .startedAt(situation.snapshot().since(PortId.ofNode(old)))
        .weighing(inventory.baseline().cabledPorts(old).isEmpty() ? -1 : 0);
  }

  /**
   * The finding is not filed under the host that is claimed, which may have nothing to do with it.
   */
  private static Finding renamed(Names names, Guid adapter) {
    String host = names.host(adapter);
    String text =
        "its description now names the host "
            + names.claim(adapter)
            + (host == null
                ? ", which never had this adapter"
                : ", but the adapter belongs to " + host);
    return Finding.of(Kind.RENAMED, Subject.of(adapter), Status.WARNING, text);
  }

  private static Finding moved(Situation situation, Link link) {
    String expected =
        link.ends()
            .flatMap(end -> Stream.ofNullable(situation.inventory().baseline().cableAt(end)))
            .map(cable -> situation.names().show(cable.link()))
            .sorted(Text.NATURAL_ORDER)
            .collect(Collectors.joining(" and "));
    return Finding.of(
            Kind.MOVED,
            Subject.of(link),
            Status.WARNING,
            expected.isEmpty() ? "moved" : "moved, expected " + expected)
        .startedAt(situation.snapshot().since(link));
  }

  private static Finding duplicateGuid(Situation situation, Topology.DuplicateGuid twin) {
    String text =
        "the node behind this port has the duplicate GUID "
            + twin.guid()
            + " of "
            + situation.names().show(twin.guid());
    return Finding.of(
            Kind.DUPLICATE_GUID,
            Subject.of(twin.behind()),
            severity(situation, Stream.of(twin.guid())),
            text)
        .relatedTo(List.of(PortId.ofNode(twin.guid())))
        .startedAt(situation.snapshot().since(twin.behind()));
  }

  private static Finding duplicateLid(Situation situation, int lid, Set<PortId> ports) {
    List<PortId> holders = Text.sorted(ports.stream(), situation.names()::show);
    String text = "duplicate LID " + lid + ": " + Text.some(holders, situation.names()::show);
    return Finding.of(
            Kind.DUPLICATE_LID,
            Subject.FABRIC,
            severity(situation, ports.stream().map(PortId::node)),
            text)
        .ofPart("lid-" + lid)
        .relatedTo(holders)
        .startedAt(
            ports.stream()
                .map(situation.snapshot()::since)
                .max(Comparator.naturalOrder())
                .orElseThrow());
  }

  private static Status severity(Situation situation, Stream<Guid> nodes) {
    return nodes.anyMatch(situation.inventory()::isSwitch) ? Status.CRITICAL : Status.WARNING;
  }
}
