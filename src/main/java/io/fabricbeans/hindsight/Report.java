package io.fabricbeans.hindsight;

import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.history.Cabling;
import io.fabricbeans.history.FabricHistory;
import io.fabricbeans.history.PastFinding;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.EventTypes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stretch of time on one screen. */
public final class Report {
  /** The kinds of finding in which a link or a node is away, or has lately been. */
  static final Set<String> OUTAGES =
      Set.of("down", "stuck", "flapping", "bounced", "dropped", "host", "switch");

  private static final Set<String> AWAY = Set.of("down", "stuck", "host", "switch");
  private static final Set<String> REPAIRABLE = Set.of("links", "topology", "signal", "hardware");
  private static final int MOST = 5;

  /** Phases of one finding follow each other at once. */
  private static final Duration ONE_EPISODE = Duration.ofSeconds(1);

  /**
   * One line.
   *
   * @param section watched, availability, worst, repeat, replaced or repair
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

  /** One finding from its opening to its end, through all its phases. */
  private record Episode(PastFinding first, @Nullable Instant ended) {}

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
        findings.stream().filter(each -> AWAY.contains(each.kind())).toList()) {
      Stream.concat(finding.ports().stream(), finding.behind().stream().map(PortId::ofNode))
          .flatMap(port -> cabling.of(finding, port))
          .filter(cable -> !cabling.internal(cable))
          .distinct()
          .forEach(
              cable -> {
                String name = cable.betweenSwitches() ? cabling.show(cable.link()) : cable.host();
                if (name != null) {
                  (cable.betweenSwitches() ? trunks : hosts)
                      .computeIfAbsent(name, unused -> new ArrayList<>())
                      .add(finding.within(span));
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

  private List<Episode> episodes() {
    List<Episode> episodes = new ArrayList<>();
    Map<String, Integer> places = new HashMap<>();
    for (PastFinding finding :
        findings.stream()
            .filter(each -> REPAIRABLE.contains(each.check()) && each.status() != Status.UNKNOWN)
            .toList()) {
      Integer index = places.get(finding.identity());
      Instant ended = index == null ? null : episodes.get(index).ended();
      if (index != null && (ended == null || ended.plus(ONE_EPISODE).isAfter(finding.opened()))) {
        Instant last = finding.ended();
        episodes.set(
            index,
            new Episode(
                episodes.get(index).first(),
                ended == null || last == null ? null : Collections.max(List.of(ended, last))));
      } else {
        places.put(finding.identity(), episodes.size());
        episodes.add(new Episode(finding, finding.ended()));
      }
    }
    return episodes;
  }

  /** A cable's drops count, whether or not each became a finding. */
  private void repeats(List<Episode> episodes) {
    Map<String, Long> times =
        Stream.concat(
                findings.stream()
                    .filter(each -> each.kind().equals(EventTypes.LINK_DOWN))
                    .map(each -> subject(each) + ": went down"),
                episodes.stream()
                    .map(Episode::first)
                    .filter(each -> !OUTAGES.contains(each.kind()))
                    .map(each -> subject(each) + ": " + each.kind()))
            .collect(Collectors.groupingBy(text -> text, TreeMap::new, Collectors.counting()));
    times.entrySet().stream()
        .filter(each -> each.getValue() > 1)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST)
        .forEach(
            each ->
                add(
                    "repeat",
                    each.getKey().substring(0, each.getKey().lastIndexOf(": ")),
                    (double) each.getValue(),
                    "times",
                    each.getKey() + " " + each.getValue() + " times"));
  }

  private void replacements() {
    findings.stream()
        .filter(
            each ->
                span.contains(each.opened())
                    && (each.kind().equals(EventTypes.CABLE_REPLACED)
                        || (each.kind().equals("moved")
                            && each.ports().size() == 2
                            && each.ports().get(0).isNode())))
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
