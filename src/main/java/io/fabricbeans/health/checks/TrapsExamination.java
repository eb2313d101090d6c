package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.traps.TrapAlarms;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code traps} check. */
final class TrapsExamination implements Examination {

  @Override
  public boolean offered(Situation situation) {
    return !situation.traits().undatedCounts();
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    return offered(situation)
        ? null
        : "only a daemon listens for traps, since subscribing to them writes to the fabric";
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    TrapAlarms alarms = situation.traps();
    List<Finding> findings = new ArrayList<>();
    if (situation.trapSources().stream().noneMatch(ComponentHealth::working)) {
      String why =
          situation.trapSources().stream()
              .map(each -> " (" + each + ")")
              .collect(Collectors.joining());
      findings.add(
          Finding.of(
              Kind.NO_TRAP_SOURCE,
              Subject.FABRIC,
              Status.UNKNOWN,
              "no source of traps works" + why));
    }
    if (alarms.stormSince() != null) {
      findings.add(
          Finding.of(
                  Kind.TRAP_STORM,
                  Subject.FABRIC,
                  Status.WARNING,
                  alarms.lastMinute() + " traps in the last minute: a trap storm")
              .startedAt(alarms.stormSince())
              .weighing(1));
    }
    Map<Subject, Finding> byCable = new HashMap<>();
    for (Interventions.DisabledPort disabled : situation.snapshot().interventions().disabled()) {
      if (disabled.byPolicy()) {
        overThreshold(
            situation,
            disabled.port(),
            ", so disabled until an operator enables the port",
            disabled.at(),
            byCable);
      }
    }
    alarms
        .overThreshold()
        .forEach(
            (port, since) ->
                overThreshold(
                    situation, port, " at " + situation.names().show(port), since, byCable));
    findings.addAll(byCable.values());
    for (TrapAlarms.Security run : alarms.security()) {
      PortId origin = run.origin();
      String text = Text.count(run.count(), run.kind().label() + " trap");
      Finding finding =
          origin == null
              ? Finding.of(
                  Kind.SECURITY_TRAP, Subject.FABRIC, Status.WARNING, "an unknown LID: " + text)
              : Finding.of(
                  Kind.SECURITY_TRAP,
                  origin.isNode()
                      ? Subject.of(origin)
                      : Subject.cableIn(situation.inventory(), origin),
                  Status.WARNING,
                  text);
      findings.add(finding.ofPart(run.kind().label()).startedAt(run.first()));
    }
    return findings;
  }

  @Override
  public Coverage coverage(Situation situation) {
    List<ComponentHealth> sources = situation.trapSources();
    return new Coverage(
        (int) sources.stream().filter(ComponentHealth::working).count(), sources.size(), "source");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    TrapAlarms alarms = situation.traps();
    long over = Examination.count(findings, Kind.OVER_TRAP_THRESHOLD);
    long security = Examination.count(findings, Kind.SECURITY_TRAP);
    String text =
        (Examination.count(findings, Kind.TRAP_STORM) > 0 ? "trap storm, " : "")
            + (over > 0 ? Text.count(over, "port") + " over the threshold, " : "")
            + (security > 0 ? Text.count(security, "security alert") + ", " : "")
            + Text.count(alarms.lastMinute(), "trap")
            + " in the last minute"
            + (situation.seesPortTraps() ? "" : " (traps 129-131 cannot be seen)");
    List<Metric> metrics = new ArrayList<>();
    metrics.add(
        new Metric("received", BigDecimal.valueOf(alarms.received()), "c", Limits.NONE, true));
    metrics.add(Metric.count("last_minute", alarms.lastMinute()));
    metrics.add(Metric.count("security", security));
    if (situation.seesPortTraps() || over > 0) {
      metrics.add(Metric.count("over_threshold", over));
    }
    return new Summary(text, metrics, List.of())
        .alsoCounting(
            findings,
            Set.of(
                    Kind.NO_TRAP_SOURCE,
                    Kind.TRAP_STORM,
                    Kind.OVER_TRAP_THRESHOLD,
                    Kind.SECURITY_TRAP)
                ::contains);
  }

  private static void overThreshold(
      Situation situation,
      PortId port,
      String detail,
      Instant since,
      Map<Subject, Finding> byCable) {
    byCable.computeIfAbsent(
        Subject.cableIn(situation.inventory(), port),
        cable ->
            Finding.of(
                    Kind.OVER_TRAP_THRESHOLD,
                    cable,
                    Status.WARNING,
                    "over the trap threshold" + detail)
                .startedAt(since));
  }
}
