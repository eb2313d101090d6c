package io.fabricbeans.model;

import java.util.Set;

/**
 * Which parts of the {@link RoutingTables} to read.
 *
 * @param switches whose linear and multicast tables are read whole
 * @param entries of linear tables, each of which is read with its block
 * @param multicast switches whose multicast table is read
 * @param keys adapters' ports. The switch port that faces each is read too, if it enforces.
 */
public record TableQuery(
    Set<Guid> switches,
    Set<Entry> entries,
    Set<Guid> multicast,
    Set<PortId> keys,
    Set<Turn> lanes,
    Set<LidPair> serviceLevels) {

  public static final TableQuery NOTHING =
      new TableQuery(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), Set.of());

  /** Where one switch sends one LID. */
  public record Entry(Guid node, int lid) {}

  public boolean isEmpty() {
    return equals(NOTHING);
  }
}
