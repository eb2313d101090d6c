package io.fabricbeans.state;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A store that lasts as long as the process, for the demo and for embedding. */
public final class MemoryStore implements StateStore {
  private final Map<String, String> bindings = new ConcurrentHashMap<>();
  private final Map<String, MessageOutbox> outboxes = new ConcurrentHashMap<>();
  private final Map<String, StoredFabric> fabrics = new ConcurrentHashMap<>();

  @Override
  public Map<String, String> bindings() {
    return Map.copyOf(bindings);
  }

  @Override
  public void bind(String attachmentKey, String fabric) {
    bindings.put(attachmentKey, fabric);
  }

  @Override
  public Optional<StoredFabric> load(String fabric) {
    return Optional.ofNullable(fabrics.get(fabric));
  }

  @Override
  public void forget(String fabric) {
    bindings.values().removeIf(fabric::equals);
    fabrics.remove(fabric);
  }

  @Override
  public void save(String fabric, StoredFabric state) {
    fabrics.put(fabric, state);
  }

  @Override
  public List<FabricEvent> events(String fabric) {
    return List.of();
  }

  @Override
  public List<FabricEvent> audited(String fabric, long after, Instant from, int most) {
    return List.of();
  }

  @Override
  public void append(String fabric, FabricEvent event) {
    // The monitor holds recent events itself, for as long as this store lasts.
  }

  @Override
  public MessageOutbox outbox(String receiver) {
    return outboxes.getOrDefault(receiver, MessageOutbox.EMPTY);
  }

  @Override
  public void saveOutbox(String receiver, MessageOutbox outbox) {
    outboxes.put(receiver, outbox);
  }

  @Override
  public boolean commit() {
    return true;
  }

  @Override
  public ComponentHealth health() {
    return new ComponentHealth("state", true, "kept in memory only");
  }

  @Override
  public void close() {}
}
