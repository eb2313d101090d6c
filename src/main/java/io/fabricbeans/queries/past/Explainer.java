package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Headlines;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.KnownPart;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.Targets;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.PastCable;
import io.fabricbeans.state.history.PastFinding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why was my job slow?" from the history of the job's hosts and of the cables between
 * them.
 */
public final class Explainer {
  /** What a cause is, worst first. */
  private enum Category {
    DROP,
    ROUTING,
    SLOW,
    UPLINK,
    ERRORS,
    SIGNAL,
    MANAGER,
    ROOT,
    CONGESTION,
    HARDWARE,
    OTHER
  }

  private record Found(
      Category category, Instant from, @Nullable Instant to, String text, double weight) {}

  /** How far apart the drop of a cable and the loss of its node may be seen. */
  private static final Duration NOTICED_WITHIN = Duration.ofSeconds(30);

  private final FabricHistory history;
  private final TimeSpan span;
  private final Cabling cabling;
  private final JobCables cables;
  private final Waits waits;
  private final List<Found> found = new ArrayList<>();

  private Explainer(Snapshot snapshot, FabricHistory history, Selection hosts, TimeSpan span) {
    this.history = history;
    this.span = span;
    waits = snapshot.waits();
    cabling = history.cabling(snapshot.inventory());
    cables = new JobCables(snapshot, cabling, hosts, span, this::watchedOnlyBetween);
  }

  /** The history keeps whole milliseconds. */
  private boolean watchedOnlyBetween(Instant from, @Nullable Instant to) {
    long first = history.label(from).toEpochMilli();
    return history.watched(span).stream()
        .allMatch(
            part ->
                part.from().toEpochMilli() >= first
                    && (to == null || !part.to().isAfter(history.label(to))));
  }

  /** Names that the fabric does not know are left out, unless it knows none of them. */
  public static Explanation explain(
      Situation situation, FabricHistory history, String hosts, TimeSpan span) {
    Targets targets = situation.snapshot().targets();
    KnownPart part = KnownPart.of(targets, hosts);
    Selection selection = targets.resolve(part.knownOr(hosts));
    return new Explainer(situation.snapshot(), history, selection, span).explain(part.leftOut());
  }

  private Explanation explain(String leftOut) {
    List<PastFinding> findings = history.findings(span);
    Set<Link> dropped = addFindings(findings);
    addErrors(dropped);
    boolean rootNamed = addRoots(findings);
    UnusualWaits unusual = new UnusualWaits(history, cabling, cables, span);
    unusual.peaks().forEach(this::addPeak);
    boolean judged = rootNamed || unusual.knowsWhatIsUsual();
    // A span of no length could hold no gap, so it is widened.
    TimeSpan asked =
        span.length().isZero() ? new TimeSpan(span.from(), span.to().plusMillis(1)) : span;
    if (found.isEmpty() && !history.gaps(asked).isEmpty() && history.watched(span).isEmpty()) {
      throw new IllegalStateException("the fabric was not watched at any moment of that time");
    }
    List<Gaps.Gap> unwatched = Gaps.of(history, span);
    return new Explanation(
        "Looked at " + cables.summary() + ", and the subnet managers",
        Gaps.iso(span.from()),
        Gaps.iso(span.to()),
        Explanation.gaps(unwatched, judged, Gaps::iso),
        unwatched,
        judged,
        leftOut,
        found.stream()
            .sorted(
                Comparator.comparing(Found::category)
                    .thenComparing(each -> -each.weight())
                    .thenComparing(Found::from))
            .map(
                each ->
                    new Explanation.Cause(
                        each.category().name().toLowerCase(Locale.ROOT),
                        Gaps.iso(each.from()),
                        each.to() == null ? null : Gaps.iso(each.to()),
                        each.text()))
            .toList());
  }

  /**
   * The roots of the trees that held the hosts back, or lay on their way. Says if there was any.
   */
  private boolean addRoots(List<PastFinding> findings) {
    List<PastFinding> roots =
        findings.stream()
            .filter(each -> each.kind() != null && each.kind().isCongestionTree() && concerns(each))
            .toList();
    for (PastFinding root : roots) {
      boolean ours = root.ports().stream().anyMatch(port -> cables.isAdapter(port.node()));
      found.add(
          new Found(
              Category.ROOT,
              root.opened(),
              root.ended(),
              (ours ? "in the job: " : "outside the job: ") + root.text(),
              root.within(span).length().toSeconds()));
    }
    return !roots.isEmpty();
  }

