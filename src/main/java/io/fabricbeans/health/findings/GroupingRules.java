package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.AwaitedAdapters;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one list of the ways in which findings belong together. */
final class GroupingRules {
  private static final int FEWEST_WIDESPREAD = 10;
  private static final int FEWEST_TO_BLAME_A_SWITCH = 3;

  /** Fewer hosts than this are each shown with their cables. */
  private static final int FEWEST_HOSTS = 3;

  /** Hosts went together if each followed another within this time. */
  static final Duration TOGETHER = Duration.ofMinutes(2);

  /** What the members of a group are to each other. */
  enum Bond {
    /** Parts of one fault. One that comes later joins the alert of the others. */
    ONE_FAULT,
    /**
     * Separate faults that have one cause if they begin together. A fault that is seen one sweep
     * after the others joins their alert, and a later one opens a new alert.
     */
    ALIKE,
    /** Separate faults that are only shown together. Each later one opens a new alert. */
    APART
  }

  /**
   * One way to join findings.
   *
   * @param sets the findings that belong together, by a key that goes into the group's id
   */
  record Rule(
      String name,
      Bond bond,
      Function<List<Finding>, Map<?, List<Finding>>> sets,
      BiFunction<Object, List<Finding>, String> headline) {}

  private final Situation situation;
  private final Inventory inventory;
  private final Names names;

  GroupingRules(Situation situation) {
    this.situation = situation;
    this.inventory = situation.inventory();
    this.names = situation.names();
  }

  /** In the order in which they are applied. */
  List<Rule> all() {
    Wording wording = new Wording(situation.snapshot());
    Headlines headlines = new Headlines(situation);
    return List.of(
        new Rule(
            "outage",
            Bond.APART,
            all -> Islands.of(inventory, all),
            (key, all) -> wording.missingSwitches(all)),
        new Rule(
            "hosts", Bond.ALIKE, this::hostsThatWentTogether, (key, all) -> headlines.hosts(all)),
        new Rule(
            "host",
            Bond.ONE_FAULT,
            by(this::hostOfMissingAdapter, 2),
            (key, all) -> wording.missingAdapters(all)),
        new Rule("awaited", Bond.ONE_FAULT, by(this::awaitedHost, 2), headlines::awaited),
        new Rule("renamed", Bond.ONE_FAULT, by(this::renamedHost, 2), headlines::renamed),
        new Rule(
            "lossy", Bond.ONE_FAULT, by(new LossyEnds(situation)::of, 1), headlines::lossySwitch),
        new Rule(
            "widespread",
            Bond.ONE_FAULT,
            this::widespreadDrops,
            (key, all) -> headlines.widespreadDrops(all)),
        new Rule("slow", Bond.ALIKE, this::slowSwitches, headlines::slowSwitch),
        new Rule(
            "uplinks", Bond.ALIKE, by(this::switchThatLostAnUplink, 2), headlines::lostUplinks),
        new Rule(
            "bounced",
            Bond.ALIKE,
            by(this::switchWhoseUplinkCameBack, 2),
            headlines::bouncedUplinks),
        new Rule(
            "routes",
            Bond.ONE_FAULT,
            by(GroupingRules::routingFault, 2),
            (key, all) -> headlines.routingFault(all)),
        new Rule(
            "blind",
            Bond.ONE_FAULT,
            by(GroupingRules::blindSpot, 1),
            (key, all) -> headlines.blindSpots(all)),
        new Rule(
            "audit",
            Bond.ONE_FAULT,
            GroupingRules::ofOneAuditFinding,
            (key, all) -> all.get(0).detail()),
        new Rule(
            "tree",
            Bond.ONE_FAULT,
            all -> TreeMembers.of(situation.snapshot(), all),
            (key, all) -> headlines.congestionTree(all)),
        new Rule("partitions", Bond.ONE_FAULT, PartitionChanges::of, headlines::partitions),
        new Rule("links", Bond.ONE_FAULT, this::linksOfOneHost, headlines::linksOfHost),
        new Rule(
            "subject",
            Bond.ONE_FAULT,
            by(GroupingRules::sharedSubject, 2),
            (key, all) -> wording.line(all)));
  }

