package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts missing nodes by cause: a lost switch with all behind it, or a host with its adapters. */
final class Outages {
  static final String SWITCH = "switch";
  static final String HOST = "host";

  private static final Pattern WHOLE_HOST = Pattern.compile("host [^ ,]+, all ");
  private static final String MISSING = "missing";
  private static final String CUT_OFF = "cut off";

  /** Fewer hosts than this are each shown with their cables. */
  static final int FEWEST_TOGETHER = 3;

  /** Hosts went together if each followed another within this time. */
  private static final Duration TOGETHER = Duration.ofMinutes(2);

  private final Situation situation;
  private final Inventory inventory;
  private final Set<Guid> unexplained;

  private Outages(Situation situation, Collection<Guid> missing) {
    this.situation = situation;
    this.inventory = situation.inventory();
    this.unexplained = new LinkedHashSet<>(missing);
  }

  static List<Finding> findings(Situation situation, Collection<Guid> missing) {
    Outages outages = new Outages(situation, missing);
    List<Finding> findings = new ArrayList<>();
    for (Guid guid : missing) {
      if (outages.inventory.isSwitch(guid) && outages.unexplained.remove(guid)) {
        findings.add(outages.island(guid));
      }
    }
    Map<Object, List<Guid>> byHost = new LinkedHashMap<>();
    for (Guid guid : outages.unexplained) {
      String host = situation.names().host(guid);
      byHost.computeIfAbsent(host != null ? host : guid, unused -> new ArrayList<>()).add(guid);
    }
    byHost.values().forEach(adapters -> findings.add(outages.host(adapters)));
    return findings;
  }

  /**
   * Joins the hosts that went at one time, and in the same way, into a finding with a host list.
   */
  static List<Finding> together(Names names, List<Finding> findings) {
    List<Finding> shown = new ArrayList<>();
    Map<String, List<Finding>> bySymptom = new TreeMap<>();
    for (Finding finding : findings) {
      boolean named = finding.kind().equals(HOST) && host(names, finding) != null;
      (named
              ? bySymptom.computeIfAbsent(Finding.phase(finding.key()), unused -> new ArrayList<>())
              : shown)
          .add(finding);
    }
    bySymptom.forEach(
        (symptom, hosts) -> {
          hosts.sort(Comparator.comparing(each -> requireNonNull(each.since())));
          int start = 0;
          for (int end = 1; end <= hosts.size(); end++) {
            if (end == hosts.size()
                || requireNonNull(hosts.get(end - 1).since())
                    .plus(TOGETHER)
                    .isBefore(requireNonNull(hosts.get(end).since()))) {
              List<Finding> run = hosts.subList(start, end);
              shown.addAll(
                  run.size() < FEWEST_TOGETHER ? run : List.of(joined(names, run, symptom)));
              start = end;
            }
          }
        });
    return shown;
  }

  private static Finding joined(Names names, List<Finding> hosts, String symptom) {
    List<String> list = hosts.stream().map(each -> requireNonNull(host(names, each))).toList();
    int missing = hosts.stream().mapToInt(each -> each.subjects().size()).sum();
    int all = list.stream().mapToInt(host -> names.adaptersOf(host).size()).sum();
    String text =
        hostList(list)
            + (missing < all ? ", " + missing + " of " + all + " adapters" : "")
            + ": "
            + symptom;
    return new Finding(
        Status.WARNING,
        HOST,
        text,
        hosts.get(0).since(),
        hosts.stream().flatMap(each -> each.subjects().stream()).toList(),
        Set.of(),
        missing);
  }

  /** Whether a finding's text says that a host has lost every one of several adapters. */
  static boolean isOfWholeHost(String text) {
    return WHOLE_HOST.matcher(text).lookingAt();
  }

  static String hostList(List<String> hosts) {
    return Text.count(hosts.size(), "host") + " (" + HostList.compress(hosts) + ")";
  }

  private static @Nullable String host(Names names, Finding finding) {
    return names.host(finding.subjects().get(0).get(0).node());
  }

