package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The nodes and cables that we know of, and a directed route to each. */
final class FabricMap {
  private final Map<Guid, MappedNode> nodes = new LinkedHashMap<>();
  private final SampleTable samples = new SampleTable(this);
  private final int maxHops;
  private Set<Integer> closedPlanes = Set.of();
  private int ownPlanes = 1;
  private boolean metPlanes;
  private @Nullable Endpoint origin;
  private List<Endpoint> reached = List.of();
  private boolean routesStale;
  private long cuts;
  private boolean lidMoved;
  private boolean trunksChanged;
  private int retryCursor;

  FabricMap(int maxHops) {
    this.maxHops = maxHops;
  }

  /** Says how many planes our own port has, each of which is a way into the subnet. */
  void leaveBy(int planes, Set<Integer> closed) {
    ownPlanes = planes;
    closedPlanes = closed;
  }

  /** Whether this is a plane of our own port into which nothing can be sent. */
  boolean isClosed(MappedPort port) {
    return port.endpoint.holdsPlanes() && closedPlanes.contains(port.id.number());
  }

  /** Whether the subnet has planes. An SMP that is sent to a LID may then be lost. */
  boolean hasPlanes() {
    return metPlanes || ownPlanes > 1;
  }

  /** The endpoint that we are on. */
  Endpoint origin() {
    return requireNonNull(origin, "the first sweep must be a discovery");
  }

  /** Null in a view of the subnet administrator's that lacks our own port. */
  @Nullable PortId originPort() {
    return origin == null ? null : origin.home;
  }

  /** Takes these endpoints for all that there are, with no routes to them. */
  void reachExactly(List<Endpoint> all, @Nullable Endpoint own) {
    nodes.values().forEach(node -> node.endpoints.forEach(endpoint -> endpoint.reached = false));
    all.forEach(endpoint -> endpoint.reached = true);
    reached = all;
    origin = own;
    prune();
  }

  SampleTable samples() {
    return samples;
  }

  Collection<MappedNode> nodes() {
    return nodes.values();
  }

  @Nullable MappedNode node(@Nullable Guid guid) {
    return nodes.get(guid);
  }

  /** The endpoint that a port belongs to, if it can be reached. */
  @Nullable Endpoint endpointOf(PortId id) {
    MappedNode node = nodes.get(id.node());
    Endpoint endpoint = node == null ? null : node.endpointOf(id.number());
    return endpoint != null && endpoint.reached ? endpoint : null;
  }

  /** An external port that can be reached, or null. */
  @Nullable MappedPort port(PortId id) {
    Endpoint endpoint = endpointOf(id);
    boolean exists =
        endpoint != null && id.number() >= 1 && id.number() <= endpoint.node.hardware.portCount();
    return endpoint != null && exists ? endpoint.port(id.number()) : null;
  }

  /** Every endpoint that the last {@link #reroute} reached, nearest first. */
  List<Endpoint> endpoints() {
    return reached;
  }

  /** The ports that can be reached and meet a test, nearest first. */
  List<MappedPort> ports(Predicate<MappedPort> test) {
    List<MappedPort> found = new ArrayList<>();
    for (Endpoint endpoint : reached) {
      List<MappedPort> ports = endpoint.ports;
      for (int index = 0; index < ports.size(); index++) {
        if (test.test(ports.get(index))) {
          found.add(ports.get(index));
        }
      }
    }
    return found;
  }

  /** How many cables have ever been cut. */
  long cuts() {
    return cuts;
  }

  /** The known node that answered, or a new one that replaces any of another shape. */
  MappedNode meet(Identity identity) {
    MappedNode node = nodes.get(identity.guid());
    if (node == null || !identity.hasShapeOf(node)) {
      node = new MappedNode(identity);
      metPlanes |= identity.hardware().hasPlanes();
      MappedNode replaced = nodes.put(node.guid, node);
      if (replaced != null) {
        replaced.forgotten = true;
      }
    }
    return node;
  }

  /** Whether the cables that we know lead from this port. */
  boolean startsAt(Identity self) {
    return origin != null && origin.home.equals(self.home()) && self.hasShapeOf(origin.node);
  }

  boolean hasDuplicates() {
    return !ports(port -> port.duplicate != null).isEmpty();
  }

  /** Forgets every cable but keeps the nodes, with what we have cached of them. */
  Endpoint restartAt(Identity self) {
    for (Endpoint endpoint : reached) {
      endpoint.reached = false;
      endpoint.beginWalk();
      endpoint.ports.forEach(port -> port.peer = null);
    }
    origin = meet(self).meet(self, ownPlanes);
    origin.reached = true;
    origin.via = null;
    origin.route = DirectedRoute.LOCAL;
    origin.distance = 0;
    routesStale = true;
    return origin;
  }

  void join(MappedPort near, MappedPort far) {
    routesStale |= near.peer != far;
    attach(near, far);
    attach(far, near);
  }

  private static void attach(MappedPort port, MappedPort peer) {
    port.peer = peer;
    port.meet(peer);
    port.unresponsive = false;
    port.keyless = false;
    port.miss = null;
    port.duplicate = null;
    port.verified = true;
  }

