package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The {@code topology} check: what is missing, moved or doubled against the baseline. */
final class TopologyExamination implements Examination {
  static final String MOVED = "moved";
  static final String LOSSY = LossySwitches.KIND;
  private static final String DUPLICATE = "duplicate";

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    Inventory inventory = situation.inventory();
    Names names = situation.names();
    List<Finding> findings = new ArrayList<>();
    Replacements replacements = Replacements.of(inventory);
    Intruders intruders = new Intruders(situation);
    findings.addAll(intruders.findings(replacements));
    for (Link link : inventory.differences().moved()) {
      if (!replacements.links().contains(link) && !intruders.explains(link)) {
        findings.add(moved(situation, link));
      }
    }
    replacements
        .successors()
        .forEach((old, successor) -> findings.add(replaced(situation, old, successor)));
    findings.addAll(
        Outages.findings(
            situation,
            inventory.differences().missing().stream()
                .filter(
                    guid -> !replacements.explains(inventory, guid) && !intruders.explains(guid))
                .toList()));
    findings.addAll(LossySwitches.findings(situation));
    Instant swept = situation.snapshot().sweeps().watchedSince();
    for (Topology.DuplicateGuid twin : inventory.topology().duplicates()) {
      String text =
          "duplicate GUID "
              + twin.guid()
              + ": "
              + names.show(twin.guid())
              + " has it, and so has the node behind "
              + names.show(twin.behind());
      findings.add(
          Finding.about(
              List.of(twin.behind(), PortId.ofNode(twin.guid())),
              severity(inventory, twin.guid()),
              DUPLICATE,
              text,
              situation.snapshot().since(twin.behind())));
    }
    inventory
        .differences()
        .sharedLids()
        .forEach(
            (lid, ports) -> {
              String text = "duplicate LID " + lid + ": " + Text.some(ports, names::show);
              Status status =
                  ports.stream()
                      .map(port -> severity(inventory, port.node()))
                      .reduce(Status.OK, Status::worse);
              Instant since =
                  ports.stream()
                      .map(situation.snapshot()::since)
                      .max(Comparator.naturalOrder())
                      .orElse(swept);
              findings.add(Finding.about(List.copyOf(ports), status, DUPLICATE, text, since));
            });
    return findings;
  }

  @Override
  public List<Finding> shown(Situation situation, List<Finding> findings) {
    return Outages.together(situation.names(), findings);
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean someSilenced) {
    Census census = situation.inventory().census();
    long switches =
        findings.stream()
            .filter(each -> each.kind().equals(Outages.SWITCH))
            .mapToLong(each -> each.subjects().size())
            .sum();
    long hosts = Examination.count(findings, Outages.HOST);
    long moved = Examination.count(findings, MOVED);
    long duplicates = Examination.count(findings, DUPLICATE);
    StringJoiner text =
        new StringJoiner(", ")
            .setEmptyValue(
                Text.count(census.switches(), "switch")
                    + " and "
                    + Text.count(census.adapters(), "adapter")
                    + (someSilenced ? "" : ", no differences"));
    if (switches > 0) {
      text.add(Text.count(switches, "switch") + " missing");
    }
    if (hosts > 0) {
      text.add(Text.count(hosts, "host") + " missing");
    }
    if (moved > 0) {
      text.add(
          moved
              + (situation.inventory().baseline().remarks().locked()
                  ? " new, moved or replaced"
                  : " moved or replaced"));
    }
    long lossy = Examination.count(findings, LOSSY);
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
        Metric.count(MOVED, moved),
        Metric.count("duplicates", duplicates));
  }

  private static Finding replaced(Situation situation, Guid old, Guid successor) {
    String text =
        Text.oneLine(situation.names().name(old))
            + " ("
            + old
            + "): replaced by "
            + Text.oneLine(situation.names().name(successor))
            + " ("
            + successor
            + ")";
    return Finding.about(
        List.of(PortId.ofNode(old), PortId.ofNode(successor)),
        Status.WARNING,
        MOVED,
        text,
        situation.snapshot().since(PortId.ofNode(old)));
  }

  private static Finding moved(Situation situation, Link link) {
    List<Link> expected =
        link.ends()
            .map(situation.inventory().baseline()::cableAt)
            .filter(Objects::nonNull)
            .map(Cable::link)
            .toList();
    String text =
        situation.names().show(link)
            + ": moved, expected "
            + expected.stream().map(situation.names()::show).collect(Collectors.joining(" and "));
    return Finding.about(
        link.ends().toList(), Status.WARNING, MOVED, text, situation.snapshot().since(link));
  }

  private static Status severity(Inventory inventory, Guid node) {
    return inventory.isSwitch(node) ? Status.CRITICAL : Status.WARNING;
  }
}