  /** All the missing switches that are cabled to this one, and the adapters on them. */
  private Finding island(Guid start) {
    List<Guid> switches = new ArrayList<>(List.of(start));
    Set<Guid> edge = new TreeSet<>(Comparator.comparing(situation.names()::show));
    Set<Guid> adapters = new HashSet<>();
    List<PortId> facing = new ArrayList<>();
    for (int i = 0; i < switches.size(); i++) {
      for (PortId far : inventory.baseline().farEnds(switches.get(i))) {
        if (!inventory.isSwitch(far.node())) {
          unexplained.remove(far.node());
          adapters.add(far.node());
        } else if (inventory.topology().node(far.node()) != null) {
          edge.add(switches.get(i));
          facing.add(far);
        } else if (unexplained.remove(far.node())) {
          switches.add(far.node());
        }
      }
    }
    // Those next to what we can reach are the suspects. The rest may be well, behind them.
    Collection<Guid> suspects = edge.isEmpty() ? switches : edge;
    String text =
        (suspects.size() == 1 ? "switch " : "switches ")
            + Text.some(suspects, situation.names()::show)
            + behind(
                switches.size() - suspects.size(), adapters, suspects.size() == 1 ? "it" : "them")
            + ": "
            + symptom(facing);
    Set<Guid> affected = new HashSet<>(adapters);
    affected.addAll(switches);
    List<List<PortId>> subjects =
        suspects.stream().map(guid -> List.of(PortId.ofNode(guid))).toList();
    return new Finding(
        Status.CRITICAL, SWITCH, text, since(suspects), subjects, affected, affected.size());
  }

  private String behind(int switches, Set<Guid> adapters, String pronoun) {
    List<String> hosts =
        adapters.stream().map(situation.names()::host).filter(Objects::nonNull).distinct().toList();
    long nameless =
        adapters.stream()
            .map(inventory.baseline().nodes()::get)
            .filter(node -> node != null && node.host() == null && !node.aggregationNode())
            .count();
    StringJoiner parts =
        new StringJoiner(", ", ", and behind " + pronoun + " ", "").setEmptyValue("");
    if (switches > 0) {
      parts.add(Text.count(switches, "switch"));
    }
    if (nameless > 0) {
      parts.add(Text.count(nameless, "unnamed adapter"));
    }
    if (!hosts.isEmpty()) {
      parts.add(hostList(hosts));
    }
    return parts.toString();
  }

  private Finding host(List<Guid> adapters) {
    String host = situation.names().host(adapters.get(0));
    List<PortId> facing =
        adapters.stream()
            .flatMap(guid -> inventory.baseline().farEnds(guid).stream())
            .sorted()
            .toList();
    int all = host == null ? 1 : situation.names().hosts().getOrDefault(host, adapters).size();
    String who = host == null ? situation.names().show(adapters.get(0)) : "host " + host;
    String how =
        all == 1
            ? ""
            : adapters.size() == all
                ? ", all " + all + " adapters"
                : ", " + adapters.size() + " of " + all + " adapters";
    String where =
        facing.isEmpty()
            ? ""
            : " ("
                + Text.some(
                    facing,
                    port ->
                        situation
                            .names()
                            .show(requireNonNull(inventory.baseline().cableAt(port)).link()))
                + ")";
    List<List<PortId>> subjects =
        adapters.stream()
            .map(
                guid ->
                    Stream.concat(
                            Stream.of(PortId.ofNode(guid)),
                            inventory.baseline().farEnds(guid).stream()
                                .flatMap(far -> situation.cableOf(far).stream()))
                        .toList())
            .toList();
    String symptom = symptom(facing);
    String phase =
        symptom.equals(MISSING)
            ? MISSING
            : symptom.startsWith(CUT_OFF) ? CUT_OFF : "show link but are silent";
    return new Finding(
        Status.WARNING,
        HOST,
        who + how + where + ": " + symptom,
        since(adapters),
        subjects,
        Set.of(),
        adapters.size(),
        HOST + " " + (host == null ? adapters.get(0) : host) + "|" + phase);
  }

  private String symptom(List<PortId> facing) {
    for (PortId port : facing) {
      if (inventory.topology().unresponsive().contains(port)) {
        return "shows link behind " + situation.names().show(port) + " but is silent";
      }
      Link link = inventory.linkAt(port);
      Orders.DisabledPort disabled =
          link == null ? null : situation.snapshot().orders().disabledOn(link);
      if (disabled != null) {
        return CUT_OFF + ", port disabled by " + Text.oneLine(disabled.who());
      }
    }
    return MISSING;
  }

  private Instant since(Collection<Guid> nodes) {
    return nodes.stream()
        .map(guid -> situation.snapshot().since(PortId.ofNode(guid)))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }
}
