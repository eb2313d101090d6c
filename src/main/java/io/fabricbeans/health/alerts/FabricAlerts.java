package io.fabricbeans.health.alerts;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.findings.Alert;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes alerts of the findings of one fabric that no silence covers. */
public final class FabricAlerts {
  private final String fabric;
  private final boolean simulated;
  private final Situation situation;
  private final Duration clockOffset;

  /** {@code clockOffset} takes the situation's times to the wall clock's. */
  public FabricAlerts(String fabric, boolean simulated, Situation situation, Duration clockOffset) {
    this.fabric = fabric;
    this.simulated = simulated;
    this.situation = situation;
    this.clockOffset = clockOffset;
  }

  public Standings standings(OpenFindings open) {
    return new Standings(situation, clockOffset, open);
  }

  /** As the events have joined them, which depends on what this daemon saw come together. */
  public List<AlertFacts> announced(OpenFindings open, Standings standings) {
    Grouping grouping = new Grouping(situation);
    List<AlertFacts> alerts = new ArrayList<>();
    for (Alert alert : open.alerts()) {
      Map<String, OpenFinding> ofCheck = open.ofCheck(alert.kind().check());
      List<Finding> loud =
          loud(
              alert.members().keySet().stream()
                  .sorted()
                  .map(ofCheck::get)
                  .filter(each -> each.shown() && standings.speaks(each)));
      if (!loud.isEmpty()) {
        alerts.add(of(grouping.groups(loud)).with(standings.members(loud)));
      }
    }
    return alerts;
  }

  /**
   * One for each fault that is shown or out of sight. Its id follows from what is wrong now, so it
   * is the same on every daemon, whenever that started and in whatever order it saw things fail.
   */
  public List<AlertFacts> faults(OpenFindings open) {
    Grouping grouping = new Grouping(situation);
    return open.byCheck().values().stream()
        .map(
            ofCheck -> loud(ofCheck.values().stream().filter(each -> each.shown() || each.lasts())))
        .flatMap(findings -> grouping.groupsOfOneFault(findings).stream())
        .map(group -> of(List.of(group)))
        .toList();
  }

  /** One alert of these groups, the first of which is the worst. */
  public AlertFacts of(List<Group> groups) {
    Group first = groups.get(0);
    List<Finding> findings = groups.stream().flatMap(group -> group.members().stream()).toList();
    List<String> hosts =
        Text.sorted(findings.stream().flatMap(each -> each.hosts(situation.names())).distinct());
    Instant since =
        groups.stream()
            .flatMap(group -> Stream.ofNullable(group.since()))
            .min(Comparator.naturalOrder())
            .orElse(situation.now());
    return new AlertFacts(
        fabric,
        first.id(),
        first.worst().kind(),
        first.status(),
        subject(findings, hosts),
        Text.some(groups, Group::text) + (simulated ? " (simulated)" : ""),
        since.plus(clockOffset),
        hosts,
        groups.size() > 1 || first.faults() > 1
            ? null
            : first.worst().ports().findFirst().orElse(null),
        findings.stream()
            .collect(
                Collectors.toMap(
                    Finding::id, each -> AlertFacts.Member.of(each.kind(), each.status(), false))));
  }

  private List<Finding> loud(Stream<OpenFinding> findings) {
    return findings.map(OpenFinding::told).filter(each -> !each.silencedIn(situation)).toList();
  }

  private String subject(List<Finding> findings, List<String> hosts) {
    Names names = situation.names();
    Finding first = findings.get(0);
    if (hosts.size() == 1
        && (findings.size() > 1
            || first.kind().isAbsentAdapter()
            || first.ports().findAny().isEmpty())) {
      return "host " + hosts.get(0);
    }
    Link cable = first.cable();
    if (findings.size() == 1 && cable != null) {
      return names.show(cable);
    }
    if (findings.size() == 1 && first.subject() instanceof Subject.OfPort port) {
      return names.show(port.port());
    }
    return first
        .ports()
        .map(PortId::node)
        .filter(node -> findings.stream().allMatch(each -> each.nodes().anyMatch(node::equals)))
        .findFirst()
        .map(names::show)
        .orElse("the fabric");
  }
}
