package io.fabricbeans.state;

import io.fabricbeans.model.FabricEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Events that are not on disk yet, bounded as their tables are. Any thread may call. */
final class EventBacklog {
  /** Events of one fabric for one table, oldest first. */
  record Batch(String fabric, EventRows table, List<FabricEvent> events) {}

  private record Key(String fabric, EventRows table) {}

  private final Map<Key, Deque<FabricEvent>> waiting = new HashMap<>();

  synchronized void add(String fabric, FabricEvent event) {
    EventRows table = EventRows.of(event);
    Deque<FabricEvent> queue =
        waiting.computeIfAbsent(new Key(fabric, table), unused -> new ArrayDeque<>());
    queue.addLast(event);
    if (queue.size() > table.kept()) {
      queue.removeFirst();
    }
  }

  /** What is waiting. It stays until {@link #written}. */
  synchronized List<Batch> batches() {
    List<Batch> batches = new ArrayList<>();
    waiting.forEach(
        (key, queue) -> batches.add(new Batch(key.fabric(), key.table(), List.copyOf(queue))));
    return batches;
  }

  synchronized void written(Batch batch) {
    long last = batch.events().get(batch.events().size() - 1).sequence();
    waiting.computeIfPresent(
        new Key(batch.fabric(), batch.table()),
        (key, queue) -> {
          queue.removeIf(event -> event.sequence() <= last);
          return queue.isEmpty() ? null : queue;
        });
  }
}
