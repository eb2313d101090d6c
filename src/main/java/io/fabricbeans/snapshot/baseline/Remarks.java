package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.health.audit.EarlierErrors;
import io.fabricbeans.health.partitions.ExpectedKeys;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a baseline holds besides its nodes and cables.
 *
 * @param locked whether new switches and cables between switches have to be accepted
 * @param unaccepted the switches that were first seen while it was locked
 * @param tolerated what the audit found, and an operator accepted
 * @param partitions of the ports of adapters whose P_Key tables have been read
 * @param lastPeers what each port was last seen cabled to, where the baseline has it otherwise
 */
public record Remarks(
    boolean locked,
    Set<Guid> unaccepted,
    Map<Guid, Location> locations,
    Set<Tolerated> tolerated,
    Set<EarlierErrors> earlierErrors,
    Map<PortId, ExpectedKeys> partitions,
    Map<PortId, PortId> lastPeers) {
  public static final Remarks NONE =
      new Remarks(false, Set.of(), Map.of(), Set.of(), Set.of(), Map.of(), Map.of());

  /** One thing in a finding of the audit, by the finding's kind and the thing's first port. */
  public record Tolerated(String kind, PortId subject) {}

  public Remarks {
    unaccepted = Set.copyOf(unaccepted);
    locations = Map.copyOf(locations);
    tolerated = Set.copyOf(tolerated);
    earlierErrors = Set.copyOf(earlierErrors);
    lastPeers = Map.copyOf(lastPeers);
    partitions = Map.copyOf(partitions);
  }

  /** Unlocking lets the switches in that were waiting. */
  public Remarks locked(boolean lock) {
    return new Remarks(
        lock,
        lock ? unaccepted : Set.of(),
        locations,
        tolerated,
        earlierErrors,
        partitions,
        lastPeers);
  }

  public Remarks withUnaccepted(Set<Guid> switches) {
    return new Remarks(
        locked, switches, locations, tolerated, earlierErrors, partitions, lastPeers);
  }

  /** With these nodes placed, and the others where they were. */
  public Remarks located(Map<Guid, Location> places) {
    Map<Guid, Location> all = new HashMap<>(locations);
    all.putAll(places);
    return new Remarks(locked, unaccepted, all, tolerated, earlierErrors, partitions, lastPeers);
  }

  public Remarks tolerating(Set<Tolerated> all) {
    return new Remarks(locked, unaccepted, locations, all, earlierErrors, partitions, lastPeers);
  }

  public Remarks withEarlierErrors(Set<EarlierErrors> all) {
    return new Remarks(locked, unaccepted, locations, tolerated, all, partitions, lastPeers);
  }

  public Remarks withPartitions(Map<PortId, ExpectedKeys> all) {
    return new Remarks(locked, unaccepted, locations, tolerated, earlierErrors, all, lastPeers);
  }

  Remarks withLastPeers(Map<PortId, PortId> all) {
    return new Remarks(locked, unaccepted, locations, tolerated, earlierErrors, partitions, all);
  }

  Remarks retain(Predicate<Guid> stays) {
    Map<Guid, Location> places = new HashMap<>(locations);
    places.keySet().removeIf(stays.negate());
    Map<PortId, PortId> peers = new HashMap<>(lastPeers);
    peers
        .entrySet()
        .removeIf(each -> !stays.test(each.getKey().node()) || !stays.test(each.getValue().node()));
    Map<PortId, ExpectedKeys> keys = new HashMap<>(partitions);
    keys.keySet().removeIf(port -> !stays.test(port.node()));
    return new Remarks(
        locked,
        unaccepted.stream().filter(stays).collect(Collectors.toSet()),
        places,
        tolerated.stream()
            .filter(each -> stays.test(each.subject().node()))
            .collect(Collectors.toSet()),
        earlierErrors.stream()
            .filter(each -> stays.test(each.port().node()))
            .collect(Collectors.toSet()),
        keys,
        peers);
  }
}
