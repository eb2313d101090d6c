package io.fabricbeans.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The answer to a {@link TableQuery}. What went unanswered is left out.
 *
 * @param switches each whole, with what was read of it now in place of what was known
 * @param multicastBehind switches, of this query or an earlier one, whose multicast table has to be
 *     read again, since groups have turned up beyond where its reading ended
 */
public record TableReadings(
    Map<Guid, SwitchTables> switches,
    Map<PortId, PKeyTable> keys,
    Map<Turn, LaneMap> lanes,
    Map<LidPair, Integer> serviceLevels,
    Set<Guid> multicastBehind) {

  /** In place of a service level: the manager knows no such path. */
  public static final int NO_PATH = -1;

  /** The same readings, for switches that are known not to route adaptively. */
  public TableReadings withoutAdaptiveRouting() {
    Map<Guid, SwitchTables> fixed = new HashMap<>(switches);
    fixed.replaceAll((guid, read) -> read.withoutAdaptiveRouting());
    return new TableReadings(fixed, keys, lanes, serviceLevels, multicastBehind);
  }
}
