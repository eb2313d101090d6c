package io.fabricbeans.nagios.passive;

import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import io.fabricbeans.nagios.Service;
import static java.util.Objects.requireNonNull;

/** Results that wait to be sent, the latest for each service. Any thread may call. */
final class Outbox {
  /** Most urgent first. Thousands of hosts must not hold up the alert that explains them. */
  enum Urgency {
    CHECK,
    HOST_CHANGE,
    ROUTINE
  }

  private final int capacity;
  private final Map<Urgency, Map<Service, Result>> queues = new EnumMap<>(Urgency.class);

  Outbox(int capacity) {
    this.capacity = capacity;
    for (Urgency urgency : Urgency.values()) {
      queues.put(urgency, new LinkedHashMap<>());
    }
  }

  /** False if there is no room. A result that replaces another is never sent later than that one. */
  synchronized boolean offer(Result result, Urgency urgency) {
    Urgency waiting = urgencyOf(result.service());
    if (waiting == null && urgency != Urgency.CHECK && size() >= capacity) {
      return false;
    }
    Urgency chosen = waiting != null && waiting.compareTo(urgency) < 0 ? waiting : urgency;
    if (waiting != null && waiting != chosen) {
      queue(waiting).remove(result.service());
    }
    queue(chosen).put(result.service(), result);
    notifyAll();
    return true;
  }

  /** Offers an earlier result once more, unless a later one waits. */
  synchronized void retry(Result result) {
    if (urgencyOf(result.service()) == null) {
      offer(result, result.service().node() == null ? Urgency.CHECK : Urgency.ROUTINE);
    }
  }

  /** The next to send, or null if none came in time. It stays until it is {@link #done}. */
  @SuppressWarnings("WaitNotInLoop") // the caller loops, and an early null costs nothing
  synchronized @Nullable Result peek(Duration patience) throws InterruptedException {
    if (size() == 0) {
      wait(patience.toMillis());
    }
    return queues.values().stream()
        .filter(queue -> !queue.isEmpty())
        .findFirst()
        .map(queue -> queue.values().iterator().next())
        .orElse(null);
  }

  /** Takes this result out. One that replaced it meanwhile goes to the back of its queue. */
  synchronized void done(Result result) {
    Urgency urgency = urgencyOf(result.service());
    if (urgency != null) {
      Result latest = requireNonNull(queue(urgency).remove(result.service()));
      if (!latest.equals(result)) {
        queue(urgency).put(result.service(), latest);
      }
    }
  }

  synchronized int size() {
    return queues.values().stream().mapToInt(Map::size).sum();
  }

  private Map<Service, Result> queue(Urgency urgency) {
    return requireNonNull(queues.get(urgency));
  }

  private @Nullable Urgency urgencyOf(Service service) {
    for (Urgency urgency : queues.keySet()) {
      if (queue(urgency).containsKey(service)) {
        return urgency;
      }
    }
    return null;
  }
}
