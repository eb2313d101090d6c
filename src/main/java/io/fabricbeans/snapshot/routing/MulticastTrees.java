package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.runtime.DisjointSets;
import io.fabricbeans.snapshot.routing.SwitchGraph.End;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the ports of each multicast group form one tree. The members are the adapters that
 * the tables send the group to.
 */
final class MulticastTrees {
  private final SwitchGraph graph;
  private final DisjointSets cabled;
  private final List<MulticastFault> faults = new ArrayList<>();
  private final Set<Guid> suspects = new HashSet<>();
  private final int groups;

  MulticastTrees(SwitchGraph graph) {
    this.graph = graph;
    cabled = new DisjointSets(graph.size());
    Map<Integer, BitSet> switchesByGroup = new TreeMap<>();
    for (int port = 0; port < graph.ports(); port++) {
      if (graph.behind(port) >= 0) {
        cabled.join(graph.owner(port), graph.behind(port));
      }
    }
    for (int at = 0; at < graph.size(); at++) {
      MulticastTable table = table(at);
      for (int mlid : table == null ? new int[0] : table.groups().toArray()) {
        switchesByGroup.computeIfAbsent(mlid, unused -> new BitSet()).set(at);
      }
    }
    groups = switchesByGroup.size();
    switchesByGroup.forEach(this::judge);
  }

  private @Nullable MulticastTable table(int at) {
    SwitchTables tables = graph.tables(at);
    return tables == null ? null : tables.multicast();
  }

  private void judge(int mlid, BitSet switches) {
    Set<Integer> ports = new TreeSet<>();
    for (int at : switches.stream().toArray()) {
      requireNonNull(table(at)).ports(mlid).stream()
          .map(number -> graph.port(at, number))
          .filter(port -> graph.number(port) > 0)
          .forEach(ports::add);
    }
    List<End> members =
        switches.stream()
            .mapToObj(graph::ends)
            .flatMap(List::stream)
            .filter(end -> ports.contains(end.exit()))
            .toList();
    DisjointSets joined = new DisjointSets(graph.size());
    List<Integer> loose = new ArrayList<>();
    for (int port : ports) {
      if (graph.behind(port) >= 0 && ports.contains(graph.far(port))) {
        if (port < graph.far(port) && !joined.join(graph.owner(port), graph.behind(port))) {
          loose.add(port);
        }
      } else if (graph.behind(port) != SwitchGraph.ADAPTER) {
        loose.add(port);
      }
    }
    List<End> cutOff =
        loose.stream().anyMatch(this::leadsOutOfSight) ? List.of() : cutOff(members, joined);
    // A port that leads back into its own tree makes packets circle, whether or not its peer is in
    // the group too.
    IntPredicate toBlame =
        cutOff.isEmpty()
            ? port -> graph.behind(port) >= 0 && joined.same(graph.owner(port), graph.behind(port))
            : port -> graph.behind(port) < 0 || !joined.same(graph.owner(port), graph.behind(port));
    PortId at = loose.stream().filter(toBlame::test).findFirst().map(graph::id).orElse(null);
    if (at != null || !cutOff.isEmpty()) {
      faults.add(
          new MulticastFault(mlid, members.size(), cutOff.stream().map(End::id).toList(), at));
      IntStream.concat(switches.stream(), loose.stream().mapToInt(graph::behind))
          .filter(each -> each >= 0)
          .forEach(each -> suspects.add(graph.guid(each)));
    }
  }

  /** The tree may go on there. */
  private boolean leadsOutOfSight(int port) {
    int next = graph.behind(port);
    return next == SwitchGraph.UNKNOWN || (next >= 0 && table(next) == null);
  }

  /** Members that no cable joins to the largest part are no fault of the tables. */
  private List<End> cutOff(List<End> members, DisjointSets joined) {
    int[] sizes = new int[graph.size()];
    int largest = 0;
    for (End member : members) {
      int part = joined.of(graph.owner(member.exit()));
      largest = ++sizes[part] > sizes[largest] ? part : largest;
    }
    int main = largest;
    return members.stream()
        .filter(end -> !joined.same(graph.owner(end.exit()), main))
        .filter(end -> cabled.same(graph.owner(end.exit()), main))
        .toList();
  }

  int groups() {
    return groups;
  }

  List<MulticastFault> faults() {
    return Collections.unmodifiableList(faults);
  }

  /** The switches of the faulty groups. */
  Set<Guid> suspects() {
    return Collections.unmodifiableSet(suspects);
  }
}
