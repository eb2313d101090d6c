package io.fabricbeans.monitor.live;

import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.StoredFabric;
import io.fabricbeans.state.history.HistoryRecorder;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.traps.TrapLedger;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Holds a fabric's current snapshot. Changes are made one at a time, and reads never wait. */
public final class SnapshotHolder {
  private final String fabric;
  private final StateStore store;
  private final EventLog events;
  private final TrapLedger ledger;
  private final SteadyClock clock;
  private final Runnable published;
  private final HistoryRecorder history;
  private volatile Snapshot snapshot;
  private volatile OpenFindings findings;

  public SnapshotHolder(
      String fabric,
      StateStore store,
      EventLog events,
      TrapLedger ledger,
      SteadyClock clock,
      Runnable published,
      HistoryRecorder history) {
    this.history = history;
    this.fabric = fabric;
    this.store = store;
    this.events = events;
    this.ledger = ledger;
    this.clock = clock;
    this.published = published;
    StoredFabric stored =
        store
            .load(fabric)
            .map(state -> state.resumedAt(clock.wall(), clock.offset()))
            .orElseGet(() -> StoredFabric.empty(clock.instant()));
    ledger.restore(stored.traps());
    ledger.resume(stored.trapRuns());
    this.findings = stored.findings();
    this.snapshot =
        new Snapshot(
            Inventory.of(Topology.EMPTY, stored.baseline(), Map.of()),
            stored.counters(),
            stored.history(),
            stored.managers(),
            Sweeps.none(clock.instant()),
            stored.interventions(),
            stored.physical().restarted(),
            RoutingState.UNREAD,
            Congestion.NONE);
  }

  /** Takes all from a saved fabric. It tells nobody, since the monitor is still being made. */
  public synchronized void restore(SavedFabric saved) {
    snapshot = saved.snapshot();
    findings = saved.findings();

    events.resume(saved.events());
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public String fabric() {
    return fabric;
  }

  public OpenFindings findings() {
    return findings;
  }

  void remember(OpenFindings open) {
    findings = open;
    save();
  }

  public EventLog events() {
    return events;
  }

  public HistoryRecorder history() {
    return history;
  }

  public TrapLedger ledger() {
    return ledger;
  }

  public SteadyClock clock() {
    return clock;
  }

  public Instant now() {
    return clock.instant();
  }

  /** Replaces the snapshot, and returns the new one once every listener has it. */
  public Snapshot update(UnaryOperator<Snapshot> change) {
    return update(change, Function.identity());
  }

  /** The same, for a change that has more to tell than the new snapshot. */
  public synchronized <T> T update(Function<Snapshot, T> change, Function<T, Snapshot> snapshotOf) {
    T result = change.apply(snapshot);
    snapshot = snapshotOf.apply(result);
    save();
    published.run();
    return result;
  }

  /**
   * Records how often the physical layer is read. No listener is told: the monitor is being made.
   */
  public synchronized void expectDiagnostics(@Nullable Duration interval) {
    snapshot = snapshot.with(snapshot.physical().readEvery(interval));
  }

  /**
   * Records whether tables will come, unless some have. Listeners hear of it with the next sweep.
   */
  public synchronized void expectRouting(RoutingState expected) {
    if (snapshot.routing().tables() == null) {
      snapshot = snapshot.with(expected);
    }
  }

  /** Hands the store the present state. Traps change that without a new snapshot. */
  public synchronized void save() {
    Instant now = now();
    store.save(
        fabric,
        new StoredFabric(
            snapshot.inventory().baseline(),
            snapshot.counters(),
            snapshot.history(),
            snapshot.managers(),
            snapshot.interventions(),
            ledger.totals(),
            ledger.runs(now),
            findings,
            now,
            clock.offset(),
            snapshot.physical()));
  }

  /** Waits for the disk, and returns what to add to an operator's answer if that failed. */
  public String commit() {
    save();
    return commit(store);
  }

  /** The same for a change that is in no snapshot. */
  public static String commit(StateStore store) {
    return store.commit()
        ? ""
        : " It could not be stored, and lasts until the daemon stops: " + store.health().detail();
  }
}
