package io.fabricbeans.health;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.traps.TrapAlarms;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The {@code traps} check. */
final class TrapsExamination implements Examination {
  private static final String STORM = "storm";
  private static final String OVER_THRESHOLD = "over_threshold";
  private static final String SECURITY = "security";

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
          Finding.general(Status.UNKNOWN, "blind", "no source of traps works" + why, null));
    }
    if (alarms.stormSince() != null) {
      findings.add(
          Finding.general(
                  Status.WARNING,
                  STORM,
                  alarms.lastMinute() + " traps in the last minute: a trap storm",
                  alarms.stormSince())
              .weighing(1));
    }
    Map<List<PortId>, Finding> byCable = new HashMap<>();
    for (Orders.DisabledPort disabled : situation.snapshot().orders().disabled()) {
      if (disabled.byPolicy()) {
        overThreshold(
            situation,
            disabled.port(),
            ", so disabled until an operator calls enable()",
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
      findings.add(
          origin == null
              ? Finding.general(Status.WARNING, SECURITY, "an unknown LID: " + text, run.first())
                  .keyed(run.kind().label())
              : Finding.about(
                      List.of(origin),
                      Status.WARNING,
                      SECURITY,
                      situation.inventory().showOrigin(origin) + ": " + text,
                      run.first())
                  .keyed(run.kind().label() + " " + origin));
    }
    return findings;
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean someSilenced) {
    TrapAlarms alarms = situation.traps();
    long over = Examination.count(findings, OVER_THRESHOLD);
    long security = Examination.count(findings, SECURITY);
    String text =
        (Examination.count(findings, STORM) > 0 ? "trap storm, " : "")
            + (over > 0 ? Text.count(over, "port") + " over the threshold, " : "")
            + (security > 0 ? Text.count(security, "security alert") + ", " : "")
            + Text.count(alarms.lastMinute(), "trap")
            + " in the last minute"
            + (situation.seesPortTraps() ? "" : " (traps 129-131 cannot be seen)");
    List<Metric> metrics = new ArrayList<>();
    metrics.add(
        new Metric("received", BigDecimal.valueOf(alarms.received()), "c", Limits.NONE, true));
    metrics.add(Metric.count("last_minute", alarms.lastMinute()));
    metrics.add(Metric.count(SECURITY, security));
    if (situation.seesPortTraps() || over > 0) {
      metrics.add(Metric.count(OVER_THRESHOLD, over));
    }
    return new Summary(text, metrics, List.of());
  }

  private static void overThreshold(
      Situation situation,
      PortId port,
      String detail,
      Instant since,
      Map<List<PortId>, Finding> byCable) {
    String text = situation.inventory().showCable(port) + ": over the trap threshold" + detail;
    byCable.computeIfAbsent(
        situation.cableOf(port),
        cable -> Finding.about(cable, Status.WARNING, OVER_THRESHOLD, text, since));
  }
}
