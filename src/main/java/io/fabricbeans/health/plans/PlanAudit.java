package io.fabricbeans.health.plans;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the cables that are up against a plan. */
public final class PlanAudit {
  private final CablingPlan plan;
  private final Inventory inventory;
  private final Names names;
  private final Map<PortId, Link> planned = new HashMap<>();

  public PlanAudit(CablingPlan plan, Inventory inventory) {
    this.plan = plan;
    this.inventory = inventory;
    this.names = inventory.names();
    plan.cables().keySet().forEach(link -> link.ends().forEach(end -> planned.put(end, link)));
  }

  /** The plan's findings, and those of the audit that they do not explain. */
  public AuditResult joinedWith(AuditResult inferred) {
    List<AuditFinding> own = findings();
    Set<PortId> explained =
        own.stream()
            .flatMap(AuditFinding::ports)
            .flatMap(port -> Stream.of(port, PortId.ofNode(port.node())))
            .collect(Collectors.toSet());
    Set<Guid> hosts =
        plan.halves().stream()
            .filter(this::lacksCable)
            .flatMap(half -> names.adaptersOf(requireNonNull(half.absent()).device()).stream())
            .collect(Collectors.toSet());
    Stream<AuditFinding> others =
        inferred.findings().stream()
            .filter(
                finding ->
                    !finding.kind().ofCabling()
                        || finding
                            .ports()
                            .noneMatch(
                                port ->
                                    explained.contains(port)
                                        || (port.isNode() && hosts.contains(port.node()))));
    Baseline baseline = inventory.baseline();
    return new AuditResult(
        inventory.against(baseline.with(baseline.remarks().located(plan.locations()))),
        AuditFinding.sorted(Stream.concat(own.stream(), others)),
        inferred.skipped());
  }

  /** The plan, without the mismatches that {@link #findings} reports as missing cables. */
  public CablingPlan unexplained() {
    Set<String> reported =
        plan.halves().stream()
            .filter(this::lacksCable)
            .map(CablingPlan.Half::row)
            .collect(Collectors.toSet());
    List<Mismatch> left =
        plan.mismatches().stream()
            .filter(
                each ->
                    each.cause() == Mismatch.Cause.CONTRADICTION || !reported.contains(each.row()))
            .toList();
    return new CablingPlan(
        plan.cables(), plan.halves(), plan.locations(), left, plan.awaited(), plan.rows());
  }

  public List<AuditFinding> findings() {
    List<AuditFinding> findings = new ArrayList<>();
    Set<Link> told = new HashSet<>();
    Map<Object, List<Link>> missing = new LinkedHashMap<>();
    for (Link link : plan.cables().keySet()) {
      if (link.ends().allMatch(end -> peer(end) == null)) {
        Optional<Guid> gone =
            link.ends()
                .map(PortId::node)
                .filter(node -> inventory.topology().node(node) == null)
                .max(Comparator.comparing(inventory::isSwitch));
        missing
            .computeIfAbsent(
                gone.<Object>map(node -> requireNonNullElse(names.host(node), node)).orElse(link),
                unused -> new ArrayList<>())
            .add(link);
      } else if (!link.second().equals(peer(link.first())) && told.add(link)) {
        findings.add(wrong(tangle(link, told)));
      }
    }
    missing.values().forEach(links -> findings.add(missing(links)));
    plan.halves().stream()
        .filter(this::lacksCable)
        .collect(
            Collectors.groupingBy(
                half -> requireNonNull(half.absent()).device().toLowerCase(Locale.ROOT)))
        .values()
        .forEach(halves -> findings.add(absent(halves)));
    extras().stream()
        .collect(Collectors.groupingBy(this::blamed))
        .forEach((node, links) -> findings.add(extra(node, links)));
    return findings;
  }

  /**
   * The cables that are up but not planned. A plan may cover only part of the fabric, so a cable is
   * reported only in these cases: it joins a host to a switch for which the plan lists hosts; it
   * joins two switches that the plan names, one of them with cables to switches; or the plan lists
   * most trunks of its switch, and has cables of that sort.
   */
  public List<Link> extras() {
    Set<PortId> spoken = new HashSet<>(planned.keySet());
    plan.halves().forEach(half -> spoken.add(half.port()));
    Set<Guid> named = spoken.stream().map(PortId::node).collect(Collectors.toSet());
    Map<Boolean, Set<Guid>> covered =
        plan.cables().keySet().stream()
            .collect(
                Collectors.partitioningBy(
                    inventory::betweenSwitches,
                    Collectors.flatMapping(
                        link -> link.ends().map(PortId::node).filter(inventory::isSwitch),
                        Collectors.toSet())));
    Set<Guid> mostly =
        named.stream()
            .filter(inventory::isSwitch)
            .filter(guid -> mostlyCovered(guid, spoken))
            .collect(Collectors.toSet());
    return inventory
        .topology()
        .links()
        .filter(link -> link.ends().noneMatch(end -> spoken.contains(end) || builtIn(end)))
        .filter(
            link -> {
              boolean trunk = inventory.betweenSwitches(link);
              Set<Guid> ofItsSort = requireNonNull(covered.get(trunk));
              List<Guid> ends = link.ends().map(PortId::node).toList();
              return !ofItsSort.isEmpty()
                  && (ends.stream().anyMatch(mostly::contains)
                      || (ends.stream().anyMatch(ofItsSort::contains)
                          && (!trunk || named.containsAll(ends))));
            })
        .sorted()
        .toList();
  }

