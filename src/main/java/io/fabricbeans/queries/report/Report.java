package io.fabricbeans.queries.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.queries.past.CableErrors;
import io.fabricbeans.queries.past.Episode;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.queries.past.PlannedWork;
import io.fabricbeans.queries.work.PastFaults;
import io.fabricbeans.queries.work.Suspect;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.PastFinding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stretch of time on one screen. */
public final class Report {
  private static final Set<FabricCheck> REPAIRABLE =
      EnumSet.of(FabricCheck.LINKS, FabricCheck.TOPOLOGY, FabricCheck.SIGNAL, FabricCheck.HARDWARE);

  /** How many links count as the busiest, and as the most congested. */
  private static final int LEADERS = 5;

  /**
   * One line.
   *
   * @param section watched, availability, planned, away, away-planned, outage, worst, repeat,
   *     busiest, congested, replaced or repair
   * @param value null if there is nothing to measure
   * @param time when it happened, in ISO 8601, UTC; null if it is about the whole span
   */
  public record Line(
      String section,
      String subject,
      @Nullable Double value,
      String unit,
      String text,
      @Nullable String time) {}

  private final Inventory inventory;
  private final Cabling cabling;
  private final TimeSpan span;
  private final List<TimeSpan> gaps;
  private final List<PastFinding> findings;
  private final long watchedMillis;
  private final PlannedWork planned;
  private final List<Line> lines = new ArrayList<>();

  private Report(Inventory inventory, FabricHistory history, TimeSpan span) {
    this.inventory = inventory;
    this.cabling = history.cabling(inventory);
    this.span = span;
    List<TimeSpan> watched = history.watched(span);
    this.gaps = span.without(watched);
    this.findings = history.findings(span);
    this.watchedMillis = millis(watched);
    this.planned = PlannedWork.of(inventory, history, span);
  }

  public static List<Line> of(Verdicts verdicts, FabricHistory history, TimeSpan span) {
    Situation situation = verdicts.situation();
    Report report = new Report(situation.inventory(), history, span);
    report.add(
        "watched",
        "fabric",
        report.watchedMillis / 1000.0,
        "s",
        Durations.show(Duration.ofMillis(report.watchedMillis))
            + " of "
            + Durations.show(span.length())
            + ". The figures below cover only the time that was watched");
    report.availability();
    report.outages();
    report.worst(verdicts, history);
    List<Episode> episodes = report.episodes();
    report.repeats(episodes);
    report.leaders(situation, history);
    report.replacements();
    report.repairs(episodes);
    return report.lines;
  }

  private void availability() {
    Availability hosts = new Availability("hosts", inventory.names().hosts().size(), span, gaps);
    Availability trunks =
        new Availability(
            "cables between switches",
            inventory
                .baseline()
                .cables()
                .filter(cable -> inventory.betweenSwitches(cable.link()))
                .count(),
            span,
            gaps);
    for (PastFinding finding :
        findings.stream().filter(each -> each.effect() == Effect.OUTAGE).toList()) {
      List<TimeSpan> silenced = planned.times(finding);
      Stream.concat(finding.ports().stream(), finding.behind().stream().map(PortId::ofNode))
          .flatMap(port -> cabling.of(finding, port))
          .filter(cable -> !cabling.internal(cable))
          .distinct()
          .forEach(
              cable -> {
                String name = cable.betweenSwitches() ? cabling.show(cable.link()) : cable.host();
                Instant moved = cabling.movedAway(finding, cable);
                if (name != null && moved.isAfter(span.from())) {
                  (cable.betweenSwitches() ? trunks : hosts)
                      .add(
                          name,
                          finding.within(span).within(new TimeSpan(Instant.MIN, moved)),
                          silenced);
                }
              });
    }
    lines.addAll(hosts.lines());
    lines.addAll(trunks.lines());
  }

  private void worst(Verdicts verdicts, FabricHistory history) {
    Snapshot snapshot = verdicts.situation().snapshot();
    for (Suspect suspect :
        Suspect.ranked(
            verdicts, PastFaults.within(inventory, history, span), this::isFaultOfTheSpan)) {
      Link link = suspect.cable();
      if (link != null) {
        String name = new CableErrors(link, List.of()).name(cabling);
        add(
            "worst",
            name,
            (double) suspect.errorCount(),
            "errors",
            name + ": " + String.join("; ", suspect.evidence(snapshot, cabling::show, span.to())));
      }
    }
  }

  /** A cable in the wrong place is no bad cable. */
  private boolean isFaultOfTheSpan(Finding finding) {
    Kind kind = finding.kind();
    return kind.effect() != Effect.ODDITY
        && kind != Kind.MOVED
        && !requireNonNullElse(finding.since(), span.to()).isAfter(span.to());
  }

