package io.fabricbeans.infiniband;

import io.fabricbeans.model.Guid;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** What one sweep has yet to reread before it may publish. */
final class PendingRereads {
  private static final int MOST_SHAKEN_TOGETHER = 64;

  final Set<Endpoint> endpoints = new LinkedHashSet<>();

  /** Switch ports, each with the cable in it. */
  final Set<MappedPort> ports = new LinkedHashSet<>();

  private final FabricMap map;
  private boolean switchSilent;

  PendingRereads(FabricMap map) {
    this.map = map;
  }

  void add(Endpoint endpoint) {
    endpoints.add(endpoint);
  }

  void add(MappedPort port) {
    if (port.node().isSwitch()) {
      ports.add(port);
    } else {
      endpoints.add(port.endpoint);
    }
  }

  void addBothEnds(MappedPort port) {
    add(port);
    if (port.peer != null) {
      add(port.peer);
    }
  }

  /** Doubts a node, or if it has vanished, the ports where it was last seen. */
  void addAll(Set<Guid> nodes) {
    Set<Guid> vanished = new HashSet<>();
    for (Guid guid : nodes) {
      MappedNode node = map.node(guid);
      if (node != null) {
        endpoints.addAll(node.endpoints);
      }
      if (node == null || node.endpoints.stream().anyMatch(each -> !each.reached)) {
        vanished.add(guid);
      }
    }
    if (!vanished.isEmpty()) {
      map.ports(port -> !port.link.up() && vanished.contains(port.lastPeer)).forEach(this::add);
    }
  }

  /**
   * Suspects that a switch has died. Checking all its cables at once, from their far ends, settles
   * that in one round where trying route after route would take one each.
   */
  void shake(Endpoint endpoint) {
    if (!endpoint.shaky && endpoint.node.isSwitch()) {
      endpoint.shaky = true;
      map.reconsiderRoutes();
      endpoint.ports.stream().filter(MappedPort::joinsSwitches).forEach(this::addBothEnds);
    }
  }

  /**
   * Shakes the switch behind a port, and doubts the other cables that could stand in for this one.
   * Switches die together, and each would otherwise hide the next for a round.
   */
  void shakeWithSiblings(MappedPort port, Endpoint far) {
    switchSilent = true;
    if (!far.shaky) {
      shake(far);
      port.endpoint.ports.stream()
          .filter(each -> each.joinsSwitches() && !each.verified)
          .forEach(this::add);
    }
  }

  void noteSwitchSilent() {
    switchSilent = true;
  }

  /** Whether a switch has left a request unanswered in this sweep. */
  boolean switchSilent() {
    return switchSilent;
  }

  /** Once one switch is silent, others that are in doubt and have not answered are likely to be. */
  void shakeTheUnheard() {
    if (switchSilent) {
      endpoints.stream()
          .filter(each -> each.node.isSwitch() && !each.node.heard)
          .limit(MOST_SHAKEN_TOGETHER)
          .toList()
          .forEach(this::shake);
    }
  }

  /** Removes a cable that has failed, and doubts what was at its far end. */
  void loseCable(MappedPort port) {
    MappedPort far = port.peer;
    if (far == null) {
      return;
    }
    boolean trunk = port.joinsSwitches();
    map.cut(port);
    add(far);
    if (trunk && ++far.endpoint.lostCables > 1) {
      shake(far.endpoint);
    }
  }
}
