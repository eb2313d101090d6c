package io.fabricbeans.queries.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Which of the fabric's hosts a node of Slurm's is. The drain script has the same rules. */
final class SlurmNodes {
  private final Map<String, List<String>> byShortName = new HashMap<>();

  SlurmNodes(Collection<String> hosts) {
    hosts.forEach(
        host -> byShortName.computeIfAbsent(key(host), unused -> new ArrayList<>()).add(host));
  }

  /** What Slurm is likely to call a host: it has no domain, unless that alone tells it apart. */
  String nodeOf(String host) {
    return byShortName.getOrDefault(key(host), List.of()).size() == 1 ? shortName(host) : host;
  }

  /**
   * The host of each node that has one. If a short name is in several domains, as {@code
   * n5.storage} and {@code n5.compute} are, the domain of the other nodes decides.
   */
  Map<String, String> hostsOf(Collection<String> nodes) {
    Set<String> usualDomains = new HashSet<>();
    nodes.stream()
        .map(this::candidates)
        .filter(hosts -> hosts.size() == 1)
        .forEach(hosts -> usualDomains.add(domain(hosts.get(0))));
    Map<String, String> found = new HashMap<>();
    for (String node : nodes) {
      List<String> hosts =
          candidates(node).stream().filter(host -> usualDomains.contains(domain(host))).toList();
      if (hosts.size() == 1) {
        found.put(node, hosts.get(0));
      }
    }
    return found;
  }

  private List<String> candidates(String node) {
    List<String> all = byShortName.getOrDefault(key(node), List.of());
    List<String> exact = all.stream().filter(node::equalsIgnoreCase).toList();
    return exact.isEmpty()
        ? all.stream().filter(host -> within(host, node) || within(node, host)).toList()
        : exact;
  }

  private static boolean within(String longer, String shorter) {
    return (domain(longer) + ".").startsWith(domain(shorter) + ".");
  }

  private static String shortName(String name) {
    return name.matches("[\\d.]+") ? name : name.split("\\.", 2)[0];
  }

  private static String key(String name) {
    return shortName(name).toLowerCase(Locale.ROOT);
  }

  private static String domain(String name) {
    return name.substring(shortName(name).length()).toLowerCase(Locale.ROOT);
  }
}
