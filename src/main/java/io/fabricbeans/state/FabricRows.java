package io.fabricbeans.state;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.health.Baseline;
import io.fabricbeans.health.LinkHistory;
import io.fabricbeans.health.Managers;
import io.fabricbeans.health.Orders;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapTotals;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the database holds of one fabric, so that only differences need be written.
 *
 * @param managers null until the fabric has a row
 * @param countersFrom weak, so as not to keep a whole table alive just to recognise it
 */
record FabricRows(
    Baseline baseline,
    Orders orders,
    @Nullable Managers managers,
    LinkHistory history,
    Map<PortId, TrapTotals> traps,
    CounterRows counters,
    WeakReference<CounterTable> countersFrom) {
  static final FabricRows NONE =
      new FabricRows(
          Baseline.EMPTY,
          Orders.NONE,
          null,
          LinkHistory.EMPTY,
          Map.of(),
          CounterRows.NONE,
          new WeakReference<>(CounterTable.EMPTY));

  /** Reads every fabric into {@code states}. */
  static Map<String, FabricRows> read(Sql sql, Map<String, StoredFabric> states)
      throws SQLException {
    Map<String, FabricRows> fabrics = new HashMap<>();
    for (Map.Entry<String, Managers> each : ManagerRows.read(sql, Instant.now()).entrySet()) {
      String name = each.getKey();
      Map<PortId, PortCounters> ports = new HashMap<>();
      CounterRows counters = CounterRows.read(sql, name, ports);
      StoredFabric state =
          new StoredFabric(
              BaselineRows.read(sql, name),
              new CounterTable(ports),
              HistoryRows.read(sql, name),
              each.getValue(),
              OrderRows.read(sql, name),
              TrapRows.read(sql, name));
      states.put(name, state);
      fabrics.put(name, of(state, counters));
    }
    return fabrics;
  }

  /** Whether the baseline, the orders and the managers are written. */
  boolean holdsFactsOf(StoredFabric state) {
    return baseline.equals(state.baseline())
        && orders.equals(state.orders())
        && holds(state.managers());
  }

  /** Whether the counters, the link history and the trap totals are written. */
  boolean holdsReadingsOf(StoredFabric state) {
    return countersFrom.refersTo(state.counters())
        && history.equals(state.history())
        && traps.equals(state.traps());
  }

  /**
   * Writes what differs, and returns what is there after the commit. History and counters go
   * together or not at all: apart, a drop that both record would count twice after a crash.
   */
  FabricRows write(Sql sql, String fabric, StoredFabric state, boolean withReadings)
      throws SQLException {
    if (!baseline.equals(state.baseline())) {
      BaselineRows.write(sql, fabric, baseline, state.baseline());
    }
    if (!orders.equals(state.orders())) {
      OrderRows.write(sql, fabric, state.orders());
    }
    if (!holds(state.managers())) {
      ManagerRows.write(sql, fabric, state.managers());
    }
    if (!withReadings) {
      return new FabricRows(
          state.baseline(),
          state.orders(),
          state.managers(),
          history,
          traps,
          counters,
          countersFrom);
    }
    HistoryRows.write(sql, fabric, history, state.history());
    TrapRows.write(sql, fabric, traps, state.traps());
    return of(
        state,
        countersFrom.refersTo(state.counters())
            ? counters
            : counters.write(sql, fabric, state.counters()));
  }

  private boolean holds(Managers others) {
    return managers != null && ManagerRows.alike(managers, others);
  }

  private static FabricRows of(StoredFabric state, CounterRows counters) {
    return new FabricRows(
        state.baseline(),
        state.orders(),
        state.managers(),
        state.history(),
        state.traps(),
        counters,
        new WeakReference<>(state.counters()));
  }
}
