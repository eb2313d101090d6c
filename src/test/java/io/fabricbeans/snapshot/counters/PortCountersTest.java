package io.fabricbeans.snapshot.counters;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.ResetOutcome;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PortCountersTest {
  private static final CounterLayout LAYOUT =
      new CounterLayout(Map.of(Counter.SYMBOL_ERRORS, 16, Counter.XMIT_DATA, 64), 4);

  private static CounterSample sample(long second, long errors, long words) {
    return new CounterSample(LAYOUT, new long[] {errors, words}, second * 1000);
  }

  @Test
  void totalsEqualAllThatWasEverCountedOverSeededResets() {
    Random random = new Random(1);
    PortCounters counters = PortCounters.first(sample(0, 7, 0));
    long hardware = 7;
    long counted = 7;
    for (int second = 1; second < 2000; second++) {
      // A reset shows only if less has been counted since than the counter held before.
      boolean reset = hardware > 20 && random.nextInt(10) == 0;
      long more = random.nextInt(20);
      hardware = (reset ? 0 : hardware) + more;
      counted += more;
      counters = counters.next(sample(second, hardware, 0), true);
    }
    assertThat(counters.total(Counter.SYMBOL_ERRORS)).isEqualTo(counted);
    assertThat(counters.window().sum(Counter.SYMBOL_ERRORS, Instant.ofEpochSecond(2000)))
        .isEqualTo(counted - 7);
    assertThat(counters.window().increases()).hasSizeLessThan(40);
  }

  @Test
  void dataIsInBytesAndItsRateIsUnknownAtFirstAndAfterAReset() {
    PortCounters first = PortCounters.first(sample(0, 0, 100));
    PortCounters second = first.next(sample(10, 0, 350), true);
    assertThat(first.xmitBytesPerSecond()).isNull();
    assertThat(second.total(Counter.XMIT_DATA)).isEqualTo(1400);
    assertThat(second.xmitBytesPerSecond()).isEqualTo(100.0);
    assertThat(second.next(sample(20, 0, 5), true).xmitBytesPerSecond()).isNull();
    assertThat(second.total(Counter.RCV_DATA)).isNull();
  }

  @Test
  void aTotalWrapsToZeroRatherThanTurnNegative() {
    PortCounters counters =
        PortCounters.first(sample(0, 0, Long.MAX_VALUE / 4))
            .next(sample(1, 0, Long.MAX_VALUE / 4 + 3), true);
    assertThat(counters.total(Counter.XMIT_DATA)).isEqualTo(8);
    assertThat(PortCounters.first(sample(0, 0, -2)).total(Counter.XMIT_DATA)).isNotNegative();
  }

  @Test
  void aResetThatTheNodeIgnoredCountsNothingTwice() {
    PortCounters counters = PortCounters.first(sample(0, 500, 0));
    Set<Counter> errors = Set.of(Counter.SYMBOL_ERRORS);
    assertThat(
            counters
                .cleared(
                    errors,
                    new ResetOutcome.Cleared(sample(1, 510, 0), sample(1, 511, 0)),
                    counter -> true)
                .total(Counter.SYMBOL_ERRORS))
        .isEqualTo(511);
    assertThat(
            counters
                .cleared(
                    errors,
                    new ResetOutcome.Cleared(sample(1, 510, 0), sample(1, 1, 0)),
                    counter -> true)
                .total(Counter.SYMBOL_ERRORS))
        .isEqualTo(511);
  }

  @Test
  void aCounterThatChangesWidthIsNoIncrease() {
    CounterSample wide =
        new CounterSample(
            new CounterLayout(Map.of(Counter.SYMBOL_ERRORS, 64), 4), new long[] {1_000_000}, 1000);
    PortCounters counters = PortCounters.first(sample(0, 65535, 0)).next(wide, true);
    assertThat(counters.total(Counter.SYMBOL_ERRORS)).isEqualTo(65535);
    assertThat(counters.window().isEmpty()).isTrue();
  }
}
