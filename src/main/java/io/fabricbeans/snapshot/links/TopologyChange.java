package io.fabricbeans.snapshot.links;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two topologies.
 *
 * @param nodes the new and changed nodes, as they are now
 */
public record TopologyChange(
    Topology before,
    Topology after,
    List<Node> nodes,
    List<Guid> vanished,
    List<PortChange> ports) {

  /** A port whose link or peer differs. It is null where it could not be reached. */
  public record PortChange(PortId id, @Nullable Port before, @Nullable Port after, boolean silent) {
    public @Nullable PortId oldPeer() {
      return before == null ? null : before.peer();
    }

    public @Nullable PortId newPeer() {
      return after == null ? null : after.peer();
    }

    /** Whether the link is another than before: a new peer, a new rate, or no longer Active. */
    boolean retrained() {
      if (before == null || after == null || !Objects.equals(before.peer(), after.peer())) {
        return oldPeer() != null || newPeer() != null;
      }
      return !Objects.equals(before.link().trainedRate(), after.link().trainedRate())
          || (before.link().active() && !after.link().active());
    }

    /** Whether a link that was there has gone down, even if it is back by now. */
    public boolean wentDown() {
      return oldPeer() != null && retrained() && !silent;
    }

    /** Whether the link is still there, at another rate than before. */
    boolean changedRate() {
      return before != null
          && after != null
          && after.peer() != null
          && !Objects.equals(before.link().trainedRate(), after.link().trainedRate());
    }

    /** Whether the port had link, and now is disabled. */
    boolean wasSwitchedOff() {
      return before != null && before.link().up() && isDisabled(after);
    }

    /** Whether the port was disabled, and is so no longer. */
    public boolean wasSwitchedOn() {
      return isDisabled(before) && after != null && !isDisabled(after);
    }

    private static boolean isDisabled(@Nullable Port port) {
      return port != null && port.link().physicalState().equals(PhysicalState.DISABLED);
    }

    public boolean wasActive() {
      return before != null && before.peer() != null && before.link().active();
    }

    public boolean becameActive() {
      return after != null
          && after.peer() != null
          && after.link().active()
          && (before == null || !before.link().active() || retrained());
    }
  }

  public static TopologyChange between(Topology before, Topology after) {
    List<Node> nodes = new ArrayList<>();
    List<PortChange> ports = new ArrayList<>();
    TopologyChange change =
        new TopologyChange(
            before,
            after,
            nodes,
            before.nodes().keySet().stream().filter(guid -> after.node(guid) == null).toList(),
            ports);
    for (Node node : after.nodes().values()) {
      if (!node.equals(before.node(node.guid()))) {
        nodes.add(node);
        change.compare(node.guid());
      }
    }
    change.vanished.forEach(change::compare);
    return change;
  }

  public boolean isEmpty() {
    return nodes.isEmpty()
        && vanished.isEmpty()
        && before.unresponsive().equals(after.unresponsive())
        && before.keyless().equals(after.keyless())
        && before.duplicates().equals(after.duplicates())
        && Objects.equals(before.origin(), after.origin());
  }

  public List<Guid> appeared() {
    return nodes.stream().map(Node::guid).filter(guid -> before.node(guid) == null).toList();
  }

  /** Whether a link was seen to go down. Of one with both ends out of reach, nothing is known. */
  public boolean showsDrop(PortChange port) {
    return port.wentDown()
        && !followsPeer(port)
        && (port.after() != null || after.port(requireNonNull(port.oldPeer())) != null);
  }

  /** Whether this end only shows what the other did a sweep ago: a fall to Init, or a new rate. */
  private boolean followsPeer(PortChange port) {
    Port far = port.newPeer() == null ? null : before.port(port.newPeer());
    if (far == null || !Objects.equals(port.oldPeer(), port.newPeer())) {
      return false;
    }
    return port.changedRate()
        ? Objects.equals(
            far.link().trainedRate(), requireNonNull(port.after()).link().trainedRate())
        : !far.link().active();
  }

  boolean lostSwitch(Guid guid) {
    Node node = before.node(guid);
    return node != null && node.isSwitch() && after.node(guid) == null;
  }

  private void compare(Guid guid) {
    Stream.of(before.node(guid), after.node(guid))
        .filter(Objects::nonNull)
        .flatMap(node -> node.ports().stream())
        .map(Port::id)
        .distinct()
        .forEach(this::compare);
  }

  private void compare(PortId id) {
    Port old = before.port(id);
    Port now = after.port(id);
    if (old == null
        || now == null
        || !old.link().equals(now.link())
        || !Objects.equals(old.peer(), now.peer())) {
      // A node that stops answering behind a live link has not taken that link down.
      boolean silent =
          after.unresponsive().contains(id)
              || (old != null && old.peer() != null && after.unresponsive().contains(old.peer()));
      ports.add(new PortChange(id, old, now, silent));
    }
  }
}
