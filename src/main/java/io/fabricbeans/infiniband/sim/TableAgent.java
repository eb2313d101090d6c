package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.LinearForwardingTable;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MulticastForwardingTable;
import io.fabricbeans.infiniband.mad.PKeyTableAttribute;
import io.fabricbeans.infiniband.mad.SaRecords;
import io.fabricbeans.infiniband.mad.SlToVlTable;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.model.LaneMap;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.PKeyTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers for the routing tables: as a node does, and as the subnet administrator does. */
final class TableAgent {
  /** How many P_Keys an adapter has room for, as ConnectX-7 does. */
  static final int PARTITION_CAP = 128;

  private static final int ENFORCEMENT_CAP = 32;
  private static final int MULTICAST_CAP = 1024;

  /** Service levels 0 to 7 have a lane each, and so have 8 to 15. */
  private static final LaneMap USUAL_LANES = new LaneMap(0x0123_4567_0123_4567L);

  // What has been planted, in place of the usual.
  final Map<Device, Map<Integer, BitSet>> groups = new HashMap<>();
  final Map<Device, LaneMap> lanes = new HashMap<>();
  final Map<DevicePort, List<Integer>> keys = new HashMap<>();

  private final Subnet subnet;

  /** The ports of the first multicast group, which every adapter has joined. */
  private final Map<Device, BitSet> broadcast = new HashMap<>();

  TableAgent(Subnet subnet) {
    this.subnet = subnet;
  }

  /** Says that cables may have changed. */
  void reroute() {
    broadcast.clear();
  }

  /** Fills in a node's reply, and says whether it has such a table. */
  boolean answer(DevicePort entry, Mad reply) {
    Device device = entry.device;
    int modifier = reply.get(Mad.MODIFIER);
    if (reply.carries(PKeyTableAttribute.ATTRIBUTE)) {
      DevicePort port =
          device.isSwitch() ? device.jack(modifier >>> PKeyTableAttribute.PORT_SHIFT) : entry;
      writeKeys(port == null ? List.of() : keysOf(port), modifier & 0xFFFF, reply.data());
    } else if (reply.carries(SlToVlTable.ATTRIBUTE)) {
      writeLanes(device, reply.data());
    } else if (!device.isSwitch()) {
      return false;
    } else if (reply.carries(SwitchInfoAttribute.ATTRIBUTE)) {
      writeInfo(device, reply.data());
    } else if (reply.carries(LinearForwardingTable.ATTRIBUTE)) {
      writeLinear(device, modifier, reply.data());
    } else if (reply.carries(MulticastForwardingTable.ATTRIBUTE)) {
      writeMulticast(
          device,
          modifier & (MulticastForwardingTable.MOST_BLOCKS - 1),
          modifier >>> MulticastForwardingTable.POSITION_SHIFT,
          reply.data());
    } else {
      return false;
    }
    return true;
  }

  /** The administrator's reply, or null if the request is for no record of these tables. */
  @Nullable Mad answerRecord(Mad request) {
    if (Stream.of(SaRecords.SWITCH, SaRecords.FORWARDING, SaRecords.MULTICAST, SaRecords.LANES)
        .noneMatch(request::carries)) {
      return null;
    }
    Block wanted = request.data();
    DevicePort owner = subnet.owner(wanted.get(SaRecords.LID));
    if (owner == null) {
      return request.response(Mad.STATUS_NO_RECORDS);
    }
    Mad reply = request.response(0);
    Block table = reply.data().at(SaRecords.FORWARDING_BLOCK);
    if (request.carries(SaRecords.SWITCH)) {
      writeInfo(owner.device, reply.data().at(SaRecords.INFO));
    } else if (request.carries(SaRecords.FORWARDING)) {
      writeLinear(owner.device, wanted.get(SaRecords.BLOCK), table);
    } else if (request.carries(SaRecords.MULTICAST)) {
      writeMulticast(
          owner.device,
          wanted.get(SaRecords.MULTICAST_BLOCK),
          wanted.get(SaRecords.POSITION),
          table);
    } else {
      writeLanes(owner.device, table);
    }
    return reply;
  }