  /** The findings by their key, where at least so many have it. Those with no key stay apart. */
  private static Function<List<Finding>, Map<?, List<Finding>>> by(
      Function<Finding, @Nullable Object> keyOf, int fewest) {
    return findings -> {
      Map<Object, List<Finding>> sets = new LinkedHashMap<>();
      for (Finding finding : findings) {
        Object key = keyOf.apply(finding);
        if (key != null) {
          sets.computeIfAbsent(key, unused -> new ArrayList<>()).add(finding);
        }
      }
      sets.values().removeIf(set -> set.size() < fewest);
      return sets;
    };
  }

  private @Nullable String hostOfMissingAdapter(Finding finding) {
    return finding.kind().isAbsentAdapter() ? names.host(requireNonNull(finding.node())) : null;
  }

  /** Hosts that went in the same way, each within minutes of the one before. */
  private Map<?, List<Finding>> hostsThatWentTogether(List<Finding> findings) {
    Map<String, List<Finding>> runs = new LinkedHashMap<>();
    Map<Kind, List<Finding>> latest = new EnumMap<>(Kind.class);
    // If adapters went at the same moment, one that is silent or cut off says more about the host
    // than one that is just missing.
    Comparator<Finding> earliest =
        Comparator.comparing(GroupingRules::start)
            .thenComparing(Finding::kind, Comparator.reverseOrder());
    Function<List<Finding>, Finding> first = host -> Collections.min(host, earliest);
    for (List<Finding> host :
        by(this::hostOfMissingAdapter, 1).apply(findings).values().stream()
            .sorted(Comparator.comparing(first.andThen(GroupingRules::start)))
            .toList()) {
      Finding went = first.apply(host);
      List<Finding> run = latest.get(went.kind());
      if (run == null || start(run.get(run.size() - 1)).plus(TOGETHER).isBefore(start(went))) {
        run = new ArrayList<>();
        latest.put(went.kind(), run);
        runs.put(went.subject().key(), run);
      }
      // The host's earliest finding goes last, because the next host's start is compared with the
      // end of the run.
      run.addAll(
          host.stream().sorted(Comparator.comparing(GroupingRules::start).reversed()).toList());
    }
    runs.values().removeIf(run -> Finding.hostsOf(names, run).size() < FEWEST_HOSTS);
    return runs;
  }

  private static Instant start(Finding finding) {
    return requireNonNull(finding.since());
  }

  /**
   * All hosts that have never been seen form one group. A host that is present and lacks planned
   * adapters forms a group of its own.
   */
  private @Nullable Object awaitedHost(Finding finding) {
    String host =
        finding.kind() == Kind.AWAITED ? names.host(requireNonNull(finding.node())) : null;
    if (host == null) {
      return null;
    }
    return names.adaptersOf(host).stream().allMatch(AwaitedAdapters::isOne)
        ? Subject.FABRIC.key()
        : new Subject.OfHost(host).key();
  }

  private @Nullable String renamedHost(Finding finding) {
    Guid adapter = finding.kind() == Kind.RENAMED ? finding.node() : null;
    return adapter == null
        ? null
        : names.host(adapter) != null ? names.host(adapter) : names.claim(adapter);
  }

  /**
   * So many cables do not go bad at once. The cause is a subnet manager that resets the links, or a
   * loss of power.
   */
  private Map<?, List<Finding>> widespreadDrops(List<Finding> findings) {
    return by(
            each ->
                each.kind() == Kind.FLAPPING || each.kind() == Kind.BOUNCED
                    ? Subject.FABRIC.key()
                    : null,
            Math.max(FEWEST_WIDESPREAD, inventory.census().links() / 4))
        .apply(findings);
  }

