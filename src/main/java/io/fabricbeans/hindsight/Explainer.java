package io.fabricbeans.hindsight;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Selection;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Targets;
import io.fabricbeans.history.ErrorIncrease;
import io.fabricbeans.history.FabricHistory;
import io.fabricbeans.history.PastFinding;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.EventTypes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers "why was my job slow?". */
public final class Explainer {
  /** Worst first. */
  private static final List<String> KINDS =
      List.of(
          "drop",
          "slow",
          "uplink",
          "errors",
          "signal",
          "manager",
          "congestion",
          "hardware",
          "other");

  /** Alarms that stay for a while after a drop. The drops themselves are told instead. */
  private static final Set<String> LINGERING = Set.of("flapping", "bounced", "dropped");

  private record Found(
      String kind, Instant from, @Nullable Instant to, String text, double weight) {}

  private final Inventory inventory;
  private final FabricHistory history;
  private final TimeSpan span;
  private final Set<Link> own;
  private final Set<Link> uplinks;
  private final Set<Guid> leaves;
  private final Set<PortId> ports = new HashSet<>();
  private final Set<Guid> adapters;
  private final List<Found> found = new ArrayList<>();

  private Explainer(Inventory inventory, FabricHistory history, Selection hosts, TimeSpan span) {
    this.inventory = inventory;
    this.history = history;
    this.span = span;
    own = inventory.cablesOf(hosts).collect(Collectors.toSet());
    List<Guid> ends = own.stream().flatMap(Link::ends).map(PortId::node).distinct().toList();
    leaves = ends.stream().filter(inventory::isSwitch).collect(Collectors.toSet());
    adapters = ends.stream().filter(node -> !inventory.isSwitch(node)).collect(Collectors.toSet());
    uplinks =
        inventory
            .cablesOf(Selection.ofNodes(leaves))
            .filter(inventory::betweenSwitches)
            .collect(Collectors.toSet());
    Stream.concat(own.stream(), uplinks.stream()).flatMap(Link::ends).forEach(ports::add);
  }

  public static Explanation explain(
      Inventory inventory, FabricHistory history, String hosts, TimeSpan span) {
    return new Explainer(inventory, history, new Targets(inventory).resolve(hosts), span).explain();
  }

  private Explanation explain() {
    Set<Link> dropped = addFindings();
    addErrors(dropped);
    List<String> gaps = new ArrayList<>(Gaps.of(history, span));
    UnusualWaits waits = new UnusualWaits(history, ports, span);
    waits
        .peaks()
        .forEach(
            peak ->
                found.add(
                    new Found(
                        "congestion",
                        peak.step().from(),
                        peak.step().to(),
                        peak.text(inventory),
                        peak.mean())));
    // A single moment has no room for a gap.
    TimeSpan asked =
        span.length().isZero() ? new TimeSpan(span.from(), span.to().plusMillis(1)) : span;
    if (found.isEmpty() && !history.gaps(asked).isEmpty() && history.watched(span).isEmpty()) {
      throw new IllegalStateException("the fabric was not watched at any moment of that time");
    }
    if (!waits.knowsWhatIsUsual()) {
      gaps.add("Congestion could not be judged: there is no earlier history to tell what is usual");
    }
    long hosts =
        adapters.stream()
            .map(node -> requireNonNullElse(inventory.names().host(node), "" + node))
            .distinct()
            .count();
    return new Explanation(
        "Looked at "
            + Text.count(own.stream().filter(link -> !uplinks.contains(link)).count(), "cable")
            + " of "
            + Text.count(hosts, "host")
            + ", "
            + Text.count(uplinks.size(), "uplink")
            + " of their "
            + Text.count(leaves.size(), "switch")
            + ", and the subnet managers",
        gaps,
        found.stream()
            .sorted(
                Comparator.comparing((Found each) -> KINDS.indexOf(each.kind()))
                    .thenComparing(each -> -each.weight())
                    .thenComparing(Found::from))
            .map(
                each ->
                    new Explanation.Cause(
                        each.kind(),
                        Gaps.iso(each.from()),
                        each.to() == null ? null : Gaps.iso(each.to()),
                        each.text()))
            .toList());
  }

  /** Returns the cables whose drops have been told. */
  private Set<Link> addFindings() {
    Set<Link> dropped = new HashSet<>();
    Map<Link, List<PastFinding>> drops = new HashMap<>();
    Set<Link> slow = new HashSet<>();
    // The audit comes last, so that it repeats no slow link.
    for (PastFinding finding :
        history.findings(span).stream()
            .sorted(Comparator.comparing(each -> each.check().equals("audit")))
            .toList()) {
      String kind = kind(finding);
      if (kind == null || !(kind.equals("manager") || concerns(finding))) {
        continue;
      }
      List<Link> cables = cables(finding).toList();
      if (finding.kind().equals(EventTypes.LINK_DOWN) || finding.kind().equals("down")) {
        cables.forEach(
            link -> drops.computeIfAbsent(link, unused -> new ArrayList<>()).add(finding));
      } else if (!kind.equals("slow") || slow.addAll(cables) || !finding.check().equals("audit")) {
        add(kind, finding);
        if (kind.equals("drop") || kind.equals("uplink")) {
          dropped.addAll(cables);
        }
      }
    }
    drops.forEach(
        (link, all) -> {
          if (dropped.add(link)) {
            addDrops(link, all);
          }
        });
    return dropped;
  }

