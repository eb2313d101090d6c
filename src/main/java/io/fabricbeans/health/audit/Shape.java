package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.ManagedSwitch;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A fabric's tiers, pods and rails, as most of its cabling shows them. */
public final class Shape {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /**
   * Where a switch belongs. A group is known by its first member's place in {@link #switches}.
   *
   * @param tier 0 for a leaf, 1 for a spine, and so on
   * @param group what the cables between this tier and the one below hold together: a pod's leaves
   *     and spines, or a plane of cores
   * @param groupAbove the same for the cables up from this tier
   */
  public record Position(int tier, int group, int groupAbove) {}

  /** What the rules ask of an adapter's port again and again. */
  private record HostPort(PortId far, String family, String device, List<PortId> siblings) {}

  private final Topology topology;
  private final Naming names;
  private final List<Guid> switches;
  private final Map<Guid, Position> positions = new HashMap<>();
  private final Map<Guid, Guid> chassis = new HashMap<>();
  private final Map<Guid, List<PortId>> served = new HashMap<>();
  private final SortedMap<String, List<PortId>> hosts =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<PortId, HostPort> hostPorts = new HashMap<>();
  private final Map<Guid, String> rails = new HashMap<>();
  private final Map<Integer, Integer> pods = new HashMap<>();
  private final List<Link> strays;
  private final boolean tree;
  private final String description;

  public Shape(Topology topology, Naming names) {
    this.topology = topology;
    this.names = names;
    this.switches =
        Text.sorted(
            topology.nodes().values().stream().filter(Node::isSwitch).map(Node::guid).sorted(),
            names::name);
    switches.forEach(this::findHosts);
    findChassis();
    List<Link> trunks =
        topology.links().filter(link -> link.ends().allMatch(end -> isSwitch(end.node()))).toList();
    place(trunks);
    List<Link> outer =
        trunks.stream()
            .filter(link -> link.ends().noneMatch(end -> chassis.containsKey(end.node())))
            .toList();
    strays =
        outer.stream()
            .filter(link -> span(link) != 1 && !link.first().node().equals(link.second().node()))
            .sorted()
            .toList();
    tree = height() > 1 && 4 * strays.size() <= trunks.size() && !straysAreTheRule();
    switches.stream().filter(guid -> tier(guid) == 0).forEach(this::findRail);
    description = describe();
  }

  /** In order of name. */
  public List<Guid> switches() {
    return switches;
  }

  public Position position(Guid switchGuid) {
    return requireNonNull(positions.get(switchGuid));
  }

  /** From 0 for a leaf; null for what is no switch, and where the fabric is no tree. */
  public @Nullable Integer tierOf(Guid guid) {
    return tree && isSwitch(guid) ? tier(guid) : null;
  }

  /** The pod of a leaf or spine, from 1; null where the fabric is no tree. */
  public @Nullable Integer podOf(Guid guid) {
    return tree && isSwitch(guid) && tier(guid) < 2 ? pods.get(position(guid).group()) : null;
  }

  /** The device of which a leaf serves one in every host, such as {@code mlx5_0}, if it does. */
  public @Nullable String rail(Guid leaf) {
    return rails.get(leaf);
  }

  /** The ports of a switch that lead to a higher tier. */
  public List<Port> uplinks(Guid switchGuid) {
    return node(switchGuid).ports().stream()
        .filter(
            port ->
                port.peer() != null
                    && isSwitch(port.peer().node())
                    && tier(port.peer().node()) == tier(switchGuid) + 1)
        .toList();
  }

  /** Such as "a tree of 2 tiers: 8 leaves and 4 spines; 64 hosts on 4 rails". */
  public String description() {
    return description;
  }

  private String describe() {
    StringJoiner text = new StringJoiner("; ");
    if (tree) {
      Tally<Integer> tiers = Tally.of(switches.stream().map(this::tier));
      String counts =
          IntStream.range(0, height())
              .mapToObj(
                  tier ->
                      tier == 0
                          ? tiers.count(0) + (tiers.count(0) == 1 ? " leaf" : " leaves")
                          : Text.count(tiers.count(tier), tierName(tier)))
              .collect(Collectors.joining(", "));
      text.add(
          "a tree of "
              + height()
              + " tiers"
              + (pods.size() > 1 ? " and " + pods.size() + " pods" : "")
              + ": "
              + counts);
    } else {
      text.add(
          Text.count(switches.size(), "switch")
              + (switches.size() > 1 ? " that form no tree" : ""));
    }
    if (!chassis.isEmpty()) {
      text.add(
          chassis.size()
              + " of the switches in "
              + Set.copyOf(chassis.values()).size()
              + " chassis");
    }
    int railCount = hosts.values().stream().mapToInt(this::railsOf).max().orElse(0);
    return text.add(
            Text.count(hosts.size(), "host") + (railCount > 1 ? " on " + railCount + " rails" : ""))
        .toString();
  }

  public static String tierName(int tier) {
    return tier < 3 ? List.of("leaf", "spine", "core").get(tier) : "tier-" + (tier + 1) + " switch";
  }

  public Topology topology() {
    return topology;
  }

  Naming names() {
    return names;
  }

  boolean isTree() {
    return tree;
  }

  boolean hasRails() {
    return !rails.isEmpty();
  }

  /** The cables that stay within a tier or skip one, but for those of a chassis. */
  List<Link> strays() {
    return strays;
  }