  private boolean mostlyCovered(Guid guid, Set<PortId> spoken) {
    List<PortId> trunks =
        inventory.portsOf(guid).stream()
            .filter(
                port -> peer(port) != null && inventory.isSwitch(requireNonNull(peer(port)).node()))
            .toList();
    return 2 * trunks.stream().filter(spoken::contains).count() > trunks.size();
  }

  /** The planned cables that one mistake has mixed up with this one. */
  private List<Link> tangle(Link start, Set<Link> told) {
    List<Link> links = new ArrayList<>(List.of(start));
    for (int n = 0; n < links.size(); n++) {
      links
          .get(n)
          .ends()
          .map(this::peer)
          .map(planned::get)
          .filter(Objects::nonNull)
          .filter(told::add)
          .forEachOrdered(links::add);
    }
    return links;
  }

  private AuditFinding wrong(List<Link> links) {
    List<PortId> ports =
        links.stream()
            .flatMap(Link::ends)
            .flatMap(end -> Stream.concat(Stream.of(end), Stream.ofNullable(peer(end))))
            .distinct()
            .toList();
    List<PortId> near = links.stream().map(this::cabledEnd).toList();
    String text =
        Text.some(
            near,
            end ->
                names.show(end)
                    + " is planned to "
                    + names.show(plannedPeer(end))
                    + " ("
                    + plan.cables().get(planned.get(end))
                    + ") but found at "
                    + names.show(requireNonNull(peer(end))));
    boolean swap =
        links.size() == 2
            && ports.size() == 4
            && ports.stream().allMatch(port -> peer(port) != null);
    String remedy =
        swap
            ? "swap the cables in "
                + names.show(plannedPeer(near.get(0)))
                + " and "
                + names.show(requireNonNull(peer(near.get(0))))
                + ": "
            : "";
    return new AuditFinding(AuditFinding.Kind.PLAN_WRONG, remedy + text, List.of(ports));
  }

  /**
   * The end that the finding starts from. It must have a cable. An end that leads to the planned
   * node is preferred, and then a host's end.
   */
  private PortId cabledEnd(Link link) {
    return link.ends()
        .filter(end -> peer(end) != null)
        .min(
            Comparator.comparing(
                    (PortId end) ->
                        !requireNonNull(peer(end)).node().equals(plannedPeer(end).node()))
                .thenComparing(end -> inventory.isSwitch(end.node()))
                .thenComparing(names::show))
        .orElseThrow();
  }

  private AuditFinding missing(List<Link> links) {
    return new AuditFinding(
        AuditFinding.Kind.PLAN_MISSING,
        Text.some(links, link -> names.show(link) + " (" + plan.cables().get(link) + ")")
            + ": planned, but not up",
        links.stream().map(link -> link.ends().toList()).toList());
  }

  private AuditFinding absent(List<CablingPlan.Half> halves) {
    return new AuditFinding(
        AuditFinding.Kind.PLAN_MISSING,
        Text.some(
                halves,
                half -> names.show(half.port()) + " to " + half.absent() + " (" + half.row() + ")")
            + ": planned, but not up, and the far end is not on the fabric",
        halves.stream().map(half -> List.of(half.port())).toList());
  }

  private AuditFinding extra(Guid node, List<Link> links) {
    return new AuditFinding(
        AuditFinding.Kind.PLAN_EXTRA,
        names.show(node)
            + " has "
            + Text.count(links.size(), "cable")
            + " that the plan lacks: "
            + Text.some(Text.sorted(links.stream(), names::show), names::show),
        links.stream().map(link -> link.ends().toList()).toList());
  }

  /**
   * The switch under which an extra cable is reported. Between two switches, that is the one that
   * the plan lacks, or else the one of the lower tier.
   */
  private Guid blamed(Link link) {
    return link.ends()
        .map(PortId::node)
        .min(
            Comparator.comparing((Guid guid) -> !inventory.isSwitch(guid))
                .thenComparing(
                    guid -> inventory.portsOf(guid).stream().anyMatch(planned::containsKey))
                .thenComparing(
                    guid -> requireNonNullElse(inventory.asBuilt().shape().tierOf(guid), 0)))
        .orElseThrow();
  }

  private boolean lacksCable(CablingPlan.Half half) {
    return half.absent() != null && peer(half.port()) == null && !planned.containsKey(half.port());
  }

  private boolean builtIn(PortId end) {
    return inventory.baseline().node(end.node()).aggregationNode();
  }

  private PortId plannedPeer(PortId end) {
    return requireNonNull(planned.get(end)).otherEnd(end);
  }

  private @Nullable PortId peer(PortId id) {
    return inventory.topology().peerAt(id);
  }
}
