package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * "One alert for each cause": the one list of rules that join findings. Each rule takes what it
 * wants of the findings that the rules before it have left.
 */
public final class Grouping {
  private static final int FEWEST_WIDESPREAD = 10;
  private static final int FEWEST_TO_BLAME_A_SWITCH = 3;

  /** Fewer hosts than this are each shown with their cables. */
  private static final int FEWEST_HOSTS = 3;

  /** Hosts went together if each followed another within this time. */
  static final Duration TOGETHER = Duration.ofMinutes(2);

  /** What the members of a group are to each other. */
  private enum Bond {
    /** Parts of one fault. One that comes later joins the alert of the others. */
    ONE_FAULT,
    /**
     * Faults of their own that have one cause if they come together. One that is seen a sweep after
     * the others joins their alert, and one that comes later is news.
     */
    ALIKE,
    /** Faults of their own that are only shown together. Each that comes later is news. */
    APART
  }

  /**
   * One way to join findings.
   *
   * @param sets the findings that belong together, by a key that goes into the group's id
   */
  private record Rule(
      String name,
      Bond bond,
      Function<List<Finding>, Map<?, List<Finding>>> sets,
      BiFunction<Object, List<Finding>, String> headline) {}

  private final Inventory inventory;
  private final Names names;
  private final Wording wording;
  private final List<Rule> rules;

