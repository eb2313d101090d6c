package io.fabricbeans.queries.past;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.routing.Reroutes;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cables between switches that a job's hosts talked over.
 *
 * @param exits one end of each cable, or both
 * @param method how they were found, as the end of a sentence about them
 */
record JobRoutes(Set<PortId> exits, String method) {
  /** Says whether all that was recorded of the job lies between two times. A null end is open. */
  interface Watched {
    boolean onlyBetween(Instant from, @Nullable Instant to);
  }

  /** By the forwarding tables. Where those cannot tell, it adds every shortest path. */
  static JobRoutes of(Snapshot snapshot, Set<Guid> adapters, Set<Guid> leaves, Watched watched) {
    RoutingTables tables = snapshot.routing().tables();
    Set<PortId> exits = new HashSet<>();
    String doubt = "there are no forwarding tables";
    if (tables != null) {
      TableWalk walk = new TableWalk(tables, adapters, leaves);
      exits.addAll(walk.exits());
      Reroutes reroutes = snapshot.routing().reroutes();
      doubt =
          reroutes == null
                  || !watched.onlyBetween(
                      walk.sameSince(reroutes), snapshot.routing().outdatedSince())
              ? "the routes may have changed since then"
              : walk.metUnreadSwitch() ? "the table of a switch on the way was not read" : null;
      if (doubt == null) {
        return new JobRoutes(
            exits,
            "on the routes between them"
                + (walk.metAdaptiveSwitch()
                    ? " (adaptive routing, if it is on, uses others too)"
                    : ""));
      }
    }
    exits.addAll(new ShortestPaths(snapshot.inventory()).between(leaves));
    return new JobRoutes(exits, "on any shortest path between them (" + doubt + ")");
  }
}
