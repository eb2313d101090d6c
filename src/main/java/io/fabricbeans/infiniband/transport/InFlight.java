package io.fabricbeans.infiniband.transport;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requests that wait for their replies, by transaction ID. */
final class InFlight {
  private final Map<Integer, Request> requests = new HashMap<>();

  /** No request is due before this. Nearly all are answered, so it is rarely worked out anew. */
  private long firstDueAt;

  void add(int transactionId, Request request) {
    if (requests.isEmpty() || request.dueAt - firstDueAt < 0) {
      firstDueAt = request.dueAt;
    }
    requests.put(transactionId, request);
  }

  @Nullable Request get(int transactionId) {
    return requests.get(transactionId);
  }

  @Nullable Request remove(int transactionId) {
    return requests.remove(transactionId);
  }

  int size() {
    return requests.size();
  }

  /** How long it is safe to wait without missing a deadline. */
  long nanosUntilDue(long now) {
    return requests.isEmpty() ? Long.MAX_VALUE : firstDueAt - now;
  }

  /** The ID of the request whose deadline passed first, or null if none has passed. */
  @Nullable Integer overdue(long now) {
    if (nanosUntilDue(now) > 0) {
      return null;
    }
    Map.Entry<Integer, Request> first =
        Collections.min(
            requests.entrySet(), Comparator.comparingLong(each -> each.getValue().dueAt - now));
    firstDueAt = first.getValue().dueAt;
    return firstDueAt - now <= 0 ? first.getKey() : null;
  }
}
