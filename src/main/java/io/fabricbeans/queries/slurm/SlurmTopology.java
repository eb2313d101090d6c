package io.fabricbeans.queries.slurm;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.ManagedSwitch;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Slurm's topology.conf, for its tree plugin. Leaves that serve the same hosts, as rails do, are
 * one switch to it; above them come the pods or the groups of a dragonfly+, and one root.
 */
public final class SlurmTopology {
  private static final String UNPLACED = "unplaced";

  /**
   * Starts the line of the nodes that are not found. A node that is on no switch can run no job.
   */
  public static final String UNPLACED_LINE = "SwitchName=" + UNPLACED + " Nodes=";

  /** Of a switch with none above it, as in a torus. */
  private static final int NO_GROUP = -1;

  private static final int LONGEST_NAME = 48;
  private static final Pattern NODE_NAME = Pattern.compile("[\\w.-]+");

  private final Inventory inventory;
  private final Shape shape;
  private final Map<Guid, Guid> units = new HashMap<>();
  private final Set<String> taken = new HashSet<>(Set.of(UNPLACED));
  private final List<String> lines = new ArrayList<>();

  private SlurmTopology(Inventory inventory) {
    this.inventory = inventory;
    this.shape = inventory.asBuilt().shape();
  }

  /** Of the baseline, so hosts that are down are in it. With no {@code nodes}, it has all hosts. */
  public static List<String> of(Inventory inventory, List<String> nodes) {
    for (String node : nodes) {
      if (!NODE_NAME.matcher(node).matches()) {
        throw new IllegalArgumentException(
            "'" + Text.oneLine(node) + "' cannot be the name of a node in Slurm");
      }
    }
    Set<String> hosts = inventory.names().hosts().keySet();
    SlurmNodes slurm = new SlurmNodes(hosts);
    List<String> wanted =
        nodes.isEmpty()
            ? hosts.stream().map(slurm::nodeOf).filter(NODE_NAME.asMatchPredicate()).toList()
            : nodes;
    Map<String, String> hostOf = slurm.hostsOf(wanted);
    SlurmTopology topology = new SlurmTopology(inventory);
    Map<Guid, List<String>> placed = new HashMap<>();
    List<String> unplaced = new ArrayList<>();
    for (String node : wanted) {
      commonest(
              Stream.ofNullable(hostOf.get(node)).flatMap(topology::leavesOf).map(topology::unitOf))
          .map(unit -> placed.computeIfAbsent(unit, unused -> new ArrayList<>()))
          .orElse(unplaced)
          .add(node);
    }
    if (placed.isEmpty()) {
      throw new IllegalStateException("no such host is cabled to a switch of this fabric");
    }
    return topology.write(placed, unplaced);
  }

  private List<String> write(Map<Guid, List<String>> placed, List<String> unplaced) {
    lines.add("# " + shape.description());
    Map<Integer, List<Guid>> groups = new LinkedHashMap<>();
    Map<Guid, String> names = new HashMap<>();
    for (Guid unit : shape.switches().stream().filter(placed::containsKey).toList()) {
      String whole = inventory.names().name(unit);
      String name = ManagedSwitch.of(whole).map(ManagedSwitch::system).orElse(whole);
      names.put(unit, add(name, "Nodes=" + NodeList.of(requireNonNull(placed.get(unit)))));
      int group = shape.uplinks(unit).isEmpty() ? NO_GROUP : shape.position(unit).group();
      groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(unit);
    }
    List<String> top = new ArrayList<>();
    int number = 0;
    for (Map.Entry<Integer, List<Guid>> group : groups.entrySet()) {
      List<Guid> units = group.getValue();
      List<String> leaves = units.stream().map(unit -> requireNonNull(names.get(unit))).toList();
      Integer pod = shape.podOf(units.get(0));
      if (groups.size() == 1 || group.getKey() == NO_GROUP || (pod == null && leaves.size() == 1)) {
        top.addAll(leaves);
      } else {
        String name = pod == null ? "group" + ++number : "pod" + pod;
        top.add(add(name, "Switches=" + String.join(",", leaves)));
      }
    }
    if (!unplaced.isEmpty()) {
      lines.add(UNPLACED_LINE + NodeList.of(unplaced));
      top.add(UNPLACED);
    }
    if (top.size() > 1) {
      add("root", "Switches=" + String.join(",", top));
    }
    return lines;
  }

  /** Returns the name as Slurm can take it. */
  private String add(String untrusted, String children) {
    String plain =
        untrusted
            .substring(0, Math.min(untrusted.length(), LONGEST_NAME))
            .replaceAll("[^A-Za-z0-9_-]", "_");
    String name = plain;
    for (int twin = 2; !taken.add(name.toLowerCase(Locale.ROOT)); twin++) {
      name = plain + "_" + twin;
    }
    lines.add("SwitchName=" + name + " " + children);
    return name;
  }

  /**
   * The leaf that stands for all rails of this leaf's hosts: of the leaves that most of those hosts
   * are on, the first by name.
   */
  private Guid unitOf(Guid leaf) {
    return units.computeIfAbsent(
        leaf,
        unused -> {
          List<String> hosts =
              inventory.baseline().farEnds(leaf).stream()
                  .flatMap(far -> Stream.ofNullable(inventory.names().host(far.node())))
                  .distinct()
                  .toList();
          Map<Guid, Long> reached =
              hosts.stream()
                  .flatMap(host -> leavesOf(host).distinct())
                  .collect(Collectors.groupingBy(each -> each, Collectors.counting()));
          return Text.sorted(
                  reached.keySet().stream()
                      .sorted()
                      .filter(each -> 2 * reached.getOrDefault(each, 0L) > hosts.size()),
                  inventory.names()::name)
              .stream()
              .findFirst()
              .orElse(leaf);
        });
  }

  private Stream<Guid> leavesOf(String host) {
    return inventory
        .cablesOf(Selection.ofNodes(inventory.names().adaptersOf(host)))
        .flatMap(Link::ends)
        .map(PortId::node)
        .filter(inventory::isSwitch);
  }

  private static Optional<Guid> commonest(Stream<Guid> all) {
    return all
        .collect(Collectors.groupingBy(each -> each, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }
}
