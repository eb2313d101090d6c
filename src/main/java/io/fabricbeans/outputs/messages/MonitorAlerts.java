package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.FabricAlerts;
import io.fabricbeans.health.alerts.Standing;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes alerts of the checks {@code monitor} and {@code local}. Nothing else tracks their findings,
 * so their life is here: one that is less than CRITICAL must last before it is told, and each must
 * stay away before it ends.
 */
final class MonitorAlerts {
  private static final Duration HOLD = Duration.ofMinutes(1);

  /** One outage can be each of these in turn, so they are one alert. */
  private static final Set<Kind> UNREADABLE =
      Set.of(Kind.NO_ACCESS, Kind.STARTING, Kind.STALE_COUNTERS);

  private static final String UNREADABLE_ID = MonitorCheck.NAME + "/unreadable";

  private record Key(String fabric, String id) {}

  /** By the steady clock, but for {@code since}. */
  private record Seen(Instant first, Instant last, Instant since, AlertFacts.Member member) {}

  private final Fabrics fabrics;
  private final Instant startedAt;
  private final Map<Key, Seen> seen = new HashMap<>();

  MonitorAlerts(Fabrics fabrics) {
    this.fabrics = fabrics;
    this.startedAt = fabrics.now();
  }

  static boolean covers(AlertFacts alert) {
    return List.of(MonitorCheck.NAME, LocalCheck.NAME).contains(alert.kind().check());
  }

  /** Whether what was told before the start, and has not been seen since, is over. */
  boolean settled(Verdict monitor) {
    return !fabrics.now().isBefore(startedAt.plus(HOLD))
        && monitor.findings().noneMatch(each -> each.kind() == Kind.STARTING);
  }

  /** Returns those that are to be told, and puts all that are open into {@code findings}. */
  List<AlertFacts> look(
      List<FabricMonitor> all, Verdict monitor, Map<String, Map<String, Standing>> findings) {
    List<AlertFacts> found = new ArrayList<>();
    Set<String> ofFabrics = new HashSet<>();
    Set<String> failures = new HashSet<>();
    for (FabricMonitor fabric : all) {
      Situation situation = fabric.situation();
      Verdict own =
          MonitorCheck.judge(
              Map.of(fabric.name(), situation),
              List.of(),
              List.of(),
              false,
              Coverage.NONE,
              Limits.NONE);
      FabricAlerts alerts = fabric.alerts(situation);
      Set<PortId> reported = own.groups().isEmpty() ? Set.of() : reported(fabric);
      Stream.ofNullable(situation.snapshot().sweeps().failure()).forEach(failures::add);
      for (Group group : own.groups()) {
        ofFabrics.add(group.id());
        if (!isJustStarting(group)
            && !group.members().stream()
                .allMatch(each -> each.ports().anyMatch(reported::contains))) {
          found.add(alerts.of(List.of(group)));
        }
      }
      own.silenced()
          .forEach(
              group ->
                  see(
                      new Key(fabric.name(), group.id()),
                      fabrics.clock().wall(),
                      group.status(),
                      true));
    }
    List<Group> rest =
        monitor.groups().stream()
            .filter(
                group ->
                    !ofFabrics.contains(group.id()) && !failures.contains(group.worst().detail()))
            .toList();
    found.addAll(ofDaemon(rest, all.isEmpty()));
    return due(found, findings);
  }

  private List<AlertFacts> due(
      List<AlertFacts> found, Map<String, Map<String, Standing>> findings) {

    List<AlertFacts> due = new ArrayList<>();
    for (AlertFacts alert : found) {
      String id = UNREADABLE.contains(alert.kind()) ? UNREADABLE_ID : alert.id();
      Seen known = see(new Key(alert.fabric(), id), alert.since(), alert.status(), false);
      if (alert.status() == Status.CRITICAL || !known.last().isBefore(known.first().plus(HOLD))) {
        due.add(alert.continuing(id, known.since()).with(Map.of(id, known.member())));
      }
    }
    seen.values().removeIf(each -> !fabrics.now().isBefore(each.last().plus(HOLD)));
    seen.forEach(
        (key, each) ->
            findings
                .computeIfAbsent(key.fabric(), unused -> new HashMap<>())
                .put(key.id(), new Standing(each.member(), Instant.MAX)));
    return due;
  }

  private Seen see(Key key, Instant since, Status status, boolean silenced) {
    Instant now = fabrics.now();
    // The kind is fixed, since a change of kind is no news.
    AlertFacts.Member member = AlertFacts.Member.of(Kind.NO_ACCESS, status, silenced);
    return seen.merge(
        key,
        new Seen(now, now, since, member),
        (known, unused) -> new Seen(known.first(), now, known.since(), member));
  }

  /** The ports that have an alert already, as those of a host that hangs. */
  private static Set<PortId> reported(FabricMonitor fabric) {
    return fabric
        .openFindings()
        .all()
        .map(OpenFinding::finding)
        .filter(each -> each.kind().effect() == Effect.OUTAGE)
        .flatMap(Finding::ports)
        .collect(Collectors.toSet());
  }

  private static boolean isJustStarting(Group group) {
    return group.worst().kind() == Kind.STARTING && group.status() != Status.CRITICAL;
  }

  private List<AlertFacts> ofDaemon(List<Group> groups, boolean noFabric) {
    List<AlertFacts> alerts = new ArrayList<>();
    groups.stream()
        .filter(group -> group.worst().kind() == Kind.BROKEN_COMPONENT)
        .forEach(group -> alerts.add(ofDaemon(group.id(), List.of(group))));
    List<Group> problems =
        groups.stream().filter(group -> group.worst().kind() == Kind.NO_ACCESS).toList();
    if (!problems.isEmpty()) {
      alerts.add(ofDaemon(UNREADABLE_ID, problems));
    } else if (noFabric && !fabrics.starting()) {
      List<Group> local = fabrics.local().judge(LocalCheck.Demands.NONE, Limits.NONE).groups();
      if (!local.isEmpty()) {
        alerts.add(ofDaemon(LocalCheck.NAME, local));
      }
    }
    return alerts;
  }

  private AlertFacts ofDaemon(String id, List<Group> worstFirst) {
    Group worst = worstFirst.get(0);
    return new AlertFacts(
        "",
        id,
        worst.worst().kind(),
        worst.status(),
        "the daemon",
        Text.some(worstFirst, Group::text),
        fabrics.clock().wall(),
        List.of(),
        null,
        Map.of());
  }
}
