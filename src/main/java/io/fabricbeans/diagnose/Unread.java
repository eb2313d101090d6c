package io.fabricbeans.diagnose;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import io.fabricbeans.state.saved.SavedFabric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a diagnosis has not read or judged, so that nobody takes silence for health. */
final class Unread {
  private Unread() {}

  static List<String> of(SavedFabric fabric, Verdicts verdicts) {
    Situation situation = verdicts.situation();
    List<String> lines = new ArrayList<>();
    List<FabricCheck> offered = FabricCheck.offeredIn(situation);
    for (FabricCheck check : FabricCheck.values()) {
      Verdict verdict = verdicts.of(check);
      Coverage coverage = verdict.coverage();
      if (!offered.contains(check)) {
        lines.add(check.label() + ": " + verdict.headline());
      } else if (coverage.read() < coverage.total()) {
        int missed = coverage.total() - coverage.read();
        lines.add(
            "%s: %d of %s gave no reading%s"
                .formatted(
                    check.label(),
                    missed,
                    Text.count(coverage.total(), coverage.noun()),
                    which(check, situation.snapshot())));
      }
    }
    RouteAnalysis routes = situation.snapshot().routing().analysis();
    if (routes != null && routes.unjudgedBalance() != null) {
      lines.add("routes: " + routes.unjudgedBalance());
    }
    // A diagnosis sees port traps only in OpenSM's log, so without them no log was read.
    if (fabric.technology() == Technology.INFINIBAND && !situation.seesPortTraps()) {
      lines.add(
          "sm: the master's log was not read, and only that log shows whether the routing engine"
              + " fell back. Set traps.opensm-log to its path");
    }
    lines.add(
        "topology: there is no baseline, so what was missing from the start shows only in the"
            + " audit, or against a plan");
    if (situation.doubt() == null) {
      AuditResult.of(situation.snapshot())
          .skipped()
          .forEach(rule -> lines.add("audit: skipped " + rule));
    }
    fabric.requests().stream()
        .filter(each -> each.ignored() > 0)
        .collect(
            Collectors.groupingBy(RequestRecord::devices, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (devices, ignored) ->
                lines.add(
                    devices
                        + ": no reply to "
                        + Text.some(
                            ignored,
                            each ->
                                each.request() + " from " + Text.count(each.ignored(), "node"))));
    lines.addAll(fabric.limits());
    return lines;
  }

  /** The first few of them, after a colon, for the checks that read each port or switch. */
  private static String which(FabricCheck check, Snapshot snapshot) {
    Stream<PortId> ends =
        snapshot
            .inventory()
            .cablesOf(Selection.ALL)
            .flatMap(Link::ends)
            .filter(snapshot.inventory()::hasPeer);
    Stream<String> unread =
        switch (check) {
          case ERRORS, CONGESTION ->
              ends.filter(
                      end -> snapshot.counters().get(end) == null || !snapshot.countersLive(end))
                  .map(snapshot.names()::show);
          case SIGNAL ->
              ends.filter(end -> snapshot.physical().port(end).bitErrors().rates() == null)
                  .map(snapshot.names()::show);
          case HARDWARE ->
              snapshot.topology().nodes().values().stream()
                  .filter(
                      node ->
                          node.isSwitch() && !snapshot.physical().node(node.guid()).hasSensors())
                  .map(node -> snapshot.names().show(node.guid()));
          case ROUTES ->
              snapshot.topology().nodes().values().stream()
                  .filter(node -> node.isSwitch() && !hasTable(snapshot, node))
                  .map(node -> snapshot.names().show(node.guid()));
          case PARTITIONS ->
              snapshot.inventory().partitions(snapshot.routing().keys()).unread().stream()
                  .map(snapshot.names()::show);
          default -> Stream.empty();
        };
    List<String> names = Text.sorted(unread);
    return names.isEmpty() ? "" : ": " + Text.some(names);
  }

  private static boolean hasTable(Snapshot snapshot, Node node) {
    RoutingTables tables = snapshot.routing().tables();
    return tables != null && tables.switches().containsKey(node.guid());
  }
}
