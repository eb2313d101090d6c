package io.fabricbeans.snapshot.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The cables that carry data, in flat arrays. Switches are numbered in the order of their GUIDs,
 * and all their ports in one row, port 0 included.
 */
final class SwitchGraph {
  /** Behind a port that has no Active link. */
  static final int NOTHING = -1;

  /** Behind a port that leads to anything but a switch. */
  static final int ADAPTER = -2;

  /** Behind a port whose peer did not answer. */
  static final int UNKNOWN = -3;

  /**
   * An adapter's or a router's port that is Active and has a LID. A switch's SHARP engine is none:
   * good engines leave no routes between those.
   *
   * @param exit the switch port that leads to it
   */
  record End(PortId id, int lid, int lids, int exit) {}

  private final List<Node> switches;
  private final @Nullable SwitchTables[] tables;
  private final int[] firstPort;
  private final int[] owner;
  private final int[] far;
  private final int[] behind;
  private final List<List<End>> ends = new ArrayList<>();

  SwitchGraph(RoutingTables routing) {
    Topology topology = routing.topology();
    switches =
        topology.nodes().values().stream()
            .filter(Node::isSwitch)
            .sorted(Comparator.comparing(Node::guid))
            .toList();
    tables = new SwitchTables[size()];
    firstPort = new int[size() + 1];
    Map<Guid, Integer> numbers = new HashMap<>();
    for (int at = 0; at < size(); at++) {
      List<Port> ports = switches.get(at).ports();
      numbers.put(guid(at), at);
      tables[at] = routing.switches().get(guid(at));
      firstPort[at + 1] = firstPort[at] + ports.get(ports.size() - 1).id().number() + 1;
    }
    owner = new int[ports()];
    far = new int[ports()];
    behind = new int[ports()];
    Arrays.fill(behind, NOTHING);
    for (int at = 0; at < size(); at++) {
      Arrays.fill(owner, firstPort[at], firstPort[at + 1], at);
      ends.add(new ArrayList<>());
      for (Port port : switches.get(at).ports()) {
        if (port.link().active()) {
          connect(firstPort[at] + port.id().number(), topology.peerOf(port), topology, numbers);
        }
      }
    }
  }

  private void connect(
      int exit, @Nullable Port peer, Topology topology, Map<Guid, Integer> numbers) {
    if (peer == null || !peer.link().active()) {
      behind[exit] = peer == null ? UNKNOWN : NOTHING;
      return;
    }
    behind[exit] = numbers.getOrDefault(peer.id().node(), ADAPTER);
    if (behind[exit] != ADAPTER) {
      far[exit] = firstPort[behind[exit]] + peer.id().number();
      return;
    }
    Node node = requireNonNull(topology.node(peer.id().node()));
    Lid lid = peer.address().lid();
    if (lid != null && !node.isAggregationNode()) {
      ends.get(owner[exit]).add(new End(peer.id(), lid.value(), 1 << peer.address().lmc(), exit));
    }
  }

  int size() {
    return switches.size();
  }

  int ports() {
    return firstPort[size()];
  }

  Guid guid(int at) {
    return switches.get(at).guid();
  }

  /** Null if they were not read. */
  @Nullable SwitchTables tables(int at) {
    return tables[at];
  }

  /** In the order of the switch's ports. */
  List<End> ends(int at) {
    return ends.get(at);
  }

  /** The switch's port 0. Its ports end where those of the next switch begin. */
  int firstPort(int at) {
    return firstPort[at];
  }

  /** The port that a table means by a number, or port 0 if the switch has no such port. */
  int port(int at, int number) {
    int port = firstPort[at] + number;
    return port < firstPort[at + 1] ? port : firstPort[at];
  }

  int owner(int port) {
    return owner[port];
  }

  int number(int port) {
    return port - firstPort[owner[port]];
  }

  PortId id(int port) {
    return new PortId(guid(owner[port]), number(port));
  }

  /** The switch behind a port, or one of the negative constants. */
  int behind(int port) {
    return behind[port];
  }

  /** The other end of a cable between switches. */
  int far(int port) {
    return far[port];
  }

  /** The port by which a switch sends a LID; its port 0 if there is none, or none is known. */
  int exit(int at, int lid) {
    SwitchTables read = tables[at];
    return port(at, read == null ? 0 : read.linear().port(lid));
  }

  /** How many cables each switch is from this one; negative where no cables lead to it. */
  int[] distancesTo(int target) {
    int[] distance = new int[size()];
    int[] queue = new int[size()];
    Arrays.fill(distance, -1);
    distance[target] = 0;
    queue[0] = target;
    for (int head = 0, tail = 1; head < tail; head++) {
      int at = queue[head];
      for (int port = firstPort[at]; port < firstPort[at + 1]; port++) {
        int next = behind[port];
        if (next >= 0 && distance[next] < 0) {
          distance[next] = distance[at] + 1;
          queue[tail++] = next;
        }
      }
    }
    return distance;
  }
}
