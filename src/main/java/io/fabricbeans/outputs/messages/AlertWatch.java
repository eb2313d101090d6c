package io.fabricbeans.outputs.messages;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.FabricAlerts;
import io.fabricbeans.health.alerts.Standing;
import io.fabricbeans.health.alerts.Standings;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.snapshot.Silence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the open alerts of all fabrics and of the daemon. One thread at a time calls it. */
final class AlertWatch {
  /** A fabric's alerts, with what they were made of. */
  private record Made(
      OpenFindings open,
      List<Silence> silences,
      List<AlertFacts> announced,
      List<AlertFacts> faults,
      Standings standings) {}

  private final Fabrics fabrics;
  private final MonitorAlerts monitorAlerts;
  private final Map<String, Made> made = new HashMap<>();

  AlertWatch(Fabrics fabrics) {
    this.fabrics = fabrics;
    this.monitorAlerts = new MonitorAlerts(fabrics);
  }

  OpenAlerts look() {
    boolean starting = fabrics.starting();
    Set<String> unseen = new HashSet<>(fabrics.absent().names());
    List<FabricMonitor> all = fabrics.all();
    Verdict monitor = fabrics.judge(all, Limits.NONE);
    Map<String, Map<String, Standing>> findings = new HashMap<>();
    List<AlertFacts> announced = new ArrayList<>(monitorAlerts.look(all, monitor, findings));
    List<AlertFacts> faults = new ArrayList<>(announced);
    Set<String> seen = new HashSet<>();
    for (FabricMonitor fabric : all) {
      if (fabric.snapshot().sweeps().discoveredAt() == null) {
        unseen.add(fabric.name());
        continue;
      }
      seen.add(fabric.name());
      Made alerts = of(fabric);
      announced.addAll(alerts.announced());
      faults.addAll(alerts.faults());
      findings
          .computeIfAbsent(fabric.name(), unused -> new HashMap<>())
          .putAll(alerts.standings().byKey());
    }
    boolean settled = monitorAlerts.settled(monitor);
    return new OpenAlerts(
        announced,
        faults,
        findings,
        alert ->
            MonitorAlerts.covers(alert)
                ? settled || findings.getOrDefault(alert.fabric(), Map.of()).containsKey(alert.id())
                : seen.contains(alert.fabric()) || !(starting || unseen.contains(alert.fabric())),
        alert ->
            seen.contains(alert.fabric()) && !MonitorAlerts.covers(alert)
                ? requireNonNull(made.get(alert.fabric())).standings().stillDown(alert)
                : "",
        fabrics.now(),
        monitor);
  }

  @SuppressWarnings("ReferenceEquality") // findings that did not change are the same object
  private Made of(FabricMonitor fabric) {
    OpenFindings open = fabric.openFindings();
    Situation situation = fabric.situation();
    List<Silence> silences = situation.snapshot().interventions().silencesAt(situation.now());
    Made last = made.get(fabric.name());
    if (last == null || last.open() != open || !last.silences().equals(silences)) {
      FabricAlerts alerts = fabric.alerts(situation);
      Standings standings = alerts.standings(open);
      last =
          new Made(
              open, silences, alerts.announced(open, standings), alerts.faults(open), standings);
      made.put(fabric.name(), last);
    }
    return last;
  }
}
