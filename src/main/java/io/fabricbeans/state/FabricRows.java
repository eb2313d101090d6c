package io.fabricbeans.state;

import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What the database holds of one fabric, so that only differences need be written. Its readings are
 * the counters, the link history and the trap totals. All else is facts.
 *
 * @param held as it was handed over, on its own clock, but without the counters
 * @param exists false until the fabric has a row
 */
record FabricRows(StoredFabric held, CounterRows counters, boolean exists) {
  static final FabricRows NONE =
      new FabricRows(StoredFabric.empty(Instant.EPOCH), CounterRows.NONE, false);

  private static final List<String> TABLES =
      Row.words(
          "manager node cable silence disabled_port layout port_counters port_history trap_totals"
              + " link_drop trap_run alert finding device device_trial port_cable baseline_lock"
              + " unaccepted_switch location tolerated earlier_errors expected_keys last_peer");

  /** Reads every fabric into {@code states}. */
  static Map<String, FabricRows> read(Sql sql, Map<String, StoredFabric> states)
      throws SQLException {
    Map<String, FabricRows> fabrics = new HashMap<>();
    sql.query(
        "SELECT * FROM fabric",
        row -> {
          String name = row.text("name");
          Map<PortId, PortCounters> ports = new HashMap<>();
          CounterRows counters = CounterRows.read(sql, name, ports);
          StoredFabric state =
              new StoredFabric(
                  BaselineRows.read(sql, name),
                  new CounterTable(ports),
                  LinkHistoryRows.read(sql, name),
                  ManagerRows.read(sql, row),
                  InterventionRows.read(sql, name),
                  TrapRows.read(sql, name),
                  TrapRunRows.read(sql, name),
                  OpenFindingRows.read(sql, name),
                  row.optional("saved_at", Instant::parse),
                  Duration.ZERO,
                  PhysicalRows.read(sql, name));
          states.put(name, state);
          fabrics.put(
              name, new FabricRows(held(state, state), counters.readAs(state.counters()), true));
        });
    return fabrics;
  }

  /** Deletes all of a fabric but its bindings and its events. */
  static void delete(Sql sql, String fabric) throws SQLException {
    sql.update("DELETE FROM fabric WHERE name = ?", fabric);
    for (String table : TABLES) {
      sql.clear(table, fabric);
    }
  }

  boolean holdsFactsOf(StoredFabric state) {
    return exists
        && held.baseline().equals(state.baseline())
        && held.interventions().equals(state.interventions())
        && ManagerRows.alike(held.managers(), state.managers())
        && held.trapRuns().equals(state.trapRuns())
        && held.findings().equals(state.findings())
        && held.physical().knowsTheSameAs(state.physical());
  }

  /** Whether these readings are written, or only {@linkplain CounterRows#behind traffic} is not. */
  boolean holdsReadingsOf(StoredFabric state) {
    return counters.isOf(state.counters())
        && held.history().equals(state.history())
        && held.traps().equals(state.traps());
  }

  boolean holdsTimeOf(StoredFabric state) {
    return Objects.equals(held.savedAt(), state.savedAt());
  }

  /**
   * Whether the wall clock has been set since the last write, in this run or between two. Then
   * every stored time has to move, in one transaction.
   */
  boolean clockSetBefore(StoredFabric state) {
    Instant before = held.savedAt();
    Instant now = state.savedAt();
    return exists
        && (!held.clockOffset().equals(state.clockOffset())
            || (before != null && now != null && now.isBefore(before)));
  }

  /**
   * Writes what differs, and returns what is there after the commit. History and error counters go
   * together or not at all: apart, a drop that both record would count twice after a crash.
   */
  FabricRows write(Sql sql, String fabric, StoredFabric state, boolean readingsDue)
      throws SQLException {
    boolean clockSet = clockSetBefore(state);
    boolean withReadings = readingsDue || clockSet;
    StoredFabric next = held(state, withReadings ? state : held);
    StoredFabric before = held.onWallClock();
    StoredFabric now = next.onWallClock();
    Managers managers = now.managers();
    sql.put("fabric", fabric, managers.master(), managers.masterChangedAt(), now.savedAt());
    ManagerRows.write(sql, fabric, managers);
    if (!before.baseline().equals(now.baseline())) {
      BaselineRows.write(sql, fabric, before.baseline(), now.baseline());
    }
    if (!before.interventions().equals(now.interventions())) {
      InterventionRows.write(sql, fabric, now.interventions());
    }
    if (!before.trapRuns().equals(now.trapRuns())) {
      TrapRunRows.write(sql, fabric, now.trapRuns());
    }
    if (!before.findings().equals(now.findings())) {
      OpenFindingRows.write(sql, fabric, now.findings());
    }
    PhysicalRows.write(sql, fabric, before.physical(), now.physical());
    if (!withReadings) {
      return new FabricRows(next, counters, true);
    }
    LinkHistoryRows.write(sql, fabric, before.history(), now.history());
    TrapRows.write(sql, fabric, before.traps(), now.traps());
    return new FabricRows(
        next, counters.begin(sql, fabric, state.counters(), state.clockOffset(), clockSet), true);
  }

  /** Writes the traffic of so many more ports. */
  FabricRows catchUp(Sql sql, String fabric, int ports) throws SQLException {
    return new FabricRows(held, counters.catchUp(sql, fabric, held.clockOffset(), ports), exists);
  }

  private static StoredFabric held(StoredFabric facts, StoredFabric readings) {
    return new StoredFabric(
        facts.baseline(),
        CounterTable.EMPTY,
        readings.history(),
        facts.managers(),
        facts.interventions(),
        readings.traps(),
        facts.trapRuns(),
        facts.findings(),
        facts.savedAt(),
        facts.clockOffset(),
        facts.physical());
  }
}
