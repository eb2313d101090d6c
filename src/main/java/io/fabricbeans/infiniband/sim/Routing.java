package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.LinearForwardingTable;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Lid;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/**
 * The switches' forwarding tables: shortest paths, with the LIDs spread over the ports that begin
 * one. A block is worked out when it is asked for, so a large subnet pays for no tables.
 */
final class Routing {
  /** How far a switch is, and the ports by which the shortest ways to it begin. */
  private record Ways(int hops, BitSet firstPorts) {}

  private Routing() {}

  /** Fills in a switch's reply about its routing, and says whether it is about that. */
  static boolean answer(Subnet subnet, Device device, Mad reply) {
    if (reply.carries(LinearForwardingTable.ATTRIBUTE)) {
      write(subnet, device, reply.get(Mad.MODIFIER), reply.data());
    } else if (reply.carries(SwitchInfoAttribute.ATTRIBUTE)) {
      reply.data().set(SwitchInfoAttribute.LINEAR_TABLE_TOP, Subnet.MAX_LID);

    } else {
      return false;
    }
    return true;
  }

  /** Fills in one block of a switch's table. */
  static void write(Subnet subnet, Device from, int block, Block into) {
    Map<Device, Ways> ways = waysFrom(from);
    for (int index = 0; index < LinearForwardingTable.BLOCK_SIZE; index++) {
      Lid lid = new Lid(block * LinearForwardingTable.BLOCK_SIZE + index);
      DevicePort target = subnet.owner(lid.value());
      into.set(
          LinearForwardingTable.portFor(lid),
          target == null
              ? FabricSource.NO_PORT
              : from.misroutes.getOrDefault(target.device.guid, port(from, ways, target, lid)));
    }
  }

  private static int port(Device from, Map<Device, Ways> ways, DevicePort target, Lid lid) {
    DevicePort last = target.device.isSwitch() ? target : target.linkedPeer();
    Ways found = last == null ? null : ways.get(last.device);
    if (last == null || found == null) {
      return FabricSource.NO_PORT;
    }
    if (last.device.equals(from)) {
      return last.number;
    }
    int[] ports = found.firstPorts().stream().toArray();
    // Were every tier to take the same remainder, most cables of the upper ones would lie idle.
    int choice = found.hops() % 2 == 0 ? lid.value() : lid.value() / ports.length;
    return ports[choice % ports.length];
  }

  private static Map<Device, Ways> waysFrom(Device start) {
    Map<Device, Ways> ways = new HashMap<>(Map.of(start, new Ways(0, new BitSet())));
    Queue<Map.Entry<Device, Ways>> waiting = new ArrayDeque<>(Map.copyOf(ways).entrySet());
    while (!waiting.isEmpty()) {
      Device at = waiting.element().getKey();
      Ways here = waiting.remove().getValue();
      for (DevicePort exit : at.externalJacks()) {
        DevicePort far = exit.linkedPeer();
        if (far == null || !exit.activated || !far.device.isSwitch() || far.device.silent) {
          continue;
        }
        Ways there = ways.get(far.device);
        if (there == null) {
          there = new Ways(here.hops() + 1, new BitSet());
          ways.put(far.device, there);
          waiting.add(Map.entry(far.device, there));
        }
        if (there.hops() > here.hops()) {
          there.firstPorts().or(here.firstPorts());
          if (at.equals(start)) {
            there.firstPorts().set(exit.number);
          }
        }
      }
    }
    return ways;
  }
}
