package io.fabricbeans.sources.omnipath.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.Width;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * An Omni-Path fabric as its manager knows it, to be changed from any thread. Each change shows at
 * once in the tables, and raises the traps that it would on a real fabric.
 */
public final class SimulatedFabric {
  private static final int REBOOT = 35;
  private static final int DISCONNECTED = 49;

  private final Topology plan;
  private final Guid master;
  private final Map<PortId, PortCondition> conditions = new HashMap<>();
  private final Map<PortId, Integer> lids = new HashMap<>();
  private final Set<Guid> off = new HashSet<>();
  private final List<Consumer<Notice>> listeners = new CopyOnWriteArrayList<>();
  private Map<Guid, Node> reachable;

  /**
   * Takes the nodes and cables of a topology, and gives out LIDs anew. Every link runs at 4X 25G.
   */
  public SimulatedFabric(Topology plan) {
    this.plan = plan;
    this.master =
        plan.origin() != null ? plan.origin().node() : plan.nodes().keySet().iterator().next();
    plan.ports().forEach(port -> conditions.put(port.id(), new PortCondition()));
    plan.ports().forEach(port -> lids.putIfAbsent(addressed(port.id()), lids.size() + 1));
    this.reachable = walk();
  }

  public void unlink(PortId port) {
    change(port, () -> ends(port).forEach(end -> condition(end).goDown(DISCONNECTED, 0)));
  }

  public void relink(PortId port) {
    change(port, () -> ends(port).forEach(end -> condition(end).plugged = true));
  }

  public void powerOff(Guid node) {
    change(
        node(node).ports().get(0).id(),
        () -> {
          off.add(node);
          node(node).ports().stream()
              .map(Port::peer)
              .filter(Objects::nonNull)
              .forEach(peer -> condition(peer).noteDown(0, REBOOT));
        });
  }

  /** Brings the link up anew at another width, which changes its cost. */
  public void retrain(PortId port, Width width) {
    change(port, () -> ends(port).forEach(end -> condition(end).train(width)));
  }

  /** Drops lanes while the link stays up, which leaves its cost as it is. */
  public synchronized void downgrade(PortId port, Width xmit, Width rcv) {
    condition(port).narrow(xmit, rcv);
    condition(ends(port).get(1)).narrow(rcv, xmit);
    raise(TrapKind.LINK_WIDTH_DOWNGRADE, 2048, port);
  }

  public synchronized void setQuality(PortId port, int quality) {
    condition(port).quality = quality;
  }

  /** Adds to a hardware counter, in its own unit. It shows in the next image. */
  public synchronized void count(PortId port, Counter counter, long amount) {
    condition(port).count(counter, amount);
  }

  /** Makes the port ignore the performance manager, or answer it again. */
  public synchronized void setSilent(PortId port, boolean silent) {
    condition(port).silent = silent;
  }

  /** Gives each of two ports, or their switches, the other's LID. */
  public synchronized void swapLids(PortId one, PortId other) {
    lids.put(
        addressed(one),
        requireNonNull(lids.put(addressed(other), requireNonNull(lids.get(addressed(one))))));
  }

  void listen(Consumer<Notice> listener) {
    listeners.add(listener);
  }

  // The rest is for callers that hold this object's lock.

  Collection<Node> nodes() {
    return reachable.values();
  }

  Node master() {
    return node(master);
  }

  Node node(Guid guid) {
    return requireNonNull(plan.node(guid));
  }

  /** The ports of a node that have link. */
  List<Port> linked(Node node) {
    return node.ports().stream()
        .filter(
            port ->
                port.peer() != null
                    && condition(port.id()).plugged
                    && !off.contains(port.peer().node()))
        .toList();
  }

  Port peerOf(Port port) {
    return requireNonNull(plan.peerOf(port));
  }

  PortCondition condition(PortId port) {
    return requireNonNull(conditions.get(port));
  }

  int lid(Port port) {
    return requireNonNull(lids.get(addressed(port.id())));
  }

  private PortId addressed(PortId port) {
    return node(port.node()).isSwitch() ? PortId.ofNode(port.node()) : port;
  }

  private synchronized void change(PortId port, Runnable what) {
    Map<Guid, Node> before = reachable;
    what.run();
    reachable = walk();
    raise(TrapKind.LINK_STATE_CHANGE, 128, port);
    for (Node node : plan.nodes().values()) {
      boolean here = reachable.containsKey(node.guid());
      if (here != before.containsKey(node.guid())) {
        int number = here ? 64 : 65;
        tell(new Notice(TrapKind.of(number), number, null, null, node.address().portGuid()));
      }
    }
  }

  private void raise(TrapKind kind, int number, PortId port) {
    tell(new Notice(kind, number, new Lid(lid(requireNonNull(plan.port(port)))), null, null));
  }

  private void tell(Notice notice) {
    listeners.forEach(listener -> listener.accept(notice));
  }

  private List<PortId> ends(PortId port) {
    return List.of(port, peerOf(requireNonNull(plan.port(port))).id());
  }

  private Map<Guid, Node> walk() {
    Map<Guid, Node> found = new LinkedHashMap<>(Map.of(master, master()));
    Queue<Node> frontier = new ArrayDeque<>(found.values());
    for (Node node = frontier.poll(); node != null; node = frontier.poll()) {
      for (Port port : linked(node)) {
        Node next = node(peerOf(port).id().node());
        if (found.putIfAbsent(next.guid(), next) == null && next.isSwitch()) {
          frontier.add(next);
        }
      }
    }
    return found;
  }
}
