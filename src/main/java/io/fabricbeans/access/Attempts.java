package io.fabricbeans.access;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The logins that one address has tried, and when its next new one may be checked. */
final class Attempts {
  static final int BURST = 5;
  static final int QUEUE = 10;
  static final int FLOOD = 100;
  private static final int REMEMBERED = 64;

  private final long paceNanos;
  private final LongSupplier nanoTime;
  private final Map<String, CompletableFuture<Boolean>> verdicts =
      new LinkedHashMap<>(16, 0.75f, true);
  private long nextTurn;
  private int turnedAway;

  Attempts(Duration pace, LongSupplier nanoTime) {
    this.paceNanos = pace.toNanos();
    this.nanoTime = nanoTime;
    this.nextTurn = nanoTime.getAsLong() - BURST * paceNanos;
  }

  /**
   * The verdict on an attempt: the earlier one if there is one, else that of {@code check}, which
   * is told how long to wait first. Null if the address has too many checks waiting.
   */
  synchronized @Nullable CompletableFuture<Boolean> verdict(
      String attempt, Function<Duration, CompletableFuture<Boolean>> check) {
    long now = nanoTime.getAsLong();
    long wait = Math.max(nextTurn - now, (1 - BURST) * paceNanos);
    if (wait <= 0) {
      turnedAway = 0;
    }
    // In a flood, a quick yes to a remembered password would let guesses be tested at any rate.
    if (turnedAway >= FLOOD) {
      return null;
    }
    CompletableFuture<Boolean> verdict = verdicts.get(attempt);
    if (verdict != null) {
      return verdict;
    }
    if (wait > QUEUE * paceNanos) {
      turnedAway++;
      return null;
    }
    nextTurn = now + wait + paceNanos;
    verdict = check.apply(Duration.ofNanos(Math.max(wait, 0)));
    verdicts.put(attempt, verdict);
    if (verdicts.size() > REMEMBERED) {
      verdicts.keySet().remove(verdicts.keySet().iterator().next());
    }
    return verdict;
  }
}
