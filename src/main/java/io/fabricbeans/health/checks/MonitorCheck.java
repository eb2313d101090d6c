package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Range;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Sweeps;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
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
   * @param localPorts what it covers where it watches no fabric
   */
  public static Verdict judge(
      Map<String, Situation> fabrics,
      List<String> problems,
      List<ComponentHealth> components,
      boolean starting,
      Coverage localPorts,
      Limits given) {
    List<Group> groups = new ArrayList<>();
    List<Group> silenced = new ArrayList<>();
    for (String problem : problems) {
      groups.add(
          Group.of(general(Kind.NO_ACCESS, Status.CRITICAL, problem).ofPart("" + groups.size())));
    }
    broken(components).forEach(each -> groups.add(Group.of(each)));
    if (starting && problems.isEmpty()) {
      groups.add(
          Group.of(general(Kind.STARTING, Status.UNKNOWN, "the first discovery has not finished")));
    }
    fabrics.forEach(
        (name, situation) ->
            examine(situation, problems, given).stream()
                // Nothing silences stale data, which is about no port in particular.
                .collect(
                    Collectors.partitioningBy(
                        each -> each.ports().findAny().isPresent() && each.silencedIn(situation)))
                .forEach(
                    (covered, findings) ->
                        new Grouping(situation)
                            .groups(findings)
                            .forEach(
                                group ->
                                    (covered ? silenced : groups)
                                        .add(group.prefixed(name + ": ")))));
    groups.sort(Group.WORST_FIRST);
    List<Metric> metrics =
        new ArrayList<>(
            List.of(
                Metric.size("fabrics", fabrics.size()), Metric.count("problems", groups.size())));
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
        groups.isEmpty()
            ? (fabrics.values().stream().anyMatch(each -> each.snapshot().sweeps().file() != null)
                    ? "showing "
                    : "watching ")
                + (fabrics.isEmpty() ? "this host's ports" : String.join(", ", fabrics.keySet()))
                + (age.isPresent() ? ", counters " + age.getAsLong() + " s old" : "")
            : groups.get(0).text();
    Coverage coverage =
        fabrics.isEmpty()
            ? localPorts
            : new Coverage(
                (int) fabrics.values().stream().filter(each -> each.doubt() == null).count(),
                fabrics.size(),
                "fabric");
    String partial =
        fabrics.values().stream()
            .flatMap(each -> Stream.ofNullable(UnreadPorts.partial(each)))
            .findFirst()
            .orElse(null);
    return new Verdict(
        NAME,
        Verdict.worst(groups),
        new Summary(text, metrics, List.of()).covering(coverage, partial),
        coverage,
        groups,
        silenced);
  }

  /** The id of the finding that says that a part of the daemon does not work. */
  public static String idOfComponent(String name) {
    return broken(List.of(new ComponentHealth(name, false, ""))).get(0).id();
  }

  private static Finding general(Kind kind, Status status, String text) {
    return Finding.of(kind, Subject.FABRIC, status, text);
  }

  private static List<Finding> broken(List<ComponentHealth> components) {
    return components.stream()
        .filter(each -> !each.working())
        .map(
            each ->
                general(Kind.BROKEN_COMPONENT, Status.WARNING, each.name() + ": " + each.detail())
                    .ofPart(each.name()))
        .toList();
  }

  private static List<Finding> examine(Situation situation, List<String> problems, Limits given) {
    Sweeps sweeps = situation.snapshot().sweeps();
    if (sweeps.failure() != null) {
      return problems.contains(sweeps.failure())
          ? List.of()
          : List.of(
              general(Kind.NO_ACCESS, Status.CRITICAL, sweeps.failure())
                  .startedAt(sweeps.polledAt()));
    }
    if (sweeps.polledAt() == null) {
      Status status = situation.stale(sweeps.watchedSince()) ? Status.CRITICAL : Status.UNKNOWN;
      return List.of(
          general(Kind.STARTING, status, requireNonNull(situation.doubt()))
              .startedAt(sweeps.watchedSince()));
    }
    List<Finding> findings =
        new ArrayList<>(sweeps.lacks(FileOrigin.Part.COUNTERS) ? List.of() : age(situation, given));
    for (PortId port : situation.inventory().topology().unresponsive()) {
      boolean keyless = situation.inventory().topology().keyless().contains(port);
      findings.add(
          Finding.of(
                  keyless ? Kind.NO_KEY : Kind.NO_ANSWER,
                  Subject.of(port),
                  Status.WARNING,
                  (keyless ? "link but no M_Key in mad.key-directory" : "link but no answer")
                      + ", so the topology is incomplete")
              .relatedTo(Stream.ofNullable(situation.inventory().farEnd(port)).toList()));
    }
    if (situation.counterDoubt() == null) {
      findings.addAll(UnreadPorts.findings(situation, Kind.MONITOR_UNREAD, Status.WARNING));
    }
    findings.addAll(PhysicalCoverage.failedTrials(situation));
    // Without a master no source of traps can work, and the sm check has that alert.
    if (situation.snapshot().managers().hasMaster()) {
      findings.addAll(broken(situation.trapSources()));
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
      return List.of(
          general(Kind.STALE_COUNTERS, status.worse(Status.WARNING), cause).startedAt(readAt));
    }
    return status == Status.OK
        ? List.of()
        : List.of(general(Kind.STALE_COUNTERS, status, "the counters are " + seconds + " s old"));
  }
}
