package io.fabricbeans.monitor.traps;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the port or node that a trap is about. Port 0 stands for a whole node. */
final class TrapOrigins {
  private Inventory indexed = Inventory.EMPTY;
  private final Map<Integer, PortId> byLid = new HashMap<>();
  private final Map<Guid, PortId> byPortGuid = new HashMap<>();

  /** Null if the trap names nobody, or nobody that we know. */
  @Nullable PortId of(Notice notice, Inventory inventory) {
    if (!inventory.equals(indexed)) {
      index(inventory);
    }
    PortId owner =
        notice.portGuid() != null
            ? byPortGuid.get(notice.portGuid())
            : notice.lid() == null ? null : byLid.get(notice.lid().value());
    if (owner == null) {
      return null;
    }
    Integer number = notice.port();
    if (number == null) {
      return PortId.ofNode(owner.node());
    }
    if (!inventory.isSwitch(owner.node())) {
      return owner;
    }
    PortId named = new PortId(owner.node(), number);
    return inventory.topology().port(named) != null ? named : owner;
  }

  /** Port GUIDs outlast their node's absence, since trap 65 comes when it is already gone. */
  private void index(Inventory inventory) {
    indexed = inventory;
    byLid.clear();
    byPortGuid.values().removeIf(port -> !inventory.baseline().nodes().containsKey(port.node()));
    for (Node node : inventory.topology().nodes().values()) {
      for (Port port : node.isSwitch() ? node.ports().subList(0, 1) : node.ports()) {
        PortId id = node.isSwitch() ? PortId.ofNode(node.guid()) : port.id();
        byPortGuid.put(port.address().portGuid(), id);
        Lid lid = port.address().lid();
        for (int offset = 0; lid != null && offset < (1 << port.address().lmc()); offset++) {
          byLid.put(lid.value() + offset, id);
        }
      }
    }
  }
}
