package io.fabricbeans.outputs.nagios.passive;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.outputs.nagios.Service;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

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
  private final Receiver.Pace pace;
  private final Set<Service> underWay = new HashSet<>();
  private final Map<Service, Long> spacedUntil = new HashMap<>();

  Outbox(int capacity, Receiver.Pace pace) {
    this.pace = pace;
    this.capacity = capacity;
    for (Urgency urgency : Urgency.values()) {
      queues.put(urgency, new LinkedHashMap<>());
    }
  }

  /**
   * False if there is no room. A result that replaces another is never sent later than that one.
   */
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

  /** The next to send, or null if none was ready in time. It stays until it is {@link #done}. */
  synchronized @Nullable Result take(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      long now = System.nanoTime();
      spacedUntil.values().removeIf(until -> now - until >= 0);
      Result next = ready();
      if (next != null) {
        underWay.add(next.service());
        return next;
      }
      if (now - deadline >= 0) {
        return null;
      }
      long nap =
          spacedUntil.values().stream()
              .mapToLong(until -> until - now)
              .reduce(deadline - now, Math::min);
      TimeUnit.NANOSECONDS.timedWait(this, nap);
    }
  }

  /** Takes this result out. One that replaced it meanwhile goes to the back of its queue. */
  synchronized void done(Result result) {
    Map<Service, Result> queue = queue(requireNonNull(urgencyOf(result.service())));
    Result latest = requireNonNull(queue.remove(result.service()));
    if (!latest.equals(result)) {
      queue.put(result.service(), latest);
    }
    spacedUntil.put(result.service(), System.nanoTime() + pace.spacing().toNanos());
    giveBack(result);
  }

  /** Leaves a result that did not arrive where it was. */
  synchronized void giveBack(Result result) {
    underWay.remove(result.service());
    notifyAll();
  }

  synchronized int size() {
    return queues.values().stream().mapToInt(Map::size).sum();
  }

  private @Nullable Result ready() {
    for (Urgency urgency : queues.keySet()) {
      // Routine leaves room for news.
      int most = urgency == Urgency.ROUTINE ? pace.atOnce() - pace.atOnce() / 4 : pace.atOnce();
      if (underWay.size() >= most) {
        return null;
      }
      for (Result result : queue(urgency).values()) {
        if (!underWay.contains(result.service()) && !spacedUntil.containsKey(result.service())) {
          return result;
        }
      }
    }
    return null;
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
