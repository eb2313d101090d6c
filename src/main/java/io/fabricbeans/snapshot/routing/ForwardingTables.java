package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import org.jspecify.annotations.Nullable;

/** Where a walk reads the switches' tables. */
public interface ForwardingTables {
  /** As {@link FabricSource#forwarding}. */
  @Nullable Integer read(Guid switchGuid, Lid destination);

  /** The tables of a pass. They know nothing of a port that has got its LID since. */
  static ForwardingTables stored(RoutingTables tables, PortId destination) {
    Node node = tables.topology().node(destination.node());
    Port port =
        node != null && destination.isNode()
            ? node.ports().get(0)
            : tables.topology().port(destination);
    return (guid, lid) -> {
      SwitchTables read = tables.switches().get(guid);
      return read == null || port == null || !port.address().owns(lid.value())
          ? null
          : read.linear().port(lid.value());
    };
  }
}
