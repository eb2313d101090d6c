package io.fabricbeans.queries.routes;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.routing.ForwardingTables;
import io.fabricbeans.snapshot.routing.Route;
import io.fabricbeans.snapshot.routing.RouteWalk;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Traces the routes of one fabric. Any reader may ask, so the switches that are asked are rationed,
 * over all callers together.
 */
public final class RouteTracer {
  /** 25 switches a second, after a burst of 500. */
  private static final Duration COST = Duration.ofMillis(40);

  private static final Duration CREDIT = COST.multipliedBy(500);

  /** Waiting for a silent switch keeps the port from sweeps. */
  private static final Duration COST_OF_SILENCE = Duration.ofSeconds(10);

  /** Calls wait for a sweep to end, each on a thread that others need. */
  private static final int AT_ONCE = 8;

  private final Supplier<@Nullable FabricSource> sources;
  private final InstantSource clock;
  private final Semaphore calls = new Semaphore(AT_ONCE);

  /** When the past readings will have been paid for. */
  private Instant paidAt = Instant.MIN;

  /** {@code sources} gives the source in use, or null while there is none. */
  public RouteTracer(Supplier<@Nullable FabricSource> sources, InstantSource clock) {
    this.sources = sources;
    this.clock = clock;
  }

  /**
   * One route for each pair of ports that the targets mean. The switches are asked, unless the
   * snapshot is a file's.
   *
   * @throws IllegalArgumentException if a target is not one host, node or port
   * @throws IllegalStateException if the tables cannot be read, or not just now
   */
  public List<Route> trace(Snapshot snapshot, String from, String to) {
    FileOrigin file = snapshot.sweeps().file();
    return file == null ? ask(snapshot, from, to) : stored(snapshot, file, from, to);
  }

  private static List<Route> stored(Snapshot snapshot, FileOrigin file, String from, String to) {
    RoutingState routing = snapshot.routing();
    RoutingTables tables = routing.tables();
    if (tables == null || !routing.isCurrent()) {
      throw new IllegalStateException(
          file.label()
              + (tables == null
                  ? " holds no forwarding tables"
                  : " was saved while its forwarding tables were out of date"));
    }
    Inventory inventory = snapshot.inventory();
    return RouteEnds.between(snapshot, from, to).stream()
        .map(
            ends ->
                RouteWalk.of(
                    inventory, ForwardingTables.stored(tables, ends.to()), ends.from(), ends.to()))
        .toList();
  }

  private List<Route> ask(Snapshot snapshot, String from, String to) {
    Inventory inventory = snapshot.inventory();
    FabricSource source = sources.get();
    if (source == null || inventory.topology().nodes().isEmpty()) {
      throw new IllegalStateException("the fabric cannot be read now; the monitor check says why");
    }
    List<RouteEnds> pairs = RouteEnds.between(snapshot, from, to);
    admit();
    try {
      Set<Guid> silent = new HashSet<>();
      ForwardingTables tables =
          (guid, lid) -> silent.contains(guid) ? null : read(source, guid, lid, silent);
      return pairs.stream()
          .map(ends -> RouteWalk.of(inventory, tables, ends.from(), ends.to()))
          .toList();
    } finally {
      calls.release();
    }
  }

  private @Nullable Integer read(FabricSource source, Guid guid, Lid lid, Set<Guid> silent) {
    try {
      Integer entry = source.forwarding(guid, lid);
      charge(entry == null ? COST_OF_SILENCE : COST);
      if (entry == null) {
        silent.add(guid);
      }
      return entry;
    } catch (RefusedException | FabricException e) {
      charge(COST);
      // No JMX client could load the cause.
      throw new IllegalStateException(e.getMessage());
    }
  }

  /** A call that has begun is finished, and the next ones wait for what it overdrew. */
  private synchronized void admit() {
    Instant limit = clock.instant().plus(CREDIT);
    if (paidAt.isAfter(limit) || !calls.tryAcquire()) {
      long wait = paidAt.isAfter(limit) ? Duration.between(limit, paidAt).toSeconds() : 0;
      throw new IllegalStateException(
          "too many routes have been asked for: try again in " + (wait + 1) + " s");
    }
  }

  private synchronized void charge(Duration cost) {
    Instant now = clock.instant();
    paidAt = (paidAt.isBefore(now) ? now : paidAt).plus(cost);
  }
}