  int tier(Guid switchGuid) {
    return position(switchGuid).tier();
  }

  boolean isSwitch(Guid guid) {
    return served.containsKey(guid);
  }

  /** The system image GUID of a switch that shares it with others. */
  @Nullable Guid chassis(Guid switchGuid) {
    return chassis.get(switchGuid);
  }

  /** The ports of adapters and routers on a switch, but not its own SHARP engine. */
  List<PortId> served(Guid switchGuid) {
    return requireNonNull(served.get(switchGuid));
  }

  /** Each named host, with its ports that are cabled to a switch. */
  SortedMap<String, List<PortId>> hosts() {
    return hosts;
  }

  /** All ports of the host that has this one; none if it has no name. */
  List<PortId> siblings(PortId port) {
    return hostPort(port).siblings();
  }

  /**
   * The family of the port's host: the host's name without its numbers, which tells one kind of
   * machine from another. Empty if the host has no name.
   */
  String family(PortId port) {
    return hostPort(port).family();
  }

  /** What the names of the hosts of one sort have in common. */
  public static String familyOf(@Nullable String host) {
    return host == null
        ? ""
        : DIGITS.matcher(host.split("\\.", 2)[0].toLowerCase(Locale.ROOT)).replaceAll("#");
  }

  boolean isHostPort(PortId port) {
    return hostPorts.containsKey(port);
  }

  String device(PortId port) {
    return hostPort(port).device();
  }

  PortId far(PortId cabled) {
    HostPort known = hostPorts.get(cabled);
    return known != null
        ? known.far()
        : requireNonNull(requireNonNull(topology.port(cabled)).peer());
  }

  Node node(Guid guid) {
    return requireNonNull(topology.node(guid));
  }

  private HostPort hostPort(PortId port) {
    return requireNonNull(hostPorts.get(port));
  }

  private int height() {
    return positions.values().stream().mapToInt(Position::tier).max().orElse(-1) + 1;
  }

  private int span(Link link) {
    return Math.abs(tier(link.first().node()) - tier(link.second().node()));
  }

  private void findHosts(Guid switchGuid) {
    List<PortId> ports = new ArrayList<>();
    for (Port port : node(switchGuid).ports()) {
      Node far = port.peer() == null ? null : node(port.peer().node());
      if (far != null && !far.isSwitch() && !far.isAggregationNode()) {
        ports.add(port.peer());
        String host = names.host(far.guid());
        List<PortId> siblings =
            host == null ? List.of() : hosts.computeIfAbsent(host, unused -> new ArrayList<>(1));
        if (host != null) {
          siblings.add(port.peer());
        }
        PortId peer = requireNonNull(port.peer());
        hostPorts.put(peer, new HostPort(port.id(), familyOf(host), names.device(peer), siblings));
      }
    }
    served.put(switchGuid, ports);
  }

  private void findChassis() {
    Tally<Guid> images =
        Tally.of(switches.stream().map(guid -> node(guid).hardware().systemImageGuid()));
    for (Guid guid : switches) {
      Guid image = node(guid).hardware().systemImageGuid();
      if (image.value() != 0 && images.count(image) > 1) {
        chassis.put(guid, image);
      }
    }
  }

  private void place(List<Link> trunks) {
    Map<Guid, Integer> numbers = new HashMap<>();
    Tiers tiers = new Tiers(switches.size());
    for (Guid guid : switches) {
      tiers.setHosts(numbers.size(), served(guid).size());
      if (ManagedSwitch.of(node(guid).description())
          .filter(ManagedSwitch::onSpineBlade)
          .isPresent()) {
        tiers.setSpineBlade(numbers.size());
      }
      numbers.put(guid, numbers.size());
    }
    // Ties go by the order of the cables, which must not be that of their GUIDs.
    trunks.stream()
        .map(
            link ->
                link.ends().map(end -> requireNonNull(numbers.get(end.node()))).sorted().toList())
        .sorted(
            Comparator.<List<Integer>, Integer>comparing(ends -> ends.get(0))
                .thenComparing(ends -> ends.get(1)))
        .forEach(ends -> tiers.connect(ends.get(0), ends.get(1)));
    for (Position position : tiers.positions()) {
      positions.put(switches.get(positions.size()), position);
      if (position.tier() == 1) {
        pods.putIfAbsent(position.group(), pods.size() + 1);
      }
    }
  }

  /** As in a dragonfly, whose spines are all cabled to spines. */
  private boolean straysAreTheRule() {
    Tally<Integer> all = Tally.of(switches.stream().map(this::tier));
    Tally<Integer> straying =
        Tally.of(strays.stream().flatMap(Link::ends).map(PortId::node).distinct().map(this::tier));
    return all.values().stream()
        .anyMatch(
            tier -> straying.count(tier) > 2 && 3 * straying.count(tier) > 2 * all.count(tier));
  }

  private void findRail(Guid leaf) {
    Tally.of(served(leaf).stream().filter(port -> siblings(port).size() > 1).map(this::device))
        .prevailing()
        .ifPresent(device -> rails.put(leaf, device));
  }

  private int railsOf(List<PortId> ports) {
    return (int)
        ports.stream()
            .map(port -> rail(far(port).node()))
            .filter(Objects::nonNull)
            .distinct()
            .count();
  }
}