  public Grouping(Situation situation) {
    this.inventory = situation.inventory();
    this.names = situation.names();
    this.wording = new Wording(situation.snapshot());
    Headlines headlines = new Headlines(situation);
    this.rules =
        List.of(
            new Rule(
                "outage",
                Bond.APART,
                all -> Islands.of(inventory, all),
                (key, all) -> wording.missingSwitches(all)),
            new Rule(
                "hosts",
                Bond.ALIKE,
                this::hostsThatWentTogether,
                (key, all) -> headlines.hosts(all)),
            new Rule(
                "host",
                Bond.ONE_FAULT,
                by(this::hostOfMissingAdapter, 2),
                (key, all) -> wording.missingAdapters(all)),
            new Rule("awaited", Bond.ONE_FAULT, by(this::awaitedHost, 2), headlines::awaited),
            new Rule("renamed", Bond.ONE_FAULT, by(this::renamedHost, 2), headlines::renamed),
            new Rule(
                "lossy",
                Bond.ONE_FAULT,
                by(new LossyEnds(situation)::of, 1),
                headlines::lossySwitch),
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
                by(Grouping::routingFault, 2),
                (key, all) -> headlines.routingFault(all)),
            new Rule(
                "blind",
                Bond.ONE_FAULT,
                by(Grouping::blindSpot, 1),
                (key, all) -> headlines.blindSpots(all)),
            new Rule(
                "audit",
                Bond.ONE_FAULT,
                Grouping::ofOneAuditFinding,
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
                by(Grouping::sharedSubject, 2),
                (key, all) -> wording.line(all)));
  }

  /** As they are shown. */
  public List<Group> groups(List<Finding> findings) {
    return groups(rules, findings);
  }

  /** Joined only where they are parts of one fault, which does not depend on when each came. */
  public List<Group> groupsOfOneFault(List<Finding> findings) {
    return groups(rulesOfOneFault(), findings);
  }

  private List<Rule> rulesOfOneFault() {
    return rules.stream().filter(rule -> rule.bond() == Bond.ONE_FAULT).toList();
  }

  private List<Group> groups(List<Rule> chosen, List<Finding> findings) {
    List<Group> groups = new ArrayList<>();
    List<Finding> rest =
        apply(
            chosen,
            findings,
            (rule, set) -> {
              List<Finding> members = worstFirst(set.getValue());
              groups.add(
                  new Group(
                      members.get(0).kind().check() + "/group/" + rule.name() + "/" + set.getKey(),
                      rule.headline().apply(set.getKey(), members),
                      members,
                      rule.bond() == Bond.ONE_FAULT ? 1 : faults(members).size()));
            });
    rest.forEach(each -> groups.add(new Group(each.id(), wording.line(each), List.of(each), 1)));
    groups.sort(Group.WORST_FIRST);
    return groups;
  }

  /** Joined only where they are parts of one fault. */
  List<List<Finding>> faults(List<Finding> findings) {
    List<List<Finding>> faults = new ArrayList<>();
    apply(rulesOfOneFault(), findings, (rule, set) -> faults.add(set.getValue()))
        .forEach(each -> faults.add(List.of(each)));
    return faults;
  }

  /** The sets of faults that are alike, without the rest. */
  List<List<Finding>> alike(List<Finding> findings) {
    List<List<Finding>> alike = new ArrayList<>();
    apply(
        rules,
        findings,
        (rule, set) -> {
          if (rule.bond() == Bond.ALIKE) {
            alike.add(set.getValue());
          }
        });
    return alike;
  }

  /** Returns the findings that no rule took. */
  private static List<Finding> apply(
      List<Rule> rules,
      List<Finding> findings,
      BiConsumer<Rule, Map.Entry<?, List<Finding>>> take) {
    List<Finding> rest = new ArrayList<>(findings);
    for (Rule rule : rest.isEmpty() ? List.<Rule>of() : rules) {
      Set<String> taken = new HashSet<>();
      for (Map.Entry<?, List<Finding>> set : rule.sets().apply(rest).entrySet()) {
        List<String> ids = set.getValue().stream().map(Finding::id).toList();
        if (ids.stream().noneMatch(taken::contains)) {
          taken.addAll(ids);
          take.accept(rule, set);
        }
      }
      if (!taken.isEmpty()) {
        rest.removeIf(each -> taken.contains(each.id()));
      }
    }
    return rest;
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

  /** Equals go by name, so that no order depends on GUIDs. */
  private List<Finding> worstFirst(List<Finding> findings) {
    return Text.sorted(findings.stream(), this::sortName).stream()
        .sorted(Finding.WORST_FIRST)
        .toList();
  }

  private String sortName(Finding finding) {
    Link cable = finding.cable();
    return cable != null
        ? names.show(cable)
        : finding.ports().findFirst().map(names::show).orElse("");
  }

  private @Nullable String hostOfMissingAdapter(Finding finding) {
    return finding.kind().isAbsentAdapter() ? names.host(requireNonNull(finding.node())) : null;
  }

  /** Hosts that went in the same way, each within minutes of the one before. */
  private Map<?, List<Finding>> hostsThatWentTogether(List<Finding> findings) {
    Map<String, List<Finding>> runs = new LinkedHashMap<>();
    Map<Kind, List<Finding>> latest = new EnumMap<>(Kind.class);
    // Of adapters that went at once, one with a symptom says more than one that is just missing.
    Comparator<Finding> earliest =
        Comparator.comparing(Grouping::start)
            .thenComparing(Finding::kind, Comparator.reverseOrder());
    Function<List<Finding>, Finding> first = host -> Collections.min(host, earliest);
    for (List<Finding> host :
        by(this::hostOfMissingAdapter, 1).apply(findings).values().stream()
            .sorted(Comparator.comparing(first.andThen(Grouping::start)))
            .toList()) {
      Finding went = first.apply(host);
      List<Finding> run = latest.get(went.kind());
      if (run == null || start(run.get(run.size() - 1)).plus(TOGETHER).isBefore(start(went))) {
        run = new ArrayList<>();
        latest.put(went.kind(), run);
        runs.put(went.subject().key(), run);
      }
      // The next host is held against this one's first adapter, which therefore comes last.
      run.addAll(host.stream().sorted(Comparator.comparing(Grouping::start).reversed()).toList());
    }
    runs.values().removeIf(run -> Finding.hostsOf(names, run).size() < FEWEST_HOSTS);
    return runs;
  }

  private static Instant start(Finding finding) {
    return requireNonNull(finding.since());
  }

  /**
   * Hosts that are yet to come are all one matter. One that is there, and lacks adapters, is not.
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

  /** So many cables do not go bad at once. It is the manager that resets them, or the power. */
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

  /** The audit says one sentence of all the things that one change would put right. */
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
