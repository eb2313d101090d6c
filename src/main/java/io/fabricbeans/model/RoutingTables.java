package io.fabricbeans.model;

import java.time.Instant;
import java.util.Collections;
import java.util.Map;

/**
 * What decides who can talk to whom on a fabric. Whatever is not in a map was not read. The maps
 * are taken over: the caller must not change them.
 *
 * @param topology the cables and LIDs that held while the tables were read. Only with these do the
 *     tables make sense, however the fabric has changed since.
 * @param readAt when the last whole pass ended, by the steady clock
 * @param keys of adapters' ports, and of those ports of switches that face one and enforce
 *     partitions
 * @param lanes only those that it took to confirm a credit loop
 * @param serviceLevels likewise, as the manager hands them out
 */
public record RoutingTables(
    Topology topology,
    Origin origin,
    Instant readAt,
    Map<Guid, SwitchTables> switches,
    Map<PortId, PKeyTable> keys,
    Map<Turn, LaneMap> lanes,
    Map<LidPair, Integer> serviceLevels) {

  /** Who told of the tables. */
  public enum Origin {
    SWITCHES,
    /** The manager's copy, which the switches need not hold. */
    MANAGER,
    /** Another tool's dump. */
    FILE
  }

  public RoutingTables {
    switches = Collections.unmodifiableMap(switches);
    keys = Collections.unmodifiableMap(keys);
    lanes = Collections.unmodifiableMap(lanes);
    serviceLevels = Collections.unmodifiableMap(serviceLevels);
  }
}
