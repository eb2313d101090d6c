package io.fabricbeans.snapshot;

import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the reading of a fabric's routing tables stands.
 *
 * @param tables null until a pass has ended. It stays the same object until something is reread.
 * @param notOffered why there will be no tables, or null if there are or will be
 * @param interval between passes, or null if there are none, as in a file
 * @param outdatedSince when the master or a cable between switches changed after the tables were
 *     read, or null if none has. The tables then tell of the past, until a pass replaces them.
 */
public record RoutingState(
    @Nullable RoutingTables tables,
    @Nullable String notOffered,
    @Nullable Duration interval,
    @Nullable Instant outdatedSince) {

  public static final RoutingState UNREAD = new RoutingState(null, null, null, null);
  public static final RoutingState NOT_IN_FILE = notOffered("the file holds no forwarding tables");

  /** Tables that will not be read again. */
  public static RoutingState of(RoutingTables tables) {
    return new RoutingState(tables, null, null, null);
  }

  public static RoutingState notOffered(String reason) {
    return new RoutingState(null, reason, null, null);
  }

  /** The P_Key tables that have been read. */
  public Map<PortId, PKeyTable> keys() {
    RoutingTables read = tables();
    return read == null ? Map.of() : read.keys();
  }
}
