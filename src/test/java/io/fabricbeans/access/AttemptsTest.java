package io.fabricbeans.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AttemptsTest {
  private final AtomicLong now = new AtomicLong();
  private final Attempts attempts = new Attempts(Duration.ofSeconds(1), now::get);
  private final List<Long> waits = new ArrayList<>();

  private CompletableFuture<Boolean> attempt(String password) {
    return attempts.verdict(
        password,
        wait -> {
          waits.add(wait.toSeconds());
          return CompletableFuture.completedFuture(password.equals("right"));
        });
  }

  @Test
  void afterABurstNewPasswordsAreCheckedOneASecondAndThenTurnedAway() {
    IntStream.range(0, 15).forEach(guess -> attempt("guess" + guess));

    assertThat(waits).containsExactly(0L, 0L, 0L, 0L, 0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L);
    assertThat(attempt("one more")).isNull();
  }

  @Test
  void aStalePasswordSentAllDayIsCheckedOnce() {
    IntStream.range(0, 1000).forEach(run -> attempt("stale"));

    assertThat(attempt("right")).isCompletedWithValue(true);
    assertThat(waits).containsExactly(0L, 0L);
  }

  @Test
  void aFloodLearnsNothingFromARememberedLoginUntilItHasEbbed() {
    attempt("right");
    IntStream.range(0, 200).forEach(guess -> attempt("guess" + guess));
    assertThat(attempt("right")).isNull();

    now.addAndGet(Duration.ofSeconds(11).toNanos());
    assertThat(attempt("right")).isCompletedWithValue(true);
  }
}
