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
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.baseline.Differences;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.LinkQuality;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.links.Cause;
import io.fabricbeans.snapshot.links.Drops;
import io.fabricbeans.snapshot.links.PortHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code links} check: one finding for each cable, naming the worst that is wrong with it. */
final class LinksExamination implements Examination {
  /** Worst first. */
  private static final List<Kind> KINDS =
      List.of(Kind.DOWN, Kind.DEGRADED, Kind.STUCK, Kind.FLAPPING, Kind.NOISY, Kind.BOUNCED);

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    Differences differences = situation.inventory().differences();
    Map<Link, Finding> byCable = new HashMap<>();
    List<Finding> others = new ArrayList<>();
    BiConsumer<List<Link>, Function<Link, @Nullable Finding>> examine =
        (links, judge) -> links.forEach(link -> byCable.computeIfAbsent(link, judge));
    List<Link> eventful = eventful(situation);
    examine.accept(eventful, link -> flapping(situation, link));
    examine.accept(differences.down(), link -> down(situation, link));
    if (situation.snapshot().managers().hasMaster()) {
      examine.accept(differences.inactive(), link -> stuck(situation, link));
    } else if (!differences.inactive().isEmpty()) {
      String text =
          Text.count(differences.inactive().size(), "link")
              + " cannot become Active: no master subnet manager";
      others.add(
          Finding.of(Kind.WAITING, Subject.FABRIC, Status.UNKNOWN, text)
              .startedAt(situation.snapshot().managers().changedAt()));
    }
    examine.accept(differences.degraded(), link -> degraded(situation, link));
    examine.accept(
        differences.belowSupported().stream()
            .filter(link -> situation.thresholdsAt(link.first()).belowSupported())
            .toList(),
        link -> belowSupported(situation, link));
    examine.accept(situation.inventory().lowQuality(), link -> lowQuality(situation, link));
    examine.accept(eventful, link -> bounced(situation, link));
    others.addAll(byCable.values());
    others.addAll(SwitchRestarts.findings(situation));
    return others;
  }

  /** A link of the baseline is read if it is up, or if both its ends say that it is down. */
  @Override
  public Coverage coverage(Situation situation) {
    Inventory inventory = situation.inventory();
    int read = inventory.census().links() + inventory.differences().down().size();
    Set<PortId> down =
        inventory.differences().down().stream().flatMap(Link::ends).collect(Collectors.toSet());
    List<Guid> absent = new ArrayList<>(inventory.differences().missing());
    absent.addAll(inventory.differences().unread().keySet());
    long outOfReach =
        inventory
            .cablesOf(Selection.ofNodes(absent))
            .filter(
                link -> link.ends().noneMatch(end -> inventory.hasPeer(end) || down.contains(end)))
            .count();
    return new Coverage(read, read + (int) outOfReach, "link");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    Differences differences = situation.inventory().differences();
    int links = situation.inventory().census().links() + differences.down().size();
    List<Metric> metrics = new ArrayList<>(List.of(Metric.size("links", links)));
    StringJoiner text = new StringJoiner(", ");
    for (Kind kind : KINDS) {
      long count = Examination.count(findings, kind);
      if (kind != Kind.NOISY || situation.traits().ratesLinks()) {
        metrics.add(Metric.count(kind.label(), count));
      }
      if (count > 0) {
        text.add(count + " " + kind.label());
      }
    }
    long restarted = Examination.count(findings, Kind.LINKS_RESTARTED);
    if (restarted > 0) {
      text.add(Text.count(restarted, "switch") + " restarted");
    }
    findings.stream()
        .filter(each -> each.kind() == Kind.WAITING)
        .forEach(each -> text.add(each.detail()));
    if (allClear) {
      text.add("no faults");
    }
    long settling = differences.inactive().stream().filter(situation::inGrace).count();
    if (settling > 0) {
      text.add(settling + " coming up");
    }
    return new Summary(text.toString(), metrics, List.of())
        .alsoCounting(
            findings,
            kind -> KINDS.contains(kind) || kind == Kind.LINKS_RESTARTED || kind == Kind.WAITING);
  }

  /** The cables that have gone down lately, except those of a missing switch. */
  private static List<Link> eventful(Situation situation) {
    return situation
        .snapshot()
        .history()
        .droppedLinks(situation.inventory())
        .filter(link -> switchEndsReachable(situation, link))
        .toList();
  }

  private static @Nullable Finding flapping(Situation situation, Link link) {
    Drops drops = situation.dropsOf(link);
    if (!drops.flapping()) {
      return null;
    }
    List<Instant> dropped = drops.times(Cause::blamesTheLink);
    String times = (drops.full() ? "at least " : "") + dropped.size() + " times";
    String text =
        (isUp(situation, link) ? "went down " : "is down, and went down ")
            + times
            + " in the last hour, flapping"
            + LinkQuality.downReasons(link, situation.inventory().topology());
    return finding(situation, link, Kind.FLAPPING, text, dropped.get(0));
  }

  private static boolean isUp(Situation situation, Link link) {
    return link.ends().allMatch(situation.inventory()::hasPeer);
  }

  private static boolean switchEndsReachable(Situation situation, Link link) {
    Inventory inventory = situation.inventory();
    return link.ends()
        .noneMatch(
            end -> inventory.isSwitch(end.node()) && inventory.topology().node(end.node()) == null);
  }

  private static @Nullable Finding down(Situation situation, Link link) {
    Instant since = situation.snapshot().since(link);
    if (link.ends().anyMatch(end -> justBack(situation, end))) {
      return null;
    }
    Interventions.DisabledPort disabled = situation.snapshot().interventions().disabledOn(link);
    if (disabled != null) {
      return finding(
              situation,
              link,
              Kind.DOWN,
              "disabled by " + Text.oneLine(disabled.who()),
              disabled.at())
          .as(Status.WARNING);
    }
    if (justEnabled(situation, link)) {
      return finding(situation, link, Kind.DOWN, "enabled, and not up yet", since)
          .as(Status.WARNING);
    }
    Topology topology = situation.inventory().topology();
    boolean mute = link.ends().anyMatch(topology.unresponsive()::contains);
    boolean off =
        link.ends()
            .map(topology::port)
            .anyMatch(
                port -> port != null && port.link().physicalState().equals(PhysicalState.DISABLED));
    return finding(
        situation,
        link,
        Kind.DOWN,
        mute ? "shows link but carries no answer" : off ? "down (port disabled)" : "down",
        since);
  }

  /** Whether we have switched this cable on, and it still has time to train. */
  private static boolean justEnabled(Situation situation, Link link) {
    return link.ends()
        .map(situation.snapshot().interventions().enabled()::get)
        .filter(Objects::nonNull)
        .anyMatch(
            at ->
                !situation.snapshot().since(link).isAfter(at)
                    && at.plus(situation.thresholdsAt(link.first()).linkGrace())
                        .isAfter(situation.now()));
  }

  /** Whether this port went down with its switch, which has only now come back and is training. */
  private static boolean justBack(Situation situation, PortId port) {
    PortId whole = PortId.ofNode(port.node());
    // A new switch's port has no history until it first has link.
    PortHistory history = situation.snapshot().history().of(port);
    return situation.inGrace(whole)
        && (history == null || history.changedAt().isBefore(situation.snapshot().since(whole)));
  }

  private static @Nullable Finding stuck(Situation situation, Link link) {
    if (situation.inGrace(link) || LossySwitches.covers(situation, link)) {
      return null;
    }
    PortState state =
        link.ends()
            .map(end -> requireNonNull(situation.inventory().topology().port(end)).link().state())
            .min(Comparator.comparingInt(PortState::code))
            .orElseThrow();
    return finding(
        situation, link, Kind.STUCK, "stuck in " + state, situation.snapshot().since(link));
  }

  private static @Nullable Finding degraded(Situation situation, Link link) {
    return slow(situation, link, situation.inventory()::shortfall);
  }

  private static @Nullable Finding belowSupported(Situation situation, Link link) {
    return slow(
        situation,
        link,
        port ->
            port.link().rate()
                + ", both ends support "
                + situation.inventory().bestSupportedRate(port.id()));
  }

  private static @Nullable Finding slow(
      Situation situation, Link link, Function<Port, String> shortfall) {
    Port port = requireNonNull(situation.inventory().topology().port(link.first()));
    List<Plane> poor = port.link().poorPlanes();
    // A chip that is lost is one finding of 'topology', however many cables it has.
    return situation.booting(link) || (!poor.isEmpty() && poor.stream().allMatch(Plane::lacksAChip))
        ? null
        : finding(
            situation,
            link,
            Kind.DEGRADED,
            shortfall.apply(port),
            situation.snapshot().since(link));
  }

  private static Finding lowQuality(Situation situation, Link link) {
    Port worse = LinkQuality.worseEnd(link, situation.inventory().topology());
    Finding finding =
        finding(situation, link, Kind.NOISY, LinkQuality.describe(worse, situation.names()), null);
    return LinkQuality.urgent(worse) ? finding : finding.as(Status.WARNING);
  }

  private static @Nullable Finding bounced(Situation situation, Link link) {
    if (!isUp(situation, link) || !situation.inventory().betweenSwitches(link)) {
      return null;
    }
    List<Instant> drops = situation.dropsOf(link).times(Cause::blamesTheLink);
    return drops.isEmpty()
        ? null
        : finding(
                situation,
                link,
                Kind.BOUNCED,
                "went down and came back "
                    + Text.count(drops.size(), "time")
                    + LinkQuality.downReasons(link, situation.inventory().topology()),
                drops.get(0))
            .as(Status.WARNING);
  }

  static Finding finding(
      Situation situation, Link link, Kind kind, String detail, @Nullable Instant since) {
    Status status = situation.inventory().betweenSwitches(link) ? Status.CRITICAL : Status.WARNING;
    return Finding.of(kind, Subject.of(link), status, detail)
        .startedAt(since)
        .weighing(-KINDS.indexOf(kind));
  }
}