  private void leaders(Situation situation, FabricHistory history) {
    for (Leader each : Leader.over(situation, history, Leader.By.TRAFFIC, span, LEADERS)) {
      addLeader(
          "busiest",
          each,
          String.format(Locale.ROOT, "%.1f Gb/s", each.value() * Byte.SIZE / 1e9)
              + (each.loadPercent() == null
                  ? ""
                  : ", " + Math.round(each.loadPercent()) + "% of its rate"));
    }
    for (Leader each : Leader.over(situation, history, Leader.By.WAIT, span, LEADERS)) {
      PortId port = new PortId(Guid.parse(each.guid()).orElseThrow(), each.portNumber());
      addLeader(
          "congested", each, "waited " + situation.snapshot().waits().show(port, each.value()));
    }
  }

  private void addLeader(String section, Leader leader, String mean) {
    add(
        section,
        leader.port(),
        leader.value(),
        leader.unit(),
        leader.port() + (leader.peer() == null ? "" : " to " + leader.peer()) + ": " + mean);
  }

  /** Each time that a switch was away. */
  private void outages() {
    for (PastFinding outage :
        findings.stream().filter(each -> each.kind() == Kind.SWITCH_MISSING).toList()) {
      Duration away = outage.within(span).length();
      String text =
          outage.text()
              + " for "
              + Durations.show(away)
              + (outage.ended() == null ? " so far" : "")
              + (planned.covers(outage) ? ", planned" : "");
      lines.add(
          new Line(
              "outage",
              subject(outage),
              (double) away.toSeconds(),
              "s",
              text,
              Gaps.iso(outage.opened())));
    }
  }

  /** The adapters of one host that go together are one fault. */
  private List<Episode> episodes() {
    return findings.stream()
        .filter(
            each -> REPAIRABLE.stream().anyMatch(each::isOf) && each.effect() != Effect.BLIND_SPOT)
        .collect(
            Collectors.groupingBy(each -> requireNonNullElse(each.missingHost(cabling), each.id())))
        .values()
        .stream()
        .flatMap(spells -> Episode.of(spells).stream())
        .filter(each -> !planned.covers(each.first()))
        .toList();
  }

  /** A cable's drops count, whether or not each became a finding. */
  private void repeats(List<Episode> episodes) {
    record Repeat(String subject, String what) {}
    Stream.concat(
            findings.stream()
                .filter(each -> EventTypes.LINK_DOWN.equals(each.event()) && !planned.covers(each))
                .map(each -> new Repeat(subject(each), "went down")),
            episodes.stream()
                .map(Episode::first)
                .filter(each -> !each.isDrop())
                .map(each -> new Repeat(subject(each), requireNonNull(each.kind()).label())))
        .collect(Collectors.groupingBy(repeat -> repeat, Collectors.counting()))
        .entrySet()
        .stream()
        .filter(each -> each.getValue() > 1)
        .sorted(
            Map.Entry.<Repeat, Long>comparingByValue()
                .reversed()
                .thenComparing(each -> each.getKey().subject() + each.getKey().what()))
        .forEach(
            each ->
                add(
                    "repeat",
                    each.getKey().subject(),
                    (double) each.getValue(),
                    "times",
                    each.getKey().subject()
                        + ": "
                        + each.getKey().what()
                        + " "
                        + each.getValue()
                        + " times"));
  }

  private void replacements() {
    findings.stream()
        .filter(
            each ->
                span.contains(each.opened())
                    && (EventTypes.CABLE_REPLACED.equals(each.event())
                        || each.kind() == Kind.REPLACED))
        .forEach(
            each ->
                lines.add(
                    new Line(
                        "replaced",
                        subject(each),
                        null,
                        "",
                        each.text(),
                        Gaps.iso(each.opened()))));
  }

  private void repairs(List<Episode> episodes) {
    List<Duration> times =
        episodes.stream()
            .flatMap(
                each ->
                    Stream.ofNullable(each.ended())
                        .filter(span::contains)
                        .map(ended -> Duration.between(each.first().opened(), ended)))
            .sorted()
            .toList();
    Duration median =
        times.isEmpty()
            ? null
            : times.get((times.size() - 1) / 2).plus(times.get(times.size() / 2)).dividedBy(2);
    add(
        "repair",
        "median",
        median == null ? null : (double) median.toSeconds(),
        "s",
        Text.count(times.size(), "fault")
            + " ended"
            + (median == null
                ? ""
                : ", after a median of "
                    + Durations.show(median)
                    + " and at most "
                    + Durations.show(times.get(times.size() - 1)))
            + "; "
            + (episodes.size() - times.size())
            + " did not");
  }

  private String subject(PastFinding finding) {
    if (finding.ports().isEmpty()) {
      return "the fabric";
    }
    PortId origin = finding.ports().get(0);
    return origin.isNode()
        ? cabling.show(origin.node())
        : cabling
            .of(finding, origin)
            .map(cable -> cabling.show(cable.link()))
            .findFirst()
            .orElse(cabling.show(origin));
  }

  private void add(
      String section, String subject, @Nullable Double value, String unit, String text) {
    lines.add(new Line(section, subject, value, unit, text, null));
  }

  static long millis(List<TimeSpan> spans) {
    return spans.stream().mapToLong(each -> each.length().toMillis()).sum();
  }
}
