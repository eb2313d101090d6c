package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.PortId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;

/** What can be planted in the simulator's routing tables. None of it raises a trap. */
public final class SimulatedTables {
  private final Subnet subnet;

  SimulatedTables(Subnet subnet) {
    this.subnet = subnet;
  }

  /** Makes a switch send what is meant for a node out of this port, whatever lies behind it. */
  public void misroute(Guid switchGuid, Guid destination, int port) {
    subnet.change(() -> subnet.routing.misroute(subnet.device(switchGuid), destination, port));
  }

  /** Adds a port to a multicast group, or takes it out. All adapters are in the first group. */
  public void multicast(PortId switchPort, int mlid, boolean member) {
    subnet.change(
        () -> {
          Device device = subnet.device(switchPort.node());
          BitSet ports = (BitSet) subnet.tables.portsOf(device, mlid).clone();
          ports.set(switchPort.number(), member);
          subnet.tables.groups.computeIfAbsent(device, unused -> new HashMap<>()).put(mlid, ports);
        });
  }

  /** Sets every SL-to-VL table of a node. */
  public void lanes(Guid node, LaneMap lanes) {
    subnet.change(() -> subnet.tables.lanes.put(subnet.device(node), lanes));
  }

  /**
   * Sets a port's P_Key table, where 0 is a hole. A switch's port follows its adapter until set.
   */
  public void keys(PortId port, List<Integer> keys) {
    subnet.change(() -> subnet.tables.keys.put(subnet.jack(port), List.copyOf(keys)));
  }

  /** Makes a switch's port enforce partitions, which shows from the next discovery on. */
  public void enforce(PortId switchPort) {
    subnet.change(() -> subnet.jack(switchPort).enforcesPartitions = true);
  }

  /** While frozen, the unicast tables stay as they are, as before the manager has rerouted. */
  public void frozen(boolean frozen) {
    subnet.change(() -> subnet.routing.freeze(frozen));
  }

  /** Undoes all that was planted in the forwarding tables. */
  public void mend() {
    subnet.change(
        () -> {
          subnet.routing.mend();
          subnet.tables.groups.clear();
        });
  }
}
