package io.fabricbeans.outputs.http.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChartStepTest {
  private static final Duration WIDTH = Duration.ofSeconds(30);

  @Test
  void aSteadyRateIsLevelHoweverTheReadingsFall() {
    Random random = new Random(1);
    List<ChartStep> counts = new ArrayList<>();
    for (double from = 777; from < 1e7; ) {
      double millis = 1 + random.nextInt(70_000);
      counts.add(new ChartStep(from, from + millis, millis / 500));
      from += millis;
    }
    assertThat(ChartStep.perMinute(counts, WIDTH))
        .isNotEmpty()
        .allSatisfy(step -> assertThat(step.value()).isCloseTo(120, within(1e-6)));
  }

  @Test
  void aGapStaysAndOneErrorInAShortReadingIsNoSpike() {
    List<ChartStep> counts =
        List.of(
            new ChartStep(0, 59_990, 0),
            new ChartStep(59_990, 60_010, 1),
            new ChartStep(61_000, 91_000, 5));
    assertThat(ChartStep.perMinute(counts, WIDTH))
        .containsExactly(
            new ChartStep(0, 30_000, 0),
            new ChartStep(30_000, 60_010, 60_000.0 / 30_010),
            new ChartStep(61_000, 91_000, 10));
  }
}
