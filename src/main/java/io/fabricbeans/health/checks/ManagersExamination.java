package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Managers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code sm} check. The caller's ranges apply to the SA's latency in milliseconds. */
final class ManagersExamination implements Examination {
  private static final Duration TAKEOVER_MEMORY = Duration.ofHours(1);
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(5);

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    Managers managers = situation.snapshot().managers();
    List<SubnetManager> masters = managers.now().masters();
    if (masters.size() != 1) {
      String others =
          Text.some(managers.all(), each -> show(situation, each) + " is " + each.state().label());
      String text =
          masters.isEmpty()
              ? "no master subnet manager"
              : masters.size() + " master subnet managers";
      return List.of(
          Finding.of(
                  Kind.NO_SINGLE_MASTER,
                  Subject.FABRIC,
                  Status.CRITICAL,
                  text + (others.isEmpty() ? "" : " (" + others + ")"))
              .startedAt(managers.changedAt()));
    }
    SubnetManager master = masters.get(0);
    List<Finding> findings = new ArrayList<>();
    Duration latency = managers.now().saLatency();
    Status speed =
        latency == null
            ? Status.WARNING
            : given.judge(millis(latency), situation.thresholds().saLatencyMillis());
    if (speed != Status.OK && !untimed(situation)) {
      String text =
          latency == null
              ? "its SA does not answer"
              : "its SA took " + millis(latency) + " ms to answer";
      findings.add(
          about(master, Kind.SLOW_SA, text, situation.snapshot().sweeps().polledAt()).as(speed));
    }
    Instant polledAt = requireNonNull(situation.snapshot().sweeps().polledAt());
    if (!managers.now().copied() && managers.activeAt().plus(LONGEST_IDLE).isBefore(polledAt)) {
      findings.add(
          about(
              master,
              Kind.IDLE_MASTER,
              "the master's activity count has stopped growing",
              managers.activeAt()));
    }
    EngineFallback fallback = managers.fallback();
    if (fallback != null) {
      String text =
          "its routing engine "
              + String.join(" and ", fallback.failed())
              + " failed, so it routes with "
              + fallback.used();
      findings.add(about(master, Kind.ENGINE_FALLBACK, text, null));
    }
    findings.addAll(changes(situation, master));
    return findings;
  }

  /** The master may be one of the nodes whose key we lack. */
  @Override
  public @Nullable String doubt(Situation situation) {
    Topology topology = situation.inventory().topology();
    if (topology.keyless().isEmpty() || situation.snapshot().managers().hasMaster()) {
      return null;
    }
    boolean inSight =
        topology
            .ports()
            .map(Port::address)
            .anyMatch(
                each ->
                    each.subnet() != null && Objects.equals(each.lid(), each.subnet().manager()));
    return inSight
        ? null
        : "no master answers, but it may be behind a port whose M_Key is not known";
  }

  private static List<Finding> changes(Situation situation, SubnetManager master) {
    Managers managers = situation.snapshot().managers();
    List<Finding> findings = new ArrayList<>();
    for (SubnetManager each : managers.all()) {
      boolean expected = managers.working().containsKey(each.portGuid());
      boolean silent = each.state() == SubnetManager.State.SILENT;
      if (expected && silent) {
        findings.add(
            about(
                each,
                Kind.SILENT_MANAGER,
                "ran a subnet manager, which is now silent",
                managers.changedAt()));
      } else if (!expected && !silent) {
        findings.add(
            about(
                each,
                Kind.NEW_MANAGER,
                "runs a subnet manager that has not been accepted",
                managers.changedAt()));
      }
    }
    Instant takeover = managers.masterChangedAt();
    if (takeover != null && takeover.plus(TAKEOVER_MEMORY).isAfter(situation.now())) {
      findings.add(
          about(
              master,
              Kind.TAKEOVER,
              "the master has changed, and the subnet manager on this node took over",
              takeover));
    }
    return findings;
  }

  private static boolean untimed(Situation situation) {
    return situation.snapshot().sweeps().lacks(FileOrigin.Part.SA_LATENCY);
  }

  @Override
  public @Nullable String ownGap(Situation situation) {
    return untimed(situation) ? FileOrigin.Part.SA_LATENCY.absence() : null;
  }

  /** A master that stood still is idle until its activity count has been seen to move. */
  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    Managers managers = situation.snapshot().managers();
    return earlier.kind() == Kind.IDLE_MASTER && !managers.activeAt().isAfter(managers.changedAt());
  }

  @Override
  public boolean rangesDecideFindings() {
    return true;
  }

  @Override
  public Coverage coverage(Situation situation) {
    List<SubnetManager> all = situation.snapshot().managers().all();
    long answered = all.stream().filter(each -> each.state() != SubnetManager.State.SILENT).count();
    return new Coverage((int) answered, all.size(), "manager");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    Management now = situation.snapshot().managers().now();
    List<SubnetManager> masters = now.masters();
    long standbys =
        now.managers().stream().filter(each -> each.state() == SubnetManager.State.STANDBY).count();
    List<Metric> metrics =
        new ArrayList<>(
            List.of(Metric.count("masters", masters.size()), Metric.count("standbys", standbys)));
    String text =
        (masters.size() == 1
                ? "master on " + show(situation, masters.get(0))
                : masters.isEmpty() ? "no master subnet manager" : masters.size() + " masters")
            + ", "
            + standbys
            + " on standby";
    if (now.saLatency() != null) {
      metrics.add(
          new Metric(
              "sa_latency",
              millis(now.saLatency()),
              "ms",
              given.over(situation.thresholds().saLatencyMillis()),
              true));
      text += ", SA answered in " + millis(now.saLatency()) + " ms";
    }
    return new Summary(text, metrics, List.of())
        .alsoCounting(findings, Set.of(Kind.NO_SINGLE_MASTER, Kind.SLOW_SA)::contains);
  }

  private static Finding about(
      SubnetManager manager, Kind kind, String detail, @Nullable Instant since) {
    return Finding.of(kind, Subject.of(manager.node()), Status.WARNING, detail).startedAt(since);
  }

  private static String show(Situation situation, SubnetManager manager) {
    return situation.names().show(manager.node());
  }

  private static BigDecimal millis(Duration duration) {
    return BigDecimal.valueOf(duration.toNanos(), 6).setScale(2, RoundingMode.UP);
  }
}
