package io.fabricbeans.monitor;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.KeyBackOff;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.StoredFabric;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out which fabric each attachment leads to, and remembers that. */
final class FabricNamer {
  /** Where an attachment leads, with the discovery that was needed to tell, if one was. */
  record Binding(String fabric, Connection.@Nullable Opened opened) {}

  private final Map<String, String> configured;
  private final StateStore store;
  private final KeyBackOff backOff;
  private final Map<String, String> bound;

  FabricNamer(Map<String, String> configured, StateStore store, KeyBackOff backOff) {
    this.backOff = backOff;
    this.configured = configured;
    this.store = store;
    this.bound = new ConcurrentHashMap<>(store.bindings());
  }

  /** The fabric that configuration or the past gives this way in, or null. */
  @Nullable String known(String key, String label) {
    String name = configured.getOrDefault(label, configured.get(key));
    return name != null ? name : bound.get(key);
  }

  /** Every fabric that some way in has led to. */
  Set<String> remembered() {
    return new TreeSet<>(bound.values());
  }

  void forget(String fabric) {
    store.forget(fabric);
    bound.values().removeIf(fabric::equals);
  }

  /** Ports on one subnet share a fabric, even if only one of them was given a name. */
  Binding bind(Attachment attachment, Collection<FabricMonitor> running) throws FabricException {
    String name = known(attachment.key(), attachment.label());
    if (name == null) {
      name = holding(attachment, running);
    }
    Connection.Opened opened = null;
    if (name == null && attachment.sole()) {
      name = recognise(attachment, Topology.EMPTY, running);
    } else if (name == null) {
      opened = backOff.open(attachment);
      name = recognise(attachment, opened.survey().topology(), running);
    }
    if (!name.equals(bound.put(attachment.key(), name))) {
      store.bind(attachment.key(), name);
    }
    return new Binding(name, opened);
  }

  private static @Nullable String holding(
      Attachment attachment, Collection<FabricMonitor> running) {
    Guid portGuid = Guid.parse(attachment.key()).orElse(null);
    return running.stream()
        .filter(fabric -> fabric.identity().technology() == attachment.technology())
        .filter(
            fabric ->
                fabric
                    .snapshot()
                    .topology()
                    .ports()
                    .anyMatch(port -> port.address().portGuid().equals(portGuid)))
        .map(FabricMonitor::name)
        .findFirst()
        .orElse(null);
  }

  /** A switch is on one subnet only, unlike an adapter, so one in common settles it. */
  private String recognise(
      Attachment attachment, Topology topology, Collection<FabricMonitor> running) {
    Map<String, Baseline> baselines = new TreeMap<>();
    running.forEach(
        fabric ->
            baselines.put(
                fabric.name(),
                fabric.identity().technology() == attachment.technology()
                    ? fabric.snapshot().inventory().baseline()
                    : Baseline.EMPTY));
    Set<String> taken = new TreeSet<>(bound.values());
    taken.forEach(
        name ->
            baselines.computeIfAbsent(
                name,
                unused -> store.load(name).map(StoredFabric::baseline).orElse(Baseline.EMPTY)));
    for (Map.Entry<String, Baseline> each : baselines.entrySet()) {
      if (topology.nodes().values().stream()
          .anyMatch(node -> node.isSwitch() && each.getValue().nodes().containsKey(node.guid()))) {
        return each.getKey();
      }
    }
    taken.addAll(configured.values());
    return IntStream.iterate(0, number -> number + 1)
        .mapToObj(number -> "fabric" + number)
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }
}
