package io.fabricbeans.queries.diff;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Outline;
import io.fabricbeans.snapshot.Outline.Device;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the new nodes that stand where nodes that are gone stood. */
final class Successors {
  private final Outline old;
  private final Outline now;
  private final Map<Guid, Guid> successors = new HashMap<>();
  private final Set<Guid> taken = new HashSet<>();

  Successors(Outline old, Outline now) {
    this.old = old;
    this.now = now;
    byName();
    // A switch is placed by its neighbours, and then places its adapters.
    byPlace();
    byPlace();
  }

  /** The node in the place of one that is gone, or null. */
  @Nullable Guid of(Guid gone) {
    return successors.get(gone);
  }

  boolean isSuccessor(Guid node) {
    return taken.contains(node);
  }

  /** The same port, of the successor if its node has one. */
  PortId today(PortId port) {
    return new PortId(successors.getOrDefault(port.node(), port.node()), port.number());
  }

  /** A name that several nodes share is shown with a GUID, and so matches none. */
  private void byName() {
    Map<String, Guid> named = new HashMap<>();
    now.devices().forEach((guid, device) -> named.put(device.shown(), guid));
    old.devices()
        .forEach(
            (guid, device) -> {
              Guid namesake = named.get(device.shown());
              if (namesake != null && mayReplace(guid, namesake)) {
                pair(guid, namesake);
              }
            });
  }

  private void byPlace() {
    Map<Guid, Map<Guid, Long>> votes = new TreeMap<>();
    old.ends()
        .forEach(
            (port, end) -> {
              Outline.End there = now.ends().get(today(end.peer()));
              if (there != null && mayReplace(port.node(), there.peer().node())) {
                votes
                    .computeIfAbsent(port.node(), unused -> new TreeMap<>())
                    .merge(there.peer().node(), 1L, Long::sum);
              }
            });
    votes.forEach(
        (gone, candidates) ->
            candidates.entrySet().stream()
                .filter(each -> !taken.contains(each.getKey()))
                .max(Map.Entry.comparingByValue())
                .ifPresent(best -> pair(gone, best.getKey())));
  }

  /** Another host in the same port replaces nothing: one host went, and one came. */
  private boolean mayReplace(Guid gone, Guid newcomer) {
    if (now.devices().containsKey(gone)
        || old.devices().containsKey(newcomer)
        || successors.containsKey(gone)
        || taken.contains(newcomer)) {
      return false;
    }
    Device before = old.device(gone);
    Device after = now.device(newcomer);
    return before.kind() == after.kind()
        && (before.host() == null
            || after.host() == null
            || before.host().equalsIgnoreCase(after.host()));
  }

  private void pair(Guid gone, Guid newcomer) {
    successors.put(gone, newcomer);
    taken.add(newcomer);
  }
}
