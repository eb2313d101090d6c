package io.fabricbeans.health.partitions;

import io.fabricbeans.health.audit.Naming;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The P_Key tables of a fabric, held against each other and against the baseline. */
public final class PartitionReview {
  private final Topology topology;
  private final Map<PortId, ExpectedKeys> expected;
  private final Map<PortId, PKeyTable> read = new HashMap<>();
  private final Set<PortId> alone = new HashSet<>();
  private final Set<PortId> changed = new HashSet<>();
  private final SortedSet<Integer> partitions = new TreeSet<>();
  private final SortedSet<Integer> newcomers = new TreeSet<>();
  private final List<PartitionFault> faults = new ArrayList<>();
  private final List<PortId> unread = new ArrayList<>();
  private boolean knowsEveryPort = true;

  /** Judges the Active ports of adapters and routers. */
  public PartitionReview(
      Topology topology,
      Naming names,
      Map<PortId, ExpectedKeys> expected,
      Map<PortId, PKeyTable> keys) {
    this.topology = topology;
    this.expected = expected;
    List<Reach.Member> members = new ArrayList<>();
    Map<PortId, List<PartitionFault>> own = new HashMap<>();
    for (Port port : activePorts()) {

      PKeyTable table = keys.get(port.id());
      if (table == null) {
        unread.add(port.id());
        knowsEveryPort &= expected.containsKey(port.id());
        continue;
      }
      read.put(port.id(), table);
      PKeyTable usable = letThrough(port, table, keys);
      members.add(new Reach.Member(host(names, port.id()), usable, port.address().subnetManager()));
      own.put(port.id(), examine(port.id(), table, usable));
    }
    // That a host's only partner is down is a finding of another check.
    expected.forEach(
        (id, keysThen) -> {
          if (!read.containsKey(id)) {
            members.add(new Reach.Member(host(names, id), keysThen.table(), false));
          }
        });
    Reach reach = new Reach(members);
    own.forEach(
        (id, found) -> {
          boolean isAlone = knowsEveryPort && reach.isAlone(host(names, id));
          if (isAlone) {
            alone.add(id);
          }
          if (isAlone && !(found.isEmpty() && mayBeAlone(id))) {
            String text =
                Stream.concat(Stream.of(reach.symptom()), found.stream().map(PartitionFault::text))
                    .collect(Collectors.joining("; "));
            faults.add(new PartitionFault(PartitionFault.Type.ISOLATED, id, null, text));
          } else {
            faults.addAll(found);
          }
        });
  }

  private List<Port> activePorts() {
    return topology.nodes().values().stream()
        .filter(node -> !node.isSwitch() && !node.isAggregationNode())
        .flatMap(node -> node.ports().stream())
        .filter(port -> port.link().active())
        .toList();
  }

  /** An adapter of no known host is taken for a host of its own. */
  private static String host(Naming names, PortId port) {
    String host = names.host(port.node());
    return host == null ? port.node().toString() : host.toLowerCase(Locale.ROOT);
  }

  /** The keys that the port's switch does not drop. */
  private PKeyTable letThrough(Port port, PKeyTable table, Map<PortId, PKeyTable> keys) {
    Port far = topology.peerOf(port);
    PKeyTable filter = far != null && far.link().enforcesPartitions() ? keys.get(far.id()) : null;
    return filter == null || filter.equals(table)
        ? table
        : table.only(key -> filter.isMemberOf(PKeyTable.partitionOf(key)));
  }

  private List<PartitionFault> examine(PortId id, PKeyTable table, PKeyTable usable) {
    List<PartitionFault> found = new ArrayList<>();
    ExpectedKeys before = expected.get(id);
    for (int key : table.keys()) {
      int partition = PKeyTable.partitionOf(key);
      partitions.add(partition);
      if (before != null && !before.table().isMemberOf(partition)) {
        newcomers.add(partition);
      }
    }
    if (before != null && !before.table().equals(table)) {
      for (int partition : before.table().partitions()) {
        String name = "partition " + PKeyTable.show(partition);
        if (!table.isMemberOf(partition)) {
          found.add(new PartitionFault(PartitionFault.Type.LOST, id, partition, "lost " + name));
        } else if (before.table().isFullMemberOf(partition) && !table.isFullMemberOf(partition)) {
          found.add(
              new PartitionFault(
                  PartitionFault.Type.LIMITED,
                  id,
                  partition,
                  "fell from full to limited membership of " + name));
        }
      }
    }
    if (!found.isEmpty()) {
      changed.add(id);
    }
    if (!usable.equals(table)) {
      String dropped =
          Text.some(table.only(key -> !usable.keys().contains(key)).partitions(), PKeyTable::show);
      found.add(
          new PartitionFault(
              PartitionFault.Type.BLOCKED,
              id,
              null,
              "the switch port enforces partitions, and lacks " + dropped));
    }
    return found;
  }

  private boolean mayBeAlone(PortId id) {
    ExpectedKeys keys = expected.get(id);
    return keys != null && keys.mayBeAlone();
  }

  public List<PartitionFault> faults() {
    return faults;
  }

  /** The Active ports whose tables are not known. */
  public List<PortId> unread() {
    return unread;
  }

  /** The tables of the ports that were judged. */
  public Map<PortId, PKeyTable> read() {
    return read;
  }

  /** Unless each port has been read, now or before, no host is said to be alone. */
  public boolean knowsEveryPort() {
    return knowsEveryPort;
  }

  /** The ports of the hosts that can reach no other, whether or not that is a fault. */
  public Set<PortId> alone() {
    return alone;
  }

  /** Those that any port has. */
  public SortedSet<Integer> partitions() {
    return partitions;
  }

  /** The partitions that a port has, and its baseline has not. */
  public SortedSet<Integer> newcomers() {
    return newcomers;
  }

  /** The ports that have less than their baseline. */
  Set<PortId> changed() {
    return changed;
  }

  Map<PortId, ExpectedKeys> expected() {
    return expected;
  }
}
