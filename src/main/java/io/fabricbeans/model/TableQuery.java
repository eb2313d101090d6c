package io.fabricbeans.model;

import java.util.HashSet;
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

  public static TableQuery ofSwitches(Set<Guid> switches) {
    return new TableQuery(switches, Set.of(), Set.of(), Set.of(), Set.of(), Set.of());
  }

  public static TableQuery ofEntries(Set<Entry> entries) {
    return new TableQuery(Set.of(), entries, Set.of(), Set.of(), Set.of(), Set.of());
  }

  public static TableQuery ofMulticast(Set<Guid> switches) {
    return new TableQuery(Set.of(), Set.of(), switches, Set.of(), Set.of(), Set.of());
  }

  public static TableQuery ofKeys(Set<PortId> ports) {
    return new TableQuery(Set.of(), Set.of(), Set.of(), ports, Set.of(), Set.of());
  }

  public static TableQuery ofLanes(Set<Turn> turns) {
    return new TableQuery(Set.of(), Set.of(), Set.of(), Set.of(), turns, Set.of());
  }

  public static TableQuery ofServiceLevels(Set<LidPair> paths) {
    return new TableQuery(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), paths);
  }

  /** The switches of whose forwarding tables anything is asked for. */
  public Set<Guid> forwarders() {
    Set<Guid> all = new HashSet<>(switches);
    all.addAll(multicast);
    entries.forEach(entry -> all.add(entry.node()));
    return all;
  }

  public boolean isEmpty() {
    return equals(NOTHING);
  }
}
