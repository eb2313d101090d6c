package io.fabricbeans.model.planes;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which nodes and ports of a topology, as devices report them, are parts of which whole. */
public final class Chips {
  private static final Pattern DESCRIPTION =
      Pattern.compile("(.*:Q34[^/]*)/U([1-4])", Pattern.DOTALL);

  /**
   * A chip's higher ports have no planes. They lead to the switch's other chips, to a management
   * host, or to what is built in.
   */
  private static final int LAST_PORT_WITH_PLANES = 144;

  private final Topology raw;

  /** By system image GUID, and then by plane. */
  private final Map<Guid, SortedMap<Integer, Node>> switches = new HashMap<>();

  private final Map<Guid, Integer> planes = new HashMap<>();
  private final Set<Guid> adapters = new HashSet<>();
  private final Set<Guid> builtIn = new HashSet<>();
  private final Set<Guid> doubled = new HashSet<>();

  Chips(Topology raw) {
    this.raw = raw;
    raw.duplicates().forEach(twin -> doubled.add(twin.guid()));
    Set<Guid> unclear = new HashSet<>(Set.of(new Guid(0)));
    for (Node node : raw.nodes().values()) {
      Matcher form = node.hardware().hasPlanes() ? formOf(node) : null;
      if (form != null
          && form.matches()
          && switches
                  .computeIfAbsent(system(node), unused -> new TreeMap<>())
                  .put(Integer.valueOf(form.group(2)), node)
              != null) {
        unclear.add(system(node));
      }
    }
    switches.keySet().removeIf(guid -> unclear.contains(guid) || isTakenByAnother(guid));
    switches
        .values()
        .forEach(chips -> chips.forEach((plane, chip) -> planes.put(chip.guid(), plane)));
    switches.values().forEach(chips -> chips.values().forEach(this::sortNeighbours));
  }

  private static Matcher formOf(Node chip) {
    return DESCRIPTION.matcher(chip.description().strip());
  }

  private static Guid system(Node node) {
    return node.hardware().systemImageGuid();
  }

  private boolean isTakenByAnother(Guid system) {
    Node namesake = raw.node(system);
    return namesake != null && !requireNonNull(switches.get(system)).containsValue(namesake);
  }

  private void sortNeighbours(Node chip) {
    for (Port port : chip.ports()) {
      Node far = port.peer() == null ? null : raw.node(port.peer().node());
      if (far == null || far.isSwitch()) {
        continue;
      }
      if (system(far).equals(system(chip)) || far.hardware().isAggregationNode(far.description())) {
        builtIn.add(far.guid());
      } else if (port.id().number() <= LAST_PORT_WITH_PLANES) {
        adapters.add(far.guid());
      }
    }
  }

  /** Whether there are no chips at all, so that every node is a whole. */
  public boolean isEmpty() {
    return switches.isEmpty();
  }

  /** The plane that a chip carries, or 0 for any other node. */
  public int plane(Guid node) {
    return planes.getOrDefault(node, 0);
  }

  /** The plane that a port carries, or 0 if it is a link by itself. */
  public int plane(PortId port) {
    if (!adapters.contains(port.node())) {
      return port.number() <= LAST_PORT_WITH_PLANES ? plane(port.node()) : 0;
    }
    Port found = raw.port(port);
    // If an adapter's port number does not tell the plane, the chip at the far end does.
    boolean alike =
        doubled.contains(port.node())
            || requireNonNull(raw.node(port.node())).hardware().portCount() < Plane.COUNT;
    return alike && found != null && found.peer() != null
        ? Math.max(1, plane(found.peer().node()))
        : (port.number() - 1) % Plane.COUNT + 1;
  }

  /** Whether any chip of this plane has been reached. */
  boolean reached(int plane) {
    return switches.values().stream().anyMatch(chips -> chips.containsKey(plane));
  }

  /** A switch's chips by their plane. Empty for any other node. */
  public SortedMap<Integer, Node> of(Guid whole) {
    return switches.getOrDefault(whole, Collections.emptySortedMap());
  }

  /** The switch that a chip is part of. Any other node is its own whole. */
  public Guid whole(Guid node) {
    return planes.containsKey(node) ? system(requireNonNull(raw.node(node))) : node;
  }

  /** The port that people see. The chips' ports without planes are numbered on, chip after chip. */
  public PortId whole(PortId port) {
    int number = port.number();
    if (adapters.contains(port.node())) {
      return new PortId(port.node(), (number + Plane.COUNT - 1) / Plane.COUNT);
    }
    int plane = plane(port.node());
    return plane == 0
        ? port
        : new PortId(
            whole(port.node()),
            number <= LAST_PORT_WITH_PLANES
                ? number
                : number + (plane - 1) * portsWithoutPlanes(requireNonNull(raw.node(port.node()))));
  }

  private static int portsWithoutPlanes(Node chip) {
    return Math.max(0, chip.hardware().portCount() - LAST_PORT_WITH_PLANES);
  }

  /** Whether it is a router or SHARP engine inside a switch, which is not shown. */
  boolean isBuiltIn(Guid node) {
    return builtIn.contains(node);
  }

  /** The description of a node's whole, which names no chip. */
  String description(Node node) {
    Matcher form = formOf(node);
    return plane(node.guid()) != 0 && form.matches() ? form.group(1) : node.description();
  }

  /** The hardware of a node's whole. */
  Hardware hardware(Node node) {
    Hardware own = node.hardware();
    int last = own.portCount();
    int ports =
        plane(node.guid()) != 0
            ? last + (Plane.COUNT - 1) * portsWithoutPlanes(node)
            : whole(new PortId(node.guid(), last)).number();
    return new Hardware(own.kind(), own.systemImageGuid(), own.vendorId(), own.deviceId(), ports);
  }
}