  private void addPeak(UnusualWaits.Peak peak) {
    // Where no tick is known, the ticks themselves give the order.
    double tick = requireNonNullElse(waits.likelyTickSeconds(peak.port()), Double.MIN_NORMAL);
    found.add(
        new Found(
            Category.CONGESTION,
            peak.step().from(),
            peak.step().to(),
            peak.text(cabling, waits),
            peak.mean() * tick));
  }

  /** Returns the cables whose drops have been told. */
  private Set<Link> addFindings(List<PastFinding> findings) {
    Map<Link, List<PastFinding>> outages = new HashMap<>();
    Map<Link, List<PastFinding>> drops = new HashMap<>();
    Set<Link> slow = new HashSet<>();
    Map<String, List<PastFinding>> missing = new HashMap<>();
    // The audit comes last, so that it repeats no slow link.
    for (PastFinding finding :
        findings.stream()
            .sorted(Comparator.comparing(each -> each.isOf(FabricCheck.AUDIT)))
            .toList()) {
      Category category = category(finding);
      if (category == null || !(category == Category.MANAGER || concerns(finding))) {
        continue;
      }
      List<Link> links = links(finding).toList();
      if (EventTypes.LINK_DOWN.equals(finding.event()) || finding.kind() == Kind.DOWN) {
        links.forEach(
            link -> drops.computeIfAbsent(link, unused -> new ArrayList<>()).add(finding));
      } else if (category != Category.SLOW
          || slow.addAll(links)
          || !finding.isOf(FabricCheck.AUDIT)) {
        String host = finding.missingHost(cabling);
        if (host == null) {
          add(category, finding);
        } else {
          missing.computeIfAbsent(host, unused -> new ArrayList<>()).add(finding);
        }
        if (category == Category.DROP || category == Category.UPLINK) {
          links.forEach(
              link -> outages.computeIfAbsent(link, unused -> new ArrayList<>()).add(finding));
        }
      }
    }
    missing.forEach(this::addAbsences);
    drops.forEach(
        (link, all) -> {
          List<PastFinding> wider = outages.getOrDefault(link, List.of());
          List<PastFinding> own =
              all.stream()
                  .filter(drop -> wider.stream().noneMatch(outage -> isPartOf(drop, outage)))
                  .toList();
          if (!own.isEmpty()) {
            addDrops(link, own);
          }
        });
    Set<Link> dropped = new HashSet<>(drops.keySet());
    dropped.addAll(outages.keySet());
    return dropped;
  }

  /** Whether a cable was down only while the switch or host at its end was away. */
  private static boolean isPartOf(PastFinding drop, PastFinding outage) {
    Instant from = outage.opened().minus(NOTICED_WITHIN);
    return !drop.opened().isBefore(from)
        && (outage.ended() == null
            || (drop.ended() != null
                && !drop.ended().isAfter(outage.ended().plus(NOTICED_WITHIN))));
  }

  /** One cause for each time that a host was away, however many of its adapters went. */
  private void addAbsences(String host, List<PastFinding> adapters) {
    for (Episode episode : Episode.of(adapters)) {
      TimeSpan away =
          new TimeSpan(episode.first().opened(), requireNonNullElse(episode.ended(), Instant.MAX));
      found.add(
          new Found(
              Category.DROP,
              away.from(),
              episode.ended(),
              absence(host, episode),
              away.within(span).length().toSeconds()));
    }
  }

  private String absence(String host, Episode episode) {
    long adapters = episode.spells().stream().map(each -> each.ports().get(0)).distinct().count();
    if (adapters == 1) {
      return episode.first().text();
    }
    Stream<String> links =
        episode.spells().stream()
            .flatMap(each -> cabling.of(each, each.ports().get(0)))
            .map(cable -> cabling.show(cable.link()))
            .distinct();
    return "host %s, %d adapters (%s): %s"
        .formatted(
            host,
            adapters,
            Text.some(Text.sorted(links)),
            Headlines.symptomOfMany(requireNonNull(episode.first().kind())));
  }

  /** A restart is a moment, though its finding stays for an hour. */
  private void add(Category category, PastFinding finding) {
    boolean moment = finding.effect() == Effect.RESTART;
    if (!moment || span.contains(finding.opened())) {
      found.add(
          new Found(
              category,
              finding.opened(),
              moment ? finding.opened() : finding.ended(),
              finding.text(),
              finding.within(span).length().toSeconds()));
    }
  }

