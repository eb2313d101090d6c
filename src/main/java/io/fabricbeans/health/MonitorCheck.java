package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The {@code monitor} check. The caller's ranges apply to the counters' age in seconds. */
public final class MonitorCheck {
  public static final String NAME = "monitor";

  private MonitorCheck() {}

  /**
   * Judges the daemon.
   *
   * @param problems what keeps it from reaching fabrics at all
   * @param components its store and senders
   * @param starting whether it is still looking for fabrics for the first time
   */
  public static Verdict judge(
      Map<String, Situation> fabrics,
      List<String> problems,
      List<ComponentHealth> components,
      boolean starting,
      Limits given) {
    List<Finding> findings = new ArrayList<>();
    problems.forEach(
        problem -> findings.add(Finding.general(Status.CRITICAL, "access", problem, null)));
    components.stream()
        .filter(component -> !component.working())
        .forEach(
            component ->
                findings.add(
                    Finding.general(
                        Status.WARNING,
                        "component",
                        component.name() + ": " + component.detail(),
                        null)));
    if (starting && problems.isEmpty()) {
      findings.add(
          Finding.general(
              Status.UNKNOWN, "starting", "the first discovery has not finished", null));
    }
    List<Finding> ofFabrics = new ArrayList<>();
    int unsilenced =
        fabrics.values().stream()
            .mapToInt(each -> examine(each.ignoringSilences(), problems, given).size())
            .sum();
    fabrics.forEach(
        (name, situation) ->
            examine(situation, problems, given)
                .forEach(finding -> ofFabrics.add(finding.prefixed(name + ": "))));
    findings.addAll(ofFabrics);
    findings.sort(Finding.WORST_FIRST);
    List<Metric> metrics =
        new ArrayList<>(
            List.of(
                Metric.size("fabrics", fabrics.size()), Metric.count("problems", findings.size())));
    OptionalLong age =
        fabrics.values().stream()
            .flatMapToLong(
                each ->
                    Stream.ofNullable(each.snapshot().sweeps().countersAt())
                        .mapToLong(each::secondsSince))
            .max();
    age.ifPresent(
        seconds ->
            metrics.add(new Metric("counters_age", BigDecimal.valueOf(seconds), "s", given, true)));
    String text =
        findings.isEmpty()
            ? "watching "
                + (fabrics.isEmpty() ? "this host's ports" : String.join(", ", fabrics.keySet()))
                + (age.isPresent() ? ", counters " + age.getAsLong() + " s old" : "")
            : findings.get(0).text();
    return new Verdict(
        NAME,
        Verdict.worst(findings),
        new Summary(text, metrics, List.of()),
        findings,
        unsilenced - ofFabrics.size());
  }

  private static List<Finding> examine(Situation situation, List<String> problems, Limits given) {
    Sweeps sweeps = situation.snapshot().sweeps();
    if (sweeps.failure() != null) {
      return problems.contains(sweeps.failure())
          ? List.of()
          : List.of(
              Finding.general(Status.CRITICAL, "access", sweeps.failure(), sweeps.polledAt()));
    }
    if (sweeps.polledAt() == null) {
      Status status = situation.stale(sweeps.watchedSince()) ? Status.CRITICAL : Status.UNKNOWN;
      return List.of(
          Finding.general(
              status, "starting", requireNonNull(situation.doubt()), sweeps.watchedSince()));
    }
    List<Finding> findings = new ArrayList<>(age(situation, given));
    Set<PortId> unresponsive = new TreeSet<>(situation.inventory().topology().unresponsive());
    unresponsive.removeIf(port -> situation.silenced(situation.cableOf(port)));
    if (!unresponsive.isEmpty()) {
      findings.add(
          Finding.general(
              Status.WARNING,
              "partial",
              "the topology is incomplete: no answer behind "
                  + Text.some(unresponsive, situation.names()::show),
              null));
    }
    if (situation.counterDoubt() == null) {
      List<PortId> unread =
          CountersExamination.unread(situation).stream()
              .filter(port -> !situation.silenced(situation.cableOf(port)))
              .toList();
      if (!unread.isEmpty()) {
        findings.add(
            Finding.general(
                Status.WARNING,
                "partial",
                "no counters from " + Text.some(unread, situation.names()::show),
                null));
      }
    }
    findings.addAll(PhysicalCoverage.failedTrials(situation));
    // Without a master no source of traps can work, and the sm check has that alert.
    if (situation.snapshot().managers().hasMaster()) {
      situation.trapSources().stream()
          .filter(source -> !source.working())
          .forEach(
              source ->
                  findings.add(
                      Finding.general(
                          Status.WARNING,
                          "component",
                          source.name() + ": " + source.detail(),
                          null)));
    }
    return findings;
  }

  private static List<Finding> age(Situation situation, Limits given) {
    Sweeps sweeps = situation.snapshot().sweeps();
    Instant readAt = Objects.requireNonNullElse(sweeps.countersAt(), sweeps.watchedSince());
    long seconds = situation.secondsSince(readAt);
    Status status =
        given
            .over(new Limits(null, Range.above(situation.countersFreshFor().toSeconds())))
            .judge(seconds);
    String cause = situation.doubt() == null ? situation.counterDoubt() : null;
    if (cause != null) {
      return List.of(Finding.general(status.worse(Status.WARNING), "stale", cause, readAt));
    }
    return status == Status.OK
        ? List.of()
        : List.of(Finding.general(status, "stale", "the counters are " + seconds + " s old", null));
  }
}
