package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which entries of the forwarding tables have been seen to name another port, and when. */
public final class Reroutes {
  /** All the LIDs that one switch has rerouted, and when it last rerouted any. */
  private record OfSwitch(BitSet lids, Instant last) {}

  private final Instant knownSince;
  private final Map<Guid, OfSwitch> switches;

  private Reroutes(Instant knownSince, Map<Guid, OfSwitch> switches) {
    this.knownSince = knownSince;
    this.switches = switches;
  }

  public static Reroutes noneSince(Instant start) {
    return new Reroutes(start, Map.of());
  }

  /** Of earlier routes nothing is known. */
  public Instant knownSince() {
    return knownSince;
  }

  /** With what differs between two readings. */
  public Reroutes and(RoutingTables earlier, RoutingTables later, Instant now) {
    Map<Guid, OfSwitch> all = new HashMap<>(switches);
    later
        .switches()
        .forEach(
            (guid, read) -> {
              SwitchTables before = earlier.switches().get(guid);
              BitSet lids = before == null ? new BitSet() : read.linear().rerouted(before.linear());
              if (!lids.isEmpty()) {
                Optional.ofNullable(all.get(guid)).ifPresent(known -> lids.or(known.lids));
                all.put(guid, new OfSwitch(lids, now));
              }
            });
    return new Reroutes(knownSince, all);
  }

  /** The latest time at which a switch may have rerouted one of these LIDs, or null. */
  public @Nullable Instant last(Guid node, BitSet lids) {
    OfSwitch known = switches.get(node);
    return known != null && known.lids.intersects(lids) ? known.last : null;
  }
}
