package io.fabricbeans.health.partitions;

import io.fabricbeans.model.PKeyTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which hosts can reach another. Two ports can talk if they share a partition of which at least one
 * is a full member.
 */
final class Reach {
  /**
   * A port, with the keys that it can use.
   *
   * @param host the same for all the ports of one host
   * @param manager whether a subnet manager runs on it
   */
  record Member(String host, PKeyTable keys, boolean manager) {}

  private final Map<Integer, Set<String>> members = new HashMap<>();
  private final Map<Integer, Set<String>> fullMembers = new HashMap<>();
  private final Set<String> managers = new HashSet<>();
  private final Set<String> alone = new HashSet<>();
  private final boolean noTwo;

  Reach(List<Member> ports) {
    ports.stream().filter(Member::manager).forEach(port -> managers.add(port.host()));
    ports.forEach(port -> alone.add(port.host()));
    int others = alone.size() - managers.size();
    for (Member port : ports) {
      for (int key : port.keys().keys()) {
        int partition = PKeyTable.partitionOf(key);
        join(members, partition, port);
        // A subnet manager always makes its own port a full member of the default partition, so
        // that membership does not show that the partitions are right.
        boolean byItsOwnHand =
            port.manager() && partition == PKeyTable.DEFAULT_PARTITION && others > 1;
        if (key != partition && !byItsOwnHand) {
          join(fullMembers, partition, port);
        }
      }
    }
    if (alone.size() == 1) {
      alone.clear();
    }
    ports.stream().filter(this::reachesAnother).forEach(port -> alone.remove(port.host()));
    noTwo = others > 1 && alone.stream().filter(host -> !managers.contains(host)).count() == others;
  }

  /** Keeps at most two hosts of a partition, which is enough to find a partner for any host. */
  private static void join(Map<Integer, Set<String>> hosts, int partition, Member port) {
    Set<String> some = hosts.computeIfAbsent(partition, unused -> new HashSet<>());
    if (some.size() < 2) {
      some.add(port.host());
    }
  }

  private boolean reachesAnother(Member port) {
    for (int key : port.keys().keys()) {
      int partition = PKeyTable.partitionOf(key);
      for (String host :
          (key == partition ? fullMembers : members).getOrDefault(partition, Set.of())) {
        if (!host.equals(port.host())) {
          return true;
        }
      }
    }
    return false;
  }

  boolean isAlone(String host) {
    return alone.contains(host);
  }

  /** What to say of a host that is alone. */
  String symptom() {
    return "can reach no other host"
        + (managers.isEmpty() ? "" : " except perhaps a subnet manager's")
        + (noTwo ? ", since no two hosts share a usable partition" : "");
  }
}
