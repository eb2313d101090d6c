package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.PortId;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Remembers when LIDs changed hands. An image files counters by LID alone, so one from before a
 * move would give a port another's counts.
 */
final class LidMoves {
  private final Map<Integer, PortId> lastOwners = new HashMap<>();
  private final Map<Integer, Instant> noticed = new HashMap<>();

  void see(Map<Integer, PortId> owners, Instant now) {
    owners.forEach(
        (lid, owner) -> {
          PortId last = lastOwners.put(lid, owner);
          if (last != null && !last.equals(owner)) {
            noticed.put(lid, now);
          }
        });
  }

  /** Whether an image of this time files under the LID what belongs to its present owner. */
  boolean settled(int lid, Instant takenAt) {
    return takenAt.isAfter(noticed.getOrDefault(lid, Instant.MIN));
  }
}
