package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.sources.omnipath.records.CostRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fabric manager's own costs between switches. They are the same both ways. */
final class CostMatrix implements SwitchCosts {
  private final List<Guid> switches;
  private final short[] lowerHalf;

  /** Takes the cost table, and whom each LID in it belongs to. */
  CostMatrix(List<Struct> table, Map<Integer, PortId> owners) {
    switches =
        owners.values().stream()
            .filter(owner -> owner.isNode())
            .map(PortId::node)
            .distinct()
            .sorted()
            .toList();
    lowerHalf = new short[place(switches.size(), 0)];
    Arrays.fill(lowerHalf, (short) CostRecord.UNREACHABLE);
    for (Struct row : table) {
      int from = indexOf(owners.get(row.get(CostRecord.FROM_LID)));
      for (Struct entry : CostRecord.entries(row)) {
        if (entry.get(CostRecord.TO_LID) == 0) {
          break;
        }
        int to = indexOf(owners.get(entry.get(CostRecord.TO_LID)));
        if (from >= 0 && to >= 0 && from != to) {
          lowerHalf[place(from, to)] =
              (short) Math.min(entry.get(CostRecord.COST), CostRecord.UNREACHABLE);
        }
      }
    }
  }

  @Override
  public Map<Guid, Integer> from(Guid source) {
    Map<Guid, Integer> costs = new HashMap<>();
    int from = Collections.binarySearch(switches, source);
    for (int to = 0; from >= 0 && to < switches.size(); to++) {
      int cost = from == to ? 0 : lowerHalf[place(from, to)];
      if (cost != CostRecord.UNREACHABLE) {
        costs.put(switches.get(to), cost);
      }
    }
    return costs;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CostMatrix matrix
        && switches.equals(matrix.switches)
        && Arrays.equals(lowerHalf, matrix.lowerHalf);
  }

  @Override
  public int hashCode() {
    return switches.hashCode() * 31 + Arrays.hashCode(lowerHalf);
  }

  private int indexOf(@Nullable PortId owner) {
    return owner == null ? -1 : Collections.binarySearch(switches, owner.node());
  }

  private static int place(int one, int other) {
    long higher = Math.max(one, other);
    return Math.toIntExact(higher * (higher - 1) / 2 + Math.min(one, other));
  }
}
