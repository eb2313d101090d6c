package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.MulticastForwardingTable;
import io.fabricbeans.infiniband.mad.SwitchInfoAttribute;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MulticastTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * How far multicast tables are read. A switch that tells no top may have room for 16,000 groups.
 * Managers hand out the lowest free LIDs, so such a switch is read twice as far as the highest
 * group that any switch has shown.
 */
final class MulticastReach {
  private static final int NO_GROUPS = MulticastTable.FIRST_MLID - 1;

  /** How many blocks were last read of each switch that has more. */
  private final Map<Guid, Integer> cutShort = new HashMap<>();

  private int blocks = 1;

  /** How many blocks to read of this switch. */
  int blocksOf(Guid guid, Block switchInfo) {
    int top = switchInfo.get(SwitchInfoAttribute.MULTICAST_TOP);
    int room = blocksFor(switchInfo.get(SwitchInfoAttribute.MULTICAST_CAP));
    cutShort.remove(guid);
    if (top >= NO_GROUPS) {
      return Math.min(room, blocksFor(top - NO_GROUPS));
    }
    if (blocks < room) {
      cutShort.put(guid, blocks);
    }
    return Math.min(room, blocks);
  }

  void saw(int mlid) {
    blocks = Math.max(blocks, blocksFor(2 * (mlid - NO_GROUPS)));
  }

  /** The switches that were read less far than they would be now. Each is named once. */
  Set<Guid> takeBehind() {
    Set<Guid> behind = new HashSet<>(cutShort.keySet());
    behind.removeIf(guid -> cutShort.getOrDefault(guid, blocks) >= blocks);
    cutShort.keySet().removeAll(behind);
    return behind;
  }

  private static int blocksFor(int groups) {
    return Math.min(
        MulticastForwardingTable.MOST_BLOCKS,
        (groups + MulticastForwardingTable.GROUPS - 1) / MulticastForwardingTable.GROUPS);
  }
}
