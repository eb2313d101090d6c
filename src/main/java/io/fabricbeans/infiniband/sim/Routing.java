package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The switches' unicast tables: shortest paths, with the LIDs spread over the ports that begin one.
 * A table is worked out when it is asked for and only the latest are kept, so a large subnet pays
 * for few. The subnet's lock guards it.
 */
final class Routing {
  private static final int MOST_BYTES_KEPT = 8 << 20;

  /** How far a switch is, and the ports by which the shortest ways to it begin. */
  private record Ways(int hops, BitSet firstPorts) {}

  private final Subnet subnet;
  private final Map<Device, byte[]> tables = new LinkedHashMap<>();

  /** For each switch, the ports by which it wrongly sends what is meant for some nodes. */
  private final Map<Device, Map<Guid, Integer>> misroutes = new HashMap<>();

  private boolean frozen;

  Routing(Subnet subnet) {
    this.subnet = subnet;
  }

  /** Says that cables or LIDs may have changed. */
  void reroute() {
    if (!frozen) {
      tables.clear();
    }
  }

  /** While frozen, the tables stay as they are, whatever becomes of the cables. */
  void freeze(boolean freeze) {
    frozen = freeze;
    if (freeze) {
      subnet.devices().stream().filter(Device::isSwitch).forEach(this::tableOf);
    }
  }

  void misroute(Device from, Guid destination, int port) {
    misroutes.computeIfAbsent(from, unused -> new HashMap<>()).put(destination, port);
  }

  void mend() {
    misroutes.clear();
  }

  /** The highest LID that a switch forwards. */
  int top(Device from) {
    return frozen ? tableOf(from).length - 1 : subnet.highestLid();
  }

  /** The port by which a switch sends a LID, or {@link FabricSource#NO_PORT}. */
  int port(Device from, int lid) {
    Map<Guid, Integer> wrong = misroutes.get(from);
    DevicePort target = wrong == null ? null : subnet.owner(lid);
    Integer misroute = wrong == null || target == null ? null : wrong.get(target.device.guid);
    if (misroute != null) {
      return misroute;
    }
    byte[] table = tableOf(from);
    return lid < table.length ? table[lid] & 0xFF : FabricSource.NO_PORT;
  }

  /** Whether the tables take a packet from one endpoint to another of its island. */
  boolean delivers(DevicePort from, DevicePort to) {
    if (misroutes.isEmpty() || from.equals(to)) {
      return true;
    }
    return from.device.isSwitch()
        ? arrives(from, to)
        : from.exits().stream().anyMatch(exit -> arrives(exit.linkedPeer(), to));
  }

  private boolean arrives(@Nullable DevicePort start, DevicePort to) {
    Set<Device> passed = new HashSet<>();
    DevicePort at = start;
    while (at != null && at.device.isSwitch() && passed.add(at.device)) {
      DevicePort exit = at.device.jack(port(at.device, to.lid));
      if (exit == null || exit.number == 0) {
        return to.equals(exit);
      }
      at = exit.linkedPeer();
    }
    return at != null && !at.device.isSwitch() && to.equals(at.endpoint());
  }

  private byte[] tableOf(Device from) {
    byte[] table = tables.get(from);
    if (table == null) {
      table = workOut(from);
      if (!frozen && tables.size() > MOST_BYTES_KEPT / table.length) {
        tables.remove(tables.keySet().iterator().next());
      }
      tables.put(from, table);
    }
    return table;
  }

  private byte[] workOut(Device from) {
    Map<Device, Ways> ways = waysFrom(from);
    Map<BitSet, int[]> choices = new HashMap<>();
    byte[] table = new byte[subnet.highestLid() + 1];
    for (int lid = 0; lid < table.length; lid++) {
      DevicePort target = subnet.owner(lid);
      DevicePort last = target == null || target.device.isSwitch() ? target : facing(target, ways);
      Ways found = last == null ? null : ways.get(last.device);
      if (last == null || found == null) {
        table[lid] = (byte) FabricSource.NO_PORT;
      } else if (last.device.equals(from)) {
        table[lid] = (byte) last.number;
      } else {
        int[] ports = choices.computeIfAbsent(found.firstPorts(), set -> set.stream().toArray());
        // Were every tier to take the same remainder, most cables of the upper ones would lie idle.
        table[lid] =
            (byte) ports[(found.hops() % 2 == 0 ? lid : lid / ports.length) % ports.length];
      }
    }
    return table;
  }

  /** The switch port that an adapter hangs on, in the plane to which these ways keep. */
  private static @Nullable DevicePort facing(DevicePort adapter, Map<Device, Ways> ways) {
    for (DevicePort exit : adapter.exits()) {
      DevicePort far = exit.linkedPeer();
      if (far != null && ways.containsKey(far.device)) {
        return far;
      }
    }
    return null;
  }

  private static Map<Device, Ways> waysFrom(Device start) {
    Map<Device, Ways> ways = new HashMap<>(Map.of(start, new Ways(0, new BitSet())));
    Queue<Map.Entry<Device, Ways>> waiting = new ArrayDeque<>(Map.copyOf(ways).entrySet());
    while (!waiting.isEmpty()) {
      Device at = waiting.element().getKey();
      Ways here = waiting.remove().getValue();
      for (DevicePort exit : at.externalJacks()) {
        DevicePort far = exit.linkedPeer();
        if (far == null
            || !exit.activated
            || !far.device.isSwitch()
            || far.device.silent
            || at.isFellowOf(far.device)) {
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
