package io.fabricbeans.traps;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.TrapRun;
import io.fabricbeans.model.TrapTotals;
import java.util.List;
import java.util.Map;

/**
 * All that a fabric's traps have added up to.
 *
 * @param byOrigin by port, where port 0 stands for the node
 * @param unattributed those that could be tied to no node
 * @param dropped those that came faster than they could be counted
 */
public record TrapCounts(
    Map<PortId, TrapTotals> byOrigin,
    Map<TrapKind, Long> byKind,
    long suppressed,
    long unattributed,
    long dropped,
    List<TrapRun> runs) {
  public static final TrapCounts NONE = new TrapCounts(Map.of(), Map.of(), 0, 0, 0, List.of());
}
