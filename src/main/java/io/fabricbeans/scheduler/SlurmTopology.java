package io.fabricbeans.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.audit.Shape;
import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Selection;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Slurm's topology.conf, for its tree plugin. Leaves that serve the same hosts, as rails do, are
 * one switch to it; above them come the pods, and one root.
 */
public final class SlurmTopology {
  private static final int LONGEST_NAME = 48;

  private final Inventory inventory;
  private final Shape shape;
  private final Map<Guid, Guid> units = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final List<String> lines = new ArrayList<>();

  private SlurmTopology(Inventory inventory) {
    this.inventory = inventory;
    this.shape = inventory.asBuilt().shape();
  }

  /** Of the baseline, so hosts that are down are in it. With no {@code nodes}, it has all hosts. */
  public static List<String> of(Inventory inventory, List<String> nodes) {
    Map<String, String> wanted = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    nodes.forEach(node -> wanted.put(node, node));
    SlurmTopology topology = new SlurmTopology(inventory);
    Map<Guid, Set<String>> hosts = new HashMap<>();
    for (String host : inventory.names().hosts().keySet()) {
      String bare = host.split("\\.", 2)[0];
      String name = nodes.isEmpty() ? bare : wanted.getOrDefault(host, wanted.get(bare));
      if (name != null && name.matches("[\\w.-]+")) {
        commonest(topology.leavesOf(host).map(topology::unitOf))
            .ifPresent(unit -> hosts.computeIfAbsent(unit, unused -> new HashSet<>()).add(name));
      }
    }
    if (hosts.isEmpty()) {
      throw new IllegalStateException("no such host is cabled to a switch of this fabric");
    }
    return topology.write(hosts);
  }

  private List<String> write(Map<Guid, Set<String>> hosts) {
    lines.add("# " + shape.description());
    Map<Integer, List<String>> pods = new TreeMap<>();
    for (Guid unit : shape.switches().stream().filter(hosts::containsKey).toList()) {
      String name =
          add(
              inventory.names().name(unit).replaceFirst("^MF\\d+;([^:]+):.*", "$1"),
              "Nodes=" + HostList.compress(requireNonNull(hosts.get(unit))));
      pods.computeIfAbsent(requireNonNullElse(shape.podOf(unit), 0), unused -> new ArrayList<>())
          .add(name);
    }
    List<String> top = new ArrayList<>();
    pods.forEach(
        (pod, leaves) ->
            top.addAll(
                pods.size() == 1 || pod == 0
                    ? leaves
                    : List.of(add("pod" + pod, "Switches=" + String.join(",", leaves)))));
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

  /** Of the leaves that most of this one's hosts are on, the first by name. */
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
