package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * What is wrong at one moment, for every receiver alike.
 *
 * @param announced the alerts as people are told of them
 * @param faults the alerts as any daemon would name them
 * @param findings by fabric and id, every open finding with whether a silence covers it
 * @param judged whether enough has been seen, since the start, to say that an alert is over
 * @param monitor the {@code monitor} check
 */
record OpenAlerts(
    List<AlertFacts> announced,
    List<AlertFacts> faults,
    Map<String, Map<String, Boolean>> findings,
    Predicate<AlertFacts> judged,
    Verdict monitor) {
  /** Those findings of an alert that was told which are still open, as silences stand now. */
  Map<String, AlertFacts.Member> left(AlertFacts told) {
    if (!judged.test(told)) {
      return told.members();
    }
    Map<String, Boolean> open = findings.getOrDefault(told.fabric(), Map.of());
    Map<String, AlertFacts.Member> left = new HashMap<>();
    told.members()
        .forEach(
            (id, member) -> {
              Boolean silenced = open.get(id);
              if (silenced != null) {
                left.put(id, new AlertFacts.Member(member.kind(), member.status(), silenced));
              }
            });
    return left;
  }

  /** News of a receiver's own trouble could reach it only once it was no longer true. */
  OpenAlerts without(String component) {
    String id = MonitorCheck.idOfComponent(component);
    Predicate<AlertFacts> other = alert -> !alert.id().equals(id);
    List<Group> groups = monitor.groups().stream().filter(group -> !group.id().equals(id)).toList();
    return new OpenAlerts(
        announced.stream().filter(other).toList(),
        faults.stream().filter(other).toList(),
        findings,
        judged,
        new Verdict(
            monitor.check(),
            Verdict.worst(groups),
            monitor.summary(),
            monitor.coverage(),
            groups,
            monitor.silenced()));
  }
}