  /** A restart is a moment, though its finding stays for an hour. */
  private void add(String kind, PastFinding finding) {
    boolean moment = finding.kind().equals("restarted");
    if (!moment || span.contains(finding.opened())) {
      found.add(
          new Found(
              kind,
              finding.opened(),
              moment ? finding.opened() : finding.ended(),
              finding.text(),
              finding.within(span).length().toSeconds()));
    }
  }

  /** One cause from a cable's times away, and from the events of its drops, which may be more. */
  private void addDrops(Link link, List<PastFinding> all) {
    List<PastFinding> away = all.stream().filter(each -> each.kind().equals("down")).toList();
    int times = Math.max(away.size(), all.size() - away.size());
    if (times == 1 && !away.isEmpty()) {
      add(dropKind(link), away.get(0));
      return;
    }
    Duration lost =
        away.stream().map(each -> each.within(span).length()).reduce(Duration.ZERO, Duration::plus);
    List<Instant> ends = all.stream().flatMap(each -> Stream.ofNullable(each.ended())).toList();
    found.add(
        new Found(
            dropKind(link),
            all.get(0).opened(),
            ends.size() < all.size() ? null : Collections.max(ends),
            inventory.names().show(link)
                + ": went down "
                + Text.count(times, "time")
                + (away.isEmpty() ? "" : ", for " + Durations.show(lost) + " in all"),
            lost.toSeconds() + times));
  }

  /** Null for what is told from the counters themselves, or is no cause of a slow job. */
  private @Nullable String kind(PastFinding finding) {
    String loss =
        finding.ports().stream().anyMatch(port -> adapters.contains(port.node()))
                || finding.behind().stream().anyMatch(adapters::contains)
            ? "drop"
            : "uplink";
    return switch (finding.check()) {
      case "errors", "congestion" -> null;
      case "audit" -> finding.kind().equals("rate") ? "slow" : null;
      case "sm" -> "manager";
      case "signal", "hardware" -> finding.status() == Status.UNKNOWN ? null : finding.check();
      case PastFinding.EVENT ->
          finding.kind().equals(EventTypes.SM_CHANGED)
              ? "manager"
              : finding.kind().equals(EventTypes.LINK_DOWN) ? loss : "other";
      default ->
          switch (finding.kind()) {
            case "degraded" -> "slow";
            case "restarted" -> loss;
            default ->
                LINGERING.contains(finding.kind())
                    ? null
                    : Report.OUTAGES.contains(finding.kind()) ? loss : "other";
          };
    };
  }

  private boolean concerns(PastFinding finding) {
    return finding.behind().stream().anyMatch(adapters::contains)
        || finding.ports().stream()
            .anyMatch(
                port ->
                    port.isNode()
                        && (leaves.contains(port.node()) || adapters.contains(port.node())))
        || cables(finding).findAny().isPresent();
  }

  /** Ours among its cables. Of a whole node, they count only if it went missing. */
  private Stream<Link> cables(PastFinding finding) {
    return finding.ports().stream()
        .flatMap(
            port ->
                !port.isNode()
                    ? Stream.of(port)
                    : Report.OUTAGES.contains(finding.kind())
                        ? inventory.portsOf(port.node()).stream()
                        : Stream.empty())
        .filter(ports::contains)
        .flatMap(port -> Stream.ofNullable(inventory.linkAt(port)))
        .distinct();
  }

  private void addErrors(Set<Link> dropped) {
    List<ErrorIncrease> ours =
        history.errors(span).stream()
            .filter(each -> ports.contains(each.port()) && !each.counter().routineDrop())
            .toList();
    for (CableErrors cable : CableErrors.of(inventory, ours)) {
      boolean onlyDrops =
          cable.increases().stream().allMatch(each -> each.counter() == Counter.LINK_DOWNED);
      Link link = requireNonNull(inventory.linkAt(cable.port()));
      if (!onlyDrops || !dropped.contains(link)) {
        String kind =
            onlyDrops
                ? dropKind(link)
                : cable.increases().stream().anyMatch(each -> each.counter().error())
                    ? "errors"
                    : "congestion";
        found.add(
            new Found(
                kind,
                cable.span().from(),
                cable.span().to(),
                cable.text(inventory),
                cable.total()));
      }
    }
  }

  private String dropKind(Link link) {
    return uplinks.contains(link) ? "uplink" : "drop";
  }
}
