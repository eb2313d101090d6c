package io.fabricbeans.monitor;

import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Sweeps;
import io.fabricbeans.model.Topology;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.StoredFabric;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Holds a fabric's current snapshot. Changes are made one at a time, and reads never wait. */
final class Board {
  private final String fabric;
  private final StateStore store;
  private final EventLog events;
  private final InstantSource clock;
  private final Runnable published;
  private volatile Snapshot snapshot;

  Board(String fabric, StateStore store, EventLog events, InstantSource clock, Runnable published) {
    this.fabric = fabric;
    this.store = store;
    this.events = events;
    this.clock = clock;
    this.published = published;
    StoredFabric stored = store.load(fabric).orElseGet(() -> StoredFabric.empty(clock.instant()));
    this.snapshot =
        new Snapshot(
            Inventory.of(Topology.EMPTY, stored.baseline(), Map.of()),
            stored.counters(),
            stored.history(),
            stored.managers(),
            Sweeps.none(clock.instant()),
            stored.orders());
  }

  Snapshot snapshot() {
    return snapshot;
  }

  EventLog events() {
    return events;
  }

  Instant now() {
    return clock.instant();
  }

  /** Replaces the snapshot, and returns the new one once every listener has it. */
  Snapshot update(UnaryOperator<Snapshot> change) {
    return update(change, Function.identity());
  }

  /** The same, for a change that has more to tell than the new snapshot. */
  synchronized <T> T update(Function<Snapshot, T> change, Function<T, Snapshot> snapshotOf) {
    T result = change.apply(snapshot);
    snapshot = snapshotOf.apply(result);
    store.save(fabric, StoredFabric.of(snapshot));
    published.run();
    return result;
  }

  /** Waits for the disk, and returns what to add to an operator's answer if that failed. */
  String commit() {
    return store.flush()
        ? ""
        : " It could not be stored, and lasts until the daemon stops: " + store.health().detail();
  }
}
