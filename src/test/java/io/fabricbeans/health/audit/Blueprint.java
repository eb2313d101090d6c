package io.fabricbeans.health.audit;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A fabric that a test cables as it likes. Adapters are called "host device". */
public final class Blueprint {
  public static final LinkRate HDR = new LinkRate(Width.X4, Speed.HDR);
  private static final int PORTS = 64;

  private final Map<String, Guid> guids = new LinkedHashMap<>();
  private final Map<Guid, String> descriptions = new HashMap<>();
  private final Map<Guid, Guid> chassis = new HashMap<>();
  private final Map<Guid, Integer> sizes = new HashMap<>();
  private final Map<PortId, PortId> peers = new HashMap<>();
  private final Map<PortId, LinkRate> rates = new HashMap<>();

  /**
   * Each pod has {@code units} times {@code rails} leaves, with {@code cables} to each of its
   * spines. Several pods are joined by two cores for each spine of a pod.
   */
  public static Blueprint tree(int pods, int units, int rails, int hosts, int spines, int cables) {
    Blueprint fabric = new Blueprint();
    for (int leaf = 0; leaf < pods * units * rails; leaf++) {
      for (int host = 0; host < hosts; host++) {
        fabric.cable(
            "node%04d mlx5_%d".formatted(leaf / rails * hosts + host + 1, leaf % rails),
            "leaf" + (leaf + 1));
      }
      for (int spine = 0; spine < spines * cables; spine++) {
        fabric.cable(
            "leaf" + (leaf + 1), "spine" + (leaf / (units * rails) * spines + spine / cables + 1));
      }
    }
    for (int up = 0; pods > 1 && up < pods * spines * 4; up++) {
      fabric.cable("spine" + (up / 4 + 1), "core" + (up / 4 % spines * 2 + up % 2 + 1));
    }
    return fabric;
  }

  public static Blueprint torus(int side, int hosts) {
    Blueprint fabric = new Blueprint();
    for (int n = 0; n < side * side; n++) {
      for (int host = 0; host < hosts; host++) {
        fabric.cable("node%04d mlx5_0".formatted(n * hosts + host + 1), "sw" + n);
      }
    }
    for (int n = 0; n < side * side; n++) {
      fabric
          .cable("sw" + n, "sw" + (n / side * side + (n + 1) % side))
          .cable("sw" + n, "sw" + ((n + side) % (side * side)));
    }
    return fabric;
  }

  public Guid guid(String name) {
    return guids.computeIfAbsent(
        name, unused -> new Guid(0x02AA_0000_0000_0000L + 16L * (guids.size() + 1)));
  }

  public PortId port(String name, int number) {
    return new PortId(guid(name), number);
  }

  public PortId peer(PortId port) {
    return peers.get(port);
  }

  /** Between the first free ports. */
  public Blueprint cable(String one, String other) {
    PortId first = free(one);
    peers.put(first, first);
    return cable(first, free(other));
  }

  public Blueprint cable(PortId one, PortId other) {
    peers.put(one, other);
    peers.put(other, one);
    return this;
  }

  public Blueprint pull(PortId port) {
    peers.remove(peers.remove(port));
    return this;
  }

  /** Exchanges the cables in two ports. */
  public Blueprint swap(PortId one, PortId other) {
    PortId first = peers.get(one);
    return cable(one, peers.get(other)).cable(other, first);
  }

  public Blueprint slow(PortId port) {
    Stream.of(port, peers.get(port))
        .forEach(end -> rates.put(end, new LinkRate(Width.X4, Speed.EDR)));
    return this;
  }

  public Blueprint describe(String name, String description) {
    descriptions.put(guid(name), description);
    return this;
  }

  public Blueprint ports(String name, int count) {
    sizes.put(guid(name), count);
    return this;
  }

  /** Makes a director of these switches, each of which is the first chip of a blade. */
  public Blueprint director(String name, String... blades) {
    for (int n = 0; n < blades.length; n++) {
      describe(blades[n], "MF0;%s:MCS8500/L%02d/U1".formatted(name, n + 1));
    }
    return chassis(blades);
  }

  public Blueprint chassis(String... switches) {
    Stream.of(switches).forEach(name -> chassis.put(guid(name), guid(switches[0])));
    return this;
  }

  public Topology topology() {
    List<Node> nodes = new ArrayList<>();
    guids.forEach(
        (name, guid) -> {
          boolean adapter = name.contains(" ");
          Lid lid = new Lid(nodes.size() + 1);
          int size =
              adapter
                  ? (peers.containsKey(new PortId(guid, 2)) ? 2 : 1)
                  : sizes.getOrDefault(guid, PORTS);
          List<Port> ports =
              IntStream.rangeClosed(1, size)
                  .mapToObj(number -> new PortId(guid, number))
                  .map(
                      id ->
                          new Port(
                              id,
                              new Address(
                                  new Guid(guid.value() + (adapter ? id.number() : 0)),
                                  lid,
                                  0,
                                  false),
                              status(id),
                              peers.get(id)))
                  .toList();
          Hardware hardware =
              new Hardware(
                  adapter ? NodeKind.HCA : NodeKind.SWITCH,
                  chassis.getOrDefault(guid, guid),
                  0x2C9,
                  adapter ? 0x101B : 0xD2F0,
                  ports.size());
          if (ports.stream().anyMatch(port -> port.peer() != null)) {
            nodes.add(new Node(guid, descriptions.getOrDefault(guid, name), hardware, ports));
          }
        });
    return Topology.of(nodes, null);
  }

  public Inventory inventory() {
    return Inventory.of(topology(), Baseline.EMPTY, Map.of());
  }

  private LinkStatus status(PortId id) {
    LinkRate rate = rates.getOrDefault(id, HDR);
    LinkModes modes = new LinkModes(Set.of(rate.width()), Set.of(rate.speed()));
    return peers.containsKey(id)
        ? new LinkStatus(PortState.ACTIVE, PhysicalState.LINK_UP, rate, modes, modes)
        : LinkStatus.down(PhysicalState.POLLING);
  }

  private PortId free(String name) {
    return IntStream.rangeClosed(1, PORTS)
        .mapToObj(number -> port(name, number))
        .filter(id -> !peers.containsKey(id))
        .findFirst()
        .orElseThrow();
  }
}