  /** Removes the cable in a port, if there is one. */
  void cut(MappedPort port) {
    MappedPort far = port.peer;
    if (far != null) {
      detach(port);
      detach(far);
      routesStale = true;
      cuts++;
    }
  }

  private void detach(MappedPort port) {
    port.peer = null;
    port.verified = false;

    port.cuts++;
    // A switch keeps its route until the next reroute, since other routes hang from it.
    if (!port.node().isSwitch() && port.endpoint != origin) {
      port.endpoint.reached = false;
    }
  }

  /** Whether a directed route may go on through this port. */
  boolean leadsOn(MappedPort port) {
    Endpoint endpoint = port.endpoint;
    return (endpoint.node.isSwitch() || (endpoint == origin && !isClosed(port)))
        && endpoint.distance < maxHops
        && endpoint.route.hops() < DirectedRoute.MAX_HOPS;
  }

  /** Has the next {@link #reroute} heed a port that is now avoided, or an endpoint now shaky. */
  void reconsiderRoutes() {
    routesStale = true;
  }

  /** Gives each endpoint a short route, and takes the cables from those that have none. */
  void reroute() {
    if (!routesStale) {
      return;
    }
    nodes.values().forEach(node -> node.endpoints.forEach(endpoint -> endpoint.reached = false));
    reached = shortestRoutes();
    for (MappedNode node : nodes.values()) {
      for (Endpoint endpoint : node.endpoints) {
        if (!endpoint.reached) {
          endpoint.ports.forEach(this::cut);
        }
      }
    }
    if (!ports(FabricMap::troubled).isEmpty()) {
      routeAroundTrouble();
    }
    routesStale = false;
  }

  private List<Endpoint> shortestRoutes() {
    List<Endpoint> found = new ArrayList<>(List.of(origin()));
    origin().reached = true;
    for (int next = 0; next < found.size(); next++) {
      for (MappedPort port : found.get(next).ports) {
        if (port.peer != null && !port.peer.endpoint.reached && leadsOn(port)) {
          Endpoint far = port.peer.endpoint;
          far.reachFrom(port);
          far.distance = port.endpoint.distance + 1;
          found.add(far);
        }
      }
    }
    return found;
  }

  /** The same walk, but a troubled port is crossed only when no other is left. */
  private void routeAroundTrouble() {
    Set<Endpoint> routed = new HashSet<>(List.of(origin()));
    Deque<MappedPort> sound = new ArrayDeque<>(origin().ports);
    Deque<MappedPort> lastResort = new ArrayDeque<>();
    while (!sound.isEmpty() || !lastResort.isEmpty()) {
      boolean choosy = !sound.isEmpty();
      MappedPort port = choosy ? sound.remove() : lastResort.remove();
      if (port.peer == null || !leadsOn(port)) {
        continue;
      }
      if (choosy && troubled(port)) {
        lastResort.add(port);
      } else if (routed.add(port.peer.endpoint)) {
        port.peer.endpoint.reachFrom(port);
        sound.addAll(port.peer.endpoint.ports);
      }
    }
  }

  private static boolean troubled(MappedPort port) {
    return port.avoided || port.endpoint.shaky || port.node().lossy;
  }

  /** Forgets the nodes that cannot be reached. */
  void prune() {
    nodes.values().forEach(node -> node.forgotten = !node.reached());
    nodes.values().removeIf(node -> node.forgotten);
  }

  void beginSweep() {
    samples.beginSweep();
    if (trunksChanged) {
      trunksChanged = false;
      forgetPaths();
    }
    lidMoved = false;
    nodes.values().forEach(node -> node.endpoints.forEach(Endpoint::beginSweep));
  }

  /**
   * Some of the ports with trouble behind them, taking turns from call to call: as many as can be
   * probed at once, so that all of them together cost one timeout.
   */
  List<MappedPort> nextUnresponsive(MadLimits limits) {
    int most = limits.smpWindow();
    List<MappedPort> all = ports(port -> port.unresponsive || port.duplicate != null);
    retryCursor = all.isEmpty() ? 0 : retryCursor % all.size();
    Collections.rotate(all, -retryCursor);
    Map<Guid, Integer> taken = new HashMap<>();
    List<MappedPort> next = new ArrayList<>();
    for (int index = 0; index < all.size() && next.size() < most; index++) {
      MappedPort port = all.get(index);
      if (taken.merge(Objects.requireNonNullElse(port.lastPeer, port.id.node()), 1, Integer::sum)
          <= limits.perNode()) {
        // The next call begins at the first port that this one passes over.
        retryCursor += next.size() == index ? 1 : 0;
        next.add(port);
      }
    }
    return next;
  }

  /** Has the next sweep ask for paths again. */
  void noteTrunksChanged() {
    trunksChanged = true;
  }

  void noteLidMoved() {
    lidMoved = true;
  }

  /** Whether this sweep has seen an endpoint's LID change. */
  boolean lidMoved() {
    return lidMoved;
  }

  void doubtEveryLid() {
    reached.forEach(endpoint -> endpoint.lidInDoubt = true);
  }

  /** The manager may have rerouted, and a new path may need another service level. */
  void forgetPaths() {
    for (MappedNode node : nodes.values()) {
      for (Endpoint endpoint : node.endpoints) {
        endpoint.counterAddress = null;
        endpoint.pathBackoff = null;
      }
    }
  }
}
