package io.fabricbeans.snapshot;

import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.snapshot.routing.Reroutes;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the reading of a fabric's routing tables stands.
 *
 * @param analysis null until a pass has ended. It stays the same object until something is reread.
 * @param notOffered why there will be no tables, or null if there are or will be
 * @param interval between passes, or null if there are none, as in a file
 * @param outdatedSince when the master or a cable between switches changed after the tables were
 *     read, or null if none has. The tables then tell of the past, until a pass replaces them.
 * @param reroutes how the routes have changed; null if that is not known
 */
public record RoutingState(
    @Nullable RouteAnalysis analysis,
    @Nullable String notOffered,
    @Nullable Duration interval,
    @Nullable Instant outdatedSince,
    @Nullable Reroutes reroutes) {

  public static final RoutingState UNREAD = new RoutingState(null, null, null, null, null);
  public static final RoutingState NOT_IN_FILE = notOffered("the file holds no forwarding tables");

  /** Tables that will not be read again. */
  public static RoutingState of(RoutingTables tables) {
    return new RoutingState(new RouteAnalysis(tables), null, null, null, null);
  }

  public static RoutingState notOffered(String reason) {
    return new RoutingState(null, reason, null, null, null);
  }

  /** Before the first of the passes that come so often. */
  public static RoutingState awaited(Duration interval) {
    return new RoutingState(null, null, interval, null, null);
  }

  public @Nullable RoutingTables tables() {
    return analysis == null ? null : analysis.tables();
  }

  /** The P_Key tables that have been read. */
  public Map<PortId, PKeyTable> keys() {
    RoutingTables read = tables();
    return read == null ? Map.of() : read.keys();
  }

  /** Whether there are tables, and the manager has had no cause to reroute since they were read. */
  public boolean isCurrent() {
    return analysis != null && outdatedSince == null;
  }

  public RoutingState with(RouteAnalysis read, Reroutes seen) {
    return new RoutingState(read, null, interval, null, seen);
  }

  public RoutingState outdatedAt(Instant time) {
    return new RoutingState(analysis, notOffered, interval, time, reroutes);
  }
}
