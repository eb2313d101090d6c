package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.PastFinding;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stretch of time on one screen. */
public final class Report {
  private static final Set<FabricCheck> REPAIRABLE =
      EnumSet.of(FabricCheck.LINKS, FabricCheck.TOPOLOGY, FabricCheck.SIGNAL, FabricCheck.HARDWARE);
  private static final int MOST = 5;

  /**
   * One line.
   *
   * @param section watched, availability, outage, worst, repeat, replaced or repair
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
  private final List<Line> lines = new ArrayList<>();

  private Report(Inventory inventory, FabricHistory history, TimeSpan span) {
    this.inventory = inventory;
    this.cabling = history.cabling(inventory);
    this.span = span;
    List<TimeSpan> watched = history.watched(span);
    this.gaps = span.without(watched);
    this.findings = history.findings(span);
    this.watchedMillis = millis(watched);
  }

  public static List<Line> of(Situation situation, FabricHistory history, TimeSpan span) {
    Report report = new Report(situation.snapshot().inventory(), history, span);
    Cabling cabling = report.cabling;
    report.add(
        "watched",
        "fabric",
        report.watchedMillis / 1000.0,
        "s",
        Durations.show(Duration.ofMillis(report.watchedMillis))
            + " of "
            + Durations.show(span.length())
            + ". What follows is of that time");
    report.availability();
    report.outages();
    CableErrors.of(cabling, history.errors(cabling, span, each -> each.counter().error())).stream()
        .limit(MOST)
        .forEach(
            cable ->
                report.add(
                    "worst",
                    cable.name(cabling),
                    (double) cable.total(),
                    "errors",
                    cable.text(cabling)));
    List<Episode> episodes = report.episodes();
    report.repeats(episodes);
    report.replacements();
    report.repairs(episodes);
    return report.lines;
  }

  private void availability() {
    Map<String, List<TimeSpan>> hosts = new HashMap<>();
    Map<String, List<TimeSpan>> trunks = new HashMap<>();
    for (PastFinding finding :
        findings.stream().filter(each -> each.effect() == Effect.OUTAGE).toList()) {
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
                      .computeIfAbsent(name, unused -> new ArrayList<>())
                      .add(finding.within(span).within(new TimeSpan(Instant.MIN, moved)));
                }
              });
    }
    available("hosts", inventory.names().hosts().size(), hosts);
    available(
        "cables between switches",
        inventory
            .baseline()
            .cables()
            .filter(cable -> inventory.betweenSwitches(cable.link()))
            .count(),
        trunks);
  }

  private void available(String what, long count, Map<String, List<TimeSpan>> away) {
    Map<String, Long> lost = new HashMap<>();
    away.forEach(
        (name, spans) -> {
          List<TimeSpan> out =
              Stream.concat(spans.stream(), gaps.stream())
                  .sorted(Comparator.comparing(TimeSpan::from))
                  .toList();
          lost.put(name, watchedMillis - millis(span.without(out)));
        });
    Double percent =
        count == 0 || watchedMillis == 0
            ? null
            : 100
                - 100.0
                    * lost.values().stream().mapToLong(Long::longValue).sum()
                    / count
                    / watchedMillis;
    List<Map.Entry<String, Long>> longest =
        lost.entrySet().stream()
            .sorted(
                Map.Entry.<String, Long>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .toList();
    add(
        "availability",
        what,
        percent,
        "%",
        (percent == null
                ? "not known"
                : BigDecimal.valueOf(percent).setScale(3, RoundingMode.DOWN) + "%")
            + " for "
            + count
            + " "
            + what
            + (longest.isEmpty()
                ? ""
                : ". Away: "
                    + Text.some(
                        longest,
                        each ->
                            each.getKey()
                                + " for "
                                + Durations.show(Duration.ofMillis(each.getValue())),
                        3)));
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
              + (outage.ended() == null ? " so far" : "");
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
        .toList();
  }

  /** A cable's drops count, whether or not each became a finding. */
  private void repeats(List<Episode> episodes) {
    record Repeat(String subject, String what) {}
    Stream.concat(
            findings.stream()
                .filter(each -> EventTypes.LINK_DOWN.equals(each.event()))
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
        .limit(MOST)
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
                        || each.kind() == Kind.REPLACED
                        || each.kind() == Kind.DISPLACED))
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
    Duration median = times.isEmpty() ? null : times.get(times.size() / 2);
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

  private static long millis(List<TimeSpan> spans) {
    return spans.stream().mapToLong(each -> each.length().toMillis()).sum();
  }
}