  /** One cause from a cable's times away, and from the events of its drops, which may be more. */
  private void addDrops(Link link, List<PastFinding> all) {
    List<PastFinding> away = all.stream().filter(each -> each.kind() == Kind.DOWN).toList();
    int times = Math.max(away.size(), all.size() - away.size());
    if (times == 1 && !away.isEmpty()) {
      add(dropCategory(link), away.get(0));
      return;
    }
    Duration lost =
        away.stream().map(each -> each.within(span).length()).reduce(Duration.ZERO, Duration::plus);
    List<Instant> ends = all.stream().flatMap(each -> Stream.ofNullable(each.ended())).toList();
    found.add(
        new Found(
            dropCategory(link),
            all.get(0).opened(),
            ends.size() < all.size() ? null : Collections.max(ends),
            cabling.show(link)
                + ": went down "
                + Text.count(times, "time")
                + (away.isEmpty() ? "" : ", for " + Durations.show(lost) + " in all"),
            lost.toSeconds() + times));
  }

  /** Null for what is told from the counters themselves, or is no cause of a slow job. */
  private @Nullable Category category(PastFinding finding) {
    Category loss =
        finding.ports().stream().anyMatch(port -> cables.isAdapter(port.node()))
                || finding.behind().stream().anyMatch(cables::isAdapter)
            ? Category.DROP
            : Category.UPLINK;
    Kind kind = finding.kind();
    if (kind == null) {
      return EventTypes.SM_CHANGED.equals(finding.event())
          ? Category.MANAGER
          : EventTypes.LINK_DOWN.equals(finding.event()) ? loss : Category.OTHER;
    }
    if (finding.isOf(FabricCheck.SM)) {
      return Category.MANAGER;
    }
    if (finding.isOf(FabricCheck.ROUTES)) {
      return isOfOthers(finding) ? null : Category.ROUTING;
    }
    if (finding.isOf(FabricCheck.SIGNAL) || finding.isOf(FabricCheck.HARDWARE)) {
      return kind.effect() == Effect.BLIND_SPOT
          ? null
          : finding.isOf(FabricCheck.SIGNAL) ? Category.SIGNAL : Category.HARDWARE;
    }
    return switch (kind.effect()) {
      case OUTAGE, RESTART -> loss;
      case SLOWDOWN -> Category.SLOW;
      case UNFIT, RISK -> Category.OTHER;
      // Errors and congestion are told from the counters themselves, and drops one by one.
      case OVER_LIMIT ->
          finding.isOf(FabricCheck.ERRORS) || finding.isOf(FabricCheck.CONGESTION)
              ? null
              : Category.OTHER;
      case FLAPPING, PAST_DROP, BLIND_SPOT, ODDITY -> null;
    };
  }

  /** A route that fails only others does the job no harm, even in one of its own switches. */
  private boolean isOfOthers(PastFinding route) {
    return !route.behind().isEmpty() && route.behind().stream().noneMatch(cables::isAdapter);
  }

  private boolean concerns(PastFinding finding) {
    return finding.behind().stream()
            .anyMatch(adapter -> cables.isAdapter(adapter) && suffered(finding, adapter))
        || finding.ports().stream()
            .anyMatch(port -> port.isNode() && cables.used(port.node(), finding.within(span)))
        || links(finding).findAny().isPresent();
  }

  /**
   * Whether the finding harmed the adapter. It did not if the adapter had been moved to another
   * switch before the span.
   */
  private boolean suffered(PastFinding finding, Guid adapter) {
    return cabling
        .of(finding, PortId.ofNode(adapter))
        .allMatch(cable -> !cabling.movedAway(finding, cable).isBefore(span.from()));
  }

  /**
   * The finding's cables that the job used. The cables of a whole node count only if the node went
   * missing.
   */
  private Stream<Link> links(PastFinding finding) {
    return finding.ports().stream()
        .filter(port -> !port.isNode() || finding.isDrop())
        .flatMap(port -> cabling.of(finding, port))
        .filter(cable -> cables.used(cable, finding.within(span)))
        .map(PastCable::link)
        .distinct();
  }

  private void addErrors(Set<Link> dropped) {
    List<ErrorIncrease> ours =
        history.errors(
            cabling,
            span,
            each -> !each.counter().routineDrop() && cables.used(cabling.of(each), each.span()));
    for (CableErrors cable : CableErrors.of(cabling, ours)) {
      boolean onlyDrops =
          cable.increases().stream().allMatch(each -> each.counter() == Counter.LINK_DOWNED);
      Link link = cable.link();
      if (!onlyDrops || !dropped.contains(link)) {
        Category category =
            onlyDrops
                ? dropCategory(link)
                : cable.increases().stream().anyMatch(each -> each.counter().error())
                    ? Category.ERRORS
                    : Category.CONGESTION;
        found.add(
            new Found(
                category,
                cable.span().from(),
                cable.span().to(),
                cable.text(cabling),
                cable.total()));
      }
    }
  }

  private Category dropCategory(Link link) {
    return link.ends().allMatch(end -> cabling.isSwitch(end.node()))
        ? Category.UPLINK
        : Category.DROP;
  }
}
