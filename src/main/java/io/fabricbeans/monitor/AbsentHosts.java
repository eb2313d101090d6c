package io.fabricbeans.monitor;

import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.StoredFabric;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The hosts of the stored fabrics that cannot be read, of whose links there is thus no evidence.
 */
final class AbsentHosts {
  private final StateStore store;
  private final Supplier<List<String>> absent;
  private final Map<String, Names> names = new ConcurrentHashMap<>();

  AbsentHosts(StateStore store, Supplier<List<String>> absent) {
    this.store = store;
    this.absent = absent;
  }

  /** The absent fabrics on which this host has an adapter. */
  List<String> fabricsOf(String host) {
    List<String> fabrics = absent.get();
    names.keySet().retainAll(fabrics);
    return fabrics.stream()
        .filter(fabric -> !names.computeIfAbsent(fabric, this::load).adaptersOf(host).isEmpty())
        .toList();
  }

  private Names load(String fabric) {
    return new Names(
        store.load(fabric).map(StoredFabric::baseline).orElse(Baseline.EMPTY), Map.of());
  }
}
