package io.fabricbeans.outputs.messages;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.Standing;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Verdict;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What is wrong at one moment, for every receiver alike.
 *
 * @param announced the alerts as people are told of them
 * @param faults the alerts as any daemon would name them
 * @param findings by fabric and key, how every open finding stands
 * @param judged whether enough has been seen, since the start, to say that an alert is over
 * @param stillDown in words, what else is down of all that an alert was about
 * @param now by the steady clock
 * @param monitor the {@code monitor} check
 */
record OpenAlerts(
    List<AlertFacts> announced,
    List<AlertFacts> faults,
    Map<String, Map<String, Standing>> findings,
    Predicate<AlertFacts> judged,
    Function<AlertFacts, String> stillDown,
    Instant now,
    Verdict monitor) {
  /** Those findings of an alert that was told which are still open, as silences stand now. */
  Map<String, AlertFacts.Member> left(AlertFacts told) {
    if (!judged.test(told)) {
      return told.members();
    }
    Map<String, Standing> open = findings.getOrDefault(told.fabric(), Map.of());
    Map<String, AlertFacts.Member> left = new HashMap<>();
    told.members()
        .forEach(
            (id, member) -> {
              Standing standing = open.get(id);
              if (standing != null) {
                left.put(id, member.refreshedBy(standing.member()));
              }
            });
    return left;
  }

  /** Of a finding that is open. */
  Standing standing(AlertFacts alert, String key) {
    return requireNonNull(findings.getOrDefault(alert.fabric(), Map.of()).get(key));
  }

  /** Without the alert about this receiver itself, which could reach it only once it was over. */
  OpenAlerts without(String component) {
    String id = MonitorCheck.idOfComponent(component);
    Predicate<AlertFacts> other = alert -> !alert.id().equals(id);
    List<Group> groups = monitor.groups().stream().filter(group -> !group.id().equals(id)).toList();
    return new OpenAlerts(
        announced.stream().filter(other).toList(),
        faults.stream().filter(other).toList(),
        findings,
        judged,
        stillDown,
        now,
        new Verdict(
            monitor.check(),
            Verdict.worst(groups),
            monitor.summary(),
            monitor.coverage(),
            groups,
            monitor.silenced()));
  }
}
