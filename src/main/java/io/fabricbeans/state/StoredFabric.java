package io.fabricbeans.state;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.health.Baseline;
import io.fabricbeans.health.LinkHistory;
import io.fabricbeans.health.Managers;
import io.fabricbeans.health.Orders;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapTotals;
import java.time.Instant;
import java.util.Map;

/**
 * The part of a fabric's snapshot that outlives the daemon. Every part is immutable, and one that
 * has not changed since the last save is the same object.
 *
 * @param managers of which {@code working}, {@code master} and {@code masterChangedAt} are kept
 * @param traps by port, where port 0 stands for the node
 */
public record StoredFabric(
    Baseline baseline,
    CounterTable counters,
    LinkHistory history,
    Managers managers,
    Orders orders,
    Map<PortId, TrapTotals> traps) {
  public static StoredFabric empty(Instant now) {
    return new StoredFabric(
        Baseline.EMPTY,
        CounterTable.EMPTY,
        LinkHistory.EMPTY,
        Managers.none(now),
        Orders.NONE,
        Map.of());
  }

  public static StoredFabric of(Snapshot snapshot, Map<PortId, TrapTotals> traps) {
    return new StoredFabric(
        snapshot.inventory().baseline(),
        snapshot.counters(),
        snapshot.history(),
        snapshot.managers(),
        snapshot.orders(),
        traps);
  }
}
