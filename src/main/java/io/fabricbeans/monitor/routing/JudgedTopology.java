package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A topology, amended so that tables can be held against it although parts of it are in flux. */
final class JudgedTopology {
  private final Topology actual;
  private final Map<Guid, Node> nodes;

  JudgedTopology(Topology actual) {
    this.actual = actual;
    this.nodes = new LinkedHashMap<>(actual.nodes());
  }

  /** Leaves out an adapter's port, whose entries may have been read before it had any. */
  void hide(PortId id) {
    Port port = port(id);
    if (port != null) {
      Port far = port.peer() == null ? null : port(port.peer());
      replace(id, null);
      if (far != null) {
        replace(far.id(), new Port(far.id(), far.address(), far.link(), null));
      }
    }
  }

  /** Shows a flapping cable as up, so that routes both through it and around it count as right. */
  void mend(List<Port> ends) {
    if (ends.stream().allMatch(this::isFreeFor)) {
      ends.forEach(end -> replace(end.id(), end));
    }
  }

  Topology result() {
    return new Topology(
        nodes, actual.origin(), actual.unresponsive(), actual.keyless(), actual.duplicates());
  }

  private boolean isFreeFor(Port end) {
    Port now = port(end.id());
    return now != null
        && Rerouting.isSwitch(actual, end.id().node())
        && (now.peer() == null || now.peer().equals(end.peer()));
  }

  private @Nullable Port port(PortId id) {
    Node node = nodes.get(id.node());
    return node == null ? null : node.port(id.number());
  }

  private void replace(PortId id, @Nullable Port port) {
    nodes.computeIfPresent(
        id.node(),
        (guid, node) -> {
          List<Port> ports =
              node.ports().stream()
                  .flatMap(old -> Stream.ofNullable(old.id().equals(id) ? port : old))
                  .toList();
          return ports.isEmpty()
              ? null
              : new Node(guid, node.description(), node.hardware(), ports);
        });
  }
}
