package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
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
  static final String DOWN = "down";
  static final String DEGRADED = "degraded";
  private static final String STUCK = "stuck";
  static final String FLAPPING = "flapping";
  static final String BOUNCED = "bounced";
  private static final String LOW_QUALITY = "noisy";

  private static final int FEWEST_WIDESPREAD = 10;
  private static final List<String> KINDS =
      List.of(DOWN, DEGRADED, STUCK, FLAPPING, LOW_QUALITY, BOUNCED);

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
          Finding.general(
              Status.UNKNOWN, "waiting", text, situation.snapshot().managers().changedAt()));
    }
    examine.accept(differences.degraded(), link -> degraded(situation, link));
    if (situation.thresholds().belowSupported()) {
      examine.accept(differences.belowSupported(), link -> belowSupported(situation, link));
    }
    examine.accept(situation.inventory().lowQuality(), link -> lowQuality(situation, link));
    examine.accept(eventful, link -> bounced(situation, link));
    others.addAll(byCable.values());
    others.addAll(SwitchRestarts.findings(situation));
    return others;
  }

  /** The links of one host make one finding. */
  @Override
  public List<Finding> grouped(Situation situation, List<Finding> findings) {
    List<Finding> grouped = new ArrayList<>();
    Map<String, List<Finding>> byHost = new HashMap<>();
    for (Finding finding : findings) {
      List<String> hosts =
          finding
              .ports()
              .map(port -> situation.names().host(port.node()))
              .filter(Objects::nonNull)
              .toList();
      (hosts.size() == 1
              ? byHost.computeIfAbsent(hosts.get(0), unused -> new ArrayList<>())
              : grouped)
          .add(finding);
    }
    byHost.forEach(
        (host, cables) -> grouped.add(cables.size() == 1 ? cables.get(0) : merged(host, cables)));
    return grouped;
  }

  /**
   * A switch all of whose links are slow, as a replacement that is set up wrongly, is one finding.
   */
  @Override
  public List<Finding> shown(Situation situation, List<Finding> findings) {
    return SlowSwitches.joined(situation, widespread(situation, findings));
  }

  /** So many cables do not go bad at once. It is the manager that resets them, or the power. */
  private static List<Finding> widespread(Situation situation, List<Finding> findings) {
    Map<Boolean, List<Finding>> byDrops =
        findings.stream()
            .sorted(Finding.WORST_FIRST)
            .collect(
                Collectors.partitioningBy(
                    each -> List.of(FLAPPING, BOUNCED).contains(each.kind())));
    List<Finding> dropping = byDrops.getOrDefault(true, List.of());
    int cables = dropping.stream().mapToInt(each -> each.subjects().size()).sum();
    if (cables < Math.max(FEWEST_WIDESPREAD, situation.inventory().census().links() / 4)) {
      return findings;
    }
    List<Finding> shown = new ArrayList<>(byDrops.getOrDefault(false, List.of()));
    shown.add(
        Finding.joined(
            dropping,
            cables
                + " cables across the fabric have dropped, so look for one cause in the subnet manager's log"));
    return shown;
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean someSilenced) {
    int links =
        situation.inventory().census().links() + situation.inventory().differences().down().size();
    List<Metric> metrics = new ArrayList<>(List.of(Metric.size("links", links)));
    StringJoiner faults = new StringJoiner(", ").setEmptyValue("");
    for (String kind : KINDS) {
      long count = Examination.count(findings, kind);

      if (!kind.equals(LOW_QUALITY) || situation.traits().ratesLinks()) {
        metrics.add(Metric.count(kind, count));
      }
      if (count > 0) {
        faults.add(count + " " + kind);
      }
    }
    String all = Text.count(links, "link");
    String text =
        faults.length() > 0
            ? faults + " of " + all
            : !findings.isEmpty()
                ? findings.get(0).text()
                : someSilenced ? all : all + ", no faults";
    long settling =
        situation.inventory().differences().inactive().stream().filter(situation::inGrace).count();
    return new Summary(
        text + (settling > 0 ? ", " + settling + " coming up" : ""), metrics, List.of());
  }

  static Finding merged(String host, List<Finding> cables) {
    cables.sort(Finding.WORST_FIRST);
    Finding worst = cables.get(0);
    return new Finding(
        worst.status(),
        worst.kind(),
        host + ", " + cables.size() + " links: " + Text.some(cables, Finding::text),
        cables.stream()
            .map(Finding::since)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null),
        cables.stream().flatMap(cable -> cable.subjects().stream()).toList(),
        Set.of(),
        worst.weight());
  }

  /** The cables that have gone down lately, but for those of a lost switch. */
  private static List<Link> eventful(Situation situation) {
    Inventory inventory = situation.inventory();
    return situation.snapshot().history().ports().entrySet().stream()
        .filter(entry -> entry.getValue().droppedLately(situation.now()))
        .map(entry -> inventory.linkAt(entry.getKey()))
        .filter(Objects::nonNull)
        .distinct()
        .filter(link -> switchEndsReachable(situation, link))
        .toList();
  }

  private static @Nullable Finding flapping(Situation situation, Link link) {
    PortHistory history = history(situation, link);
    if (history == null || !history.flapping(situation.now())) {
      return null;
    }
    List<Instant> dropped = history.drops(PortHistory.Cause.CABLE, situation.now());
    int drops = dropped.size();
    String times =
        drops < PortHistory.MOST_DROPS_KEPT ? drops + " times" : "at least " + drops + " times";
    String text =
        (history.linked() ? "went down " : "is down, and went down ")
            + times
            + " in the last hour, flapping"
            + LinkQuality.downReasons(link, situation.inventory().topology());
    return finding(situation, link, FLAPPING, text, dropped.get(0));
  }

  /** A link that falls back to Init may be seen to do so at one end alone. */
  private static @Nullable PortHistory history(Situation situation, Link link) {
    return link.ends()
        .map(situation.snapshot().history()::of)
        .filter(Objects::nonNull)
        .max(
            Comparator.comparingInt(
                end -> end.drops(PortHistory.Cause.CABLE, situation.now()).size()))
        .orElse(null);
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
    Orders.DisabledPort disabled = situation.snapshot().orders().disabledOn(link);
    if (disabled != null) {
      return finding(
              situation, link, DOWN, "disabled by " + Text.oneLine(disabled.who()), disabled.at())
          .as(Status.WARNING);
    }
    if (justEnabled(situation, link)) {
      return finding(situation, link, DOWN, "enabled, and not up yet", since).as(Status.WARNING);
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
        DOWN,
        mute ? "shows link but carries no answer" : off ? "down (port disabled)" : "down",
        since);
  }

  /** Whether we have switched this cable on, and it still has time to train. */
  private static boolean justEnabled(Situation situation, Link link) {
    return link.ends()
        .map(situation.snapshot().orders().enabled()::get)
        .filter(Objects::nonNull)
        .anyMatch(
            at ->
                !situation.snapshot().since(link).isAfter(at)
                    && at.plus(situation.thresholds().linkGrace()).isAfter(situation.now()));
  }

  /** Whether this port went down with its switch, which has only now come back and is training. */
  private static boolean justBack(Situation situation, PortId port) {
    PortId whole = PortId.ofNode(port.node());
    return situation.inGrace(whole)
        && situation.snapshot().since(port).isBefore(situation.snapshot().since(whole));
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
    return finding(situation, link, STUCK, "stuck in " + state, situation.snapshot().since(link));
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
    LinkRate rate = port.link().rate();
    // An adapter's boot firmware runs the link at SDR until the driver takes over.
    boolean booting =
        rate != null
            && rate.speed().equals(Speed.SDR)
            && !situation.inventory().betweenSwitches(link)
            && situation.inGrace(link);
    return booting
        ? null
        : finding(
            situation, link, DEGRADED, shortfall.apply(port), situation.snapshot().since(link));
  }

  private static Finding lowQuality(Situation situation, Link link) {
    Port worse = LinkQuality.worseEnd(link, situation.inventory().topology());
    Finding finding =
        finding(situation, link, LOW_QUALITY, LinkQuality.describe(worse, situation.names()), null);
    return LinkQuality.urgent(worse) ? finding : finding.as(Status.WARNING);
  }

  private static @Nullable Finding bounced(Situation situation, Link link) {
    PortHistory history = history(situation, link);
    if (history == null || !history.linked() || !situation.inventory().betweenSwitches(link)) {
      return null;
    }
    List<Instant> drops = history.drops(PortHistory.Cause.CABLE, situation.now());
    return drops.isEmpty()
        ? null
        : finding(
                situation,
                link,
                BOUNCED,
                "went down and came back "
                    + Text.count(drops.size(), "time")
                    + LinkQuality.downReasons(link, situation.inventory().topology()),
                drops.get(0))
            .as(Status.WARNING);
  }

  private static Finding finding(
      Situation situation, Link link, String kind, String text, @Nullable Instant since) {
    Status status = situation.inventory().betweenSwitches(link) ? Status.CRITICAL : Status.WARNING;
    return Finding.about(
            link.ends().toList(), status, kind, situation.names().show(link) + ": " + text, since)
        .weighing(-KINDS.indexOf(kind))
        .keyed(link.first() + "|" + (kind.equals(FLAPPING) ? BOUNCED : kind));
  }
}
