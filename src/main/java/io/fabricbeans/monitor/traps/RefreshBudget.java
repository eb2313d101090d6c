package io.fabricbeans.monitor.traps;

import io.fabricbeans.model.Guid;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Rations the refreshes that traps cause, so that a flapping port cannot keep us sweeping. */
final class RefreshBudget {
  private static final int BURST = 20;
  private static final Duration COST = Duration.ofSeconds(3);
  private static final Duration CREDIT = COST.multipliedBy(BURST);

  /** When each node's past refreshes will have been paid for. */
  private final Map<Guid, Instant> paidAt = new HashMap<>();

  private final Set<Guid> held = new HashSet<>();

  /** Whether the node may be refreshed now. If not, {@link #release} returns it later. */
  synchronized boolean admit(Guid node, Instant now) {
    if (held.contains(node) || !spend(node, now)) {
      held.add(node);
      return false;
    }
    return true;
  }

  synchronized Set<Guid> release(Instant now) {
    paidAt.values().removeIf(paid -> paid.isBefore(now));
    Set<Guid> released = held.stream().filter(node -> spend(node, now)).collect(Collectors.toSet());
    held.removeAll(released);
    return released;
  }

  private boolean spend(Guid node, Instant now) {
    Instant paid = paidAt.getOrDefault(node, now);
    Instant next = (paid.isBefore(now) ? now : paid).plus(COST);
    if (next.isAfter(now.plus(CREDIT))) {
      return false;
    }
    paidAt.put(node, next);
    return true;
  }
}