  private void writeInfo(Device device, Block into) {
    into.set(SwitchInfoAttribute.LINEAR_TABLE_TOP, subnet.routing.top(device))
        .set(SwitchInfoAttribute.MULTICAST_CAP, MULTICAST_CAP)
        .set(SwitchInfoAttribute.ENFORCEMENT_CAP, ENFORCEMENT_CAP);
  }

  private void writeLinear(Device device, int block, Block into) {
    for (int index = 0; index < LinearTable.BLOCK_SIZE; index++) {
      Lid lid = new Lid(block * LinearTable.BLOCK_SIZE + index);
      into.set(LinearForwardingTable.portFor(lid), subnet.routing.port(device, lid.value()));
    }
  }

  private void writeMulticast(Device device, int block, int position, Block into) {
    int firstPort = position * MulticastForwardingTable.PORTS;
    for (int index = 0; index < MulticastForwardingTable.GROUPS; index++) {
      int mlid = MulticastTable.FIRST_MLID + block * MulticastForwardingTable.GROUPS + index;
      long[] mask =
          portsOf(device, mlid)
              .get(firstPort, firstPort + MulticastForwardingTable.PORTS)
              .toLongArray();
      into.set(MulticastForwardingTable.mask(index), mask.length == 0 ? 0 : mask[0]);
    }
  }

  private void writeLanes(Device device, Block into) {
    into.set(SlToVlTable.LANES, lanes.getOrDefault(device, USUAL_LANES).nibbles());
  }

  private static void writeKeys(List<Integer> table, int block, Block into) {
    for (int index = 0; index < PKeyTableAttribute.KEYS; index++) {
      int place = block * PKeyTableAttribute.KEYS + index;
      into.set(PKeyTableAttribute.key(index), place < table.size() ? table.get(place) : 0);
    }
  }

  /** A switch's port has the keys of the adapter that it faces. */
  private List<Integer> keysOf(DevicePort port) {
    DevicePort far = port.peer;
    if (keys.containsKey(port)) {
      return keys.get(port);
    }
    if (port.device.isSwitch() && far != null && !far.device.isSwitch()) {
      return keysOf(far);
    }
    int key = subnet.conditions.pKey;
    return List.of(port.device.limitedMember ? key & ~PKeyTable.FULL : key | PKeyTable.FULL);
  }

  BitSet portsOf(Device device, int mlid) {
    BitSet planted = groups.getOrDefault(device, Map.of()).get(mlid);
    if (planted != null || mlid != MulticastTable.FIRST_MLID) {
      return planted == null ? new BitSet() : planted;
    }
    if (broadcast.isEmpty()) {
      subnet.devices().stream()
          .filter(each -> each.isSwitch() && !broadcast.containsKey(each))
          .forEach(this::growTree);
    }
    return broadcast.getOrDefault(device, new BitSet());
  }

  /** Breadth first from a root, and then without the branches that lead to no adapter. */
  private void growTree(Device root) {
    List<DevicePort> entries = new ArrayList<>(List.of(root.jacks.get(0)));
    broadcast.put(root, new BitSet());
    for (int next = 0; next < entries.size(); next++) {
      Device at = entries.get(next).device;
      for (DevicePort exit : at.externalJacks()) {
        DevicePort far = exit.activated ? exit.linkedPeer() : null;
        if (far == null || far.device.silent || at.silent) {
          continue;
        }
        if (!far.device.isSwitch()) {
          requireNonNull(broadcast.get(at)).set(exit.number);
        } else if (broadcast.putIfAbsent(far.device, new BitSet()) == null) {
          entries.add(far);
        }
      }
    }
    for (int next = entries.size() - 1; next > 0; next--) {
      DevicePort entry = entries.get(next);
      BitSet ports = requireNonNull(broadcast.get(entry.device));
      if (!ports.isEmpty()) {
        DevicePort above = requireNonNull(entry.peer);
        ports.set(entry.number);
        requireNonNull(broadcast.get(above.device)).set(above.number);
      }
    }
  }
}