  /** Switches all of whose links are slow, as those of a replacement that is set up wrongly. */
  private Map<?, List<Finding>> slowSwitches(List<Finding> findings) {
    Map<Guid, List<Finding>> bySwitch = new TreeMap<>(Comparator.comparing(names::show));
    for (Finding finding : findings) {
      if (finding.kind() == Kind.DEGRADED) {
        finding
            .nodes()
            .filter(inventory::isSwitch)
            .forEach(
                guid -> bySwitch.computeIfAbsent(guid, unused -> new ArrayList<>()).add(finding));
      }
    }
    bySwitch
        .entrySet()
        .removeIf(
            each ->
                each.getValue().size()
                    < Math.max(FEWEST_TO_BLAME_A_SWITCH, linksUp(each.getKey())));
    return bySwitch;
  }

  private long linksUp(Guid guid) {
    return inventory
        .cablesOf(Selection.ofNodes(List.of(guid)))
        .filter(link -> inventory.hasPeer(link.first()))
        .count();
  }

  private @Nullable Guid switchThatLostAnUplink(Finding finding) {
    return finding.kind().effect() == Effect.OUTAGE ? switchBelow(finding.cable()) : null;
  }

  private @Nullable Guid switchWhoseUplinkCameBack(Finding finding) {
    return finding.kind() == Kind.BOUNCED ? switchBelow(finding.cable()) : null;
  }

  /** The switch whose uplink the cable is. */
  private @Nullable Guid switchBelow(@Nullable Link cable) {
    return cable == null || !inventory.betweenSwitches(cable)
        ? null
        : cable
            .ends()
            .filter(end -> inventory.uplinks(end.node()).contains(end))
            .map(PortId::node)
            .findFirst()
            .orElse(null);
  }

  /** One mistake of the manager's shows in many tables, or in many multicast groups. */
  private static @Nullable String routingFault(Finding finding) {
    Optional<String> sufferers =
        finding.sufferers().stream()
            .min(Guid::compareTo)
            .map(first -> first + "+" + finding.sufferers().size());
    Optional<String> cause =
        switch (finding.kind()) {
          case UNREACHABLE, ROUTING_LOOP -> sufferers;
          case IMBALANCE -> Optional.of(Subject.FABRIC.key());
          case MULTICAST ->
              finding.ports().findFirst().map(port -> Subject.of(port).key()).or(() -> sufferers);
          default -> Optional.empty();
        };
    return cause.map(key -> finding.kind().label() + "/" + key).orElse(null);
  }

  private static @Nullable String blindSpot(Finding finding) {
    return finding.kind().effect() == Effect.BLIND_SPOT && !finding.subject().ports().isEmpty()
        ? finding.kind().label()
        : null;
  }

  /** The audit gives the same sentence to all the subjects that one change would put right. */
  private static Map<?, List<Finding>> ofOneAuditFinding(List<Finding> findings) {
    return by(each -> each.kind().isOfAudit() ? each.detail() : null, 2)
        .apply(findings)
        .values()
        .stream()
        .collect(
            Collectors.toMap(
                set ->
                    set.get(0).kind().label()
                        + set.get(0).part()
                        + "/"
                        + Collections.min(set.stream().map(each -> each.subject().key()).toList()),
                set -> set));
  }

  /** Several cables of one host. What several checks say of one cable is left to the next rule. */
  private Map<?, List<Finding>> linksOfOneHost(List<Finding> findings) {
    return by(
            each -> {
              List<String> hosts =
                  each.kind().family().equals(Kind.DOWN.family())
                      ? Finding.hostsOf(names, List.of(each))
                      : List.of();
              return hosts.size() == 1 ? hosts.get(0) : null;
            },
            2)
        .apply(findings);
  }

  /** What several checks say of one cable, or of one switch's restart. */
  private static @Nullable String sharedSubject(Finding finding) {
    boolean shared = finding.cable() != null || finding.kind().effect() == Effect.RESTART;
    return shared && !finding.kind().isOfAudit() ? finding.subject().key() : null;
  }
}
