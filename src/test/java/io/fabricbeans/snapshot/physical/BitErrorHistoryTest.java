package io.fabricbeans.snapshot.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.BitErrors;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BitErrorHistoryTest {
  private static final long MINUTE = 60_000;

  private BitErrorHistory history = BitErrorHistory.EMPTY;

  private void read(long minute, long bits, long raw) {
    history = history.plus(new BitErrors(minute * MINUTE, bits, raw, 0, 0), minute * MINUTE);
  }

  private double raw() {
    return history.rates().value().raw();
  }

  @Test
  void aLoneReadingCountsFromTheLastClearAndTwoCountTheirGrowth() {
    read(10, 1000, 500);
    assertThat(history.rates().value()).isEqualTo(new BitErrorRates(0.5, 0.0, 0, 0, 1000));
    read(25, 3000, 502);
    assertThat(raw()).isEqualTo(0.001);
  }

  @Test
  void errorsAreForgottenAfterAnHour() {
    read(0, 1000, 0);
    for (int n = 1; n <= 4; n++) {
      read(15 * n, 1000 + 1000 * n, 40);
    }
    assertThat(raw()).isEqualTo(0.01);
    read(75, 6000, 40);
    assertThat(raw()).isZero();
  }

  @Test
  void manyReadingsTakeNoMoreRoomAndStillSpanNearlyTheHour() {
    for (int minute = 0; minute < 300; minute++) {
      read(minute, minute * 1000L, minute);
      long span = minute - history.readings().get(0).atMillis() / MINUTE;
      assertThat(span).isBetween(Math.min(minute, 40L), 60L);
    }
    assertThat(history.readings()).hasSizeLessThanOrEqualTo(8);
  }

  @Test
  void aClearStartsAfreshEvenIfTheCountsHaveSincePassedTheOldOnes() {
    read(10, 1000, 1);
    history = history.plus(new BitErrors(5, 2000, 200, 0, 0), 25 * MINUTE);
    assertThat(raw()).isEqualTo(0.1);
  }

  @Test
  void theCountOfBitsMayWrap() {
    long old = Duration.ofDays(530).toMinutes();
    read(old, -600, 7);
    assertThat(history.rates()).isNull();
    read(old + 15, 400, 8);
    assertThat(raw()).isEqualTo(0.001);
  }

  @Test
  void whatIsNotCountedIsNotZero() {
    history = history.plus(new BitErrors(1, 0, 0, 0, 0), 0);
    assertThat(history.rates()).isNull();
    history = history.plus(new BitErrors(2, 10, 0, BitErrors.NOT_COUNTED, 0), 1);
    assertThat(history.rates().value().effective()).isNull();
  }

  @Test
  void aFormerCablesErrorsNeverCount() {
    read(10, 1000, 500);
    history = history.ofFormerCable();
    assertThat(history.rates()).isNull();
    read(20, 2000, 900);
    assertThat(history.rates()).isNull();
    read(30, 3000, 901);
    assertThat(raw()).isEqualTo(0.001);
  }
}
