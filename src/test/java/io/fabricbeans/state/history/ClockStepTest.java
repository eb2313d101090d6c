package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The history while the wall clock is set back and forward. */
@Tag("slow")
class ClockStepTest extends WithHistory {
  private static final PortId UPLINK = TREE.uplink(2, 1);

  private void restartAfter(Duration step) {
    watch.close();
    watch.setWallClock(step);
    watch.start().poll();
  }

  @ParameterizedTest
  @CsvSource({
    "100, step, step",
    "100, step, restart",
    "100, restart, step",
    "100, restart, restart",
    "-100, step, step",
    "-100, restart, step",
    "-100, restart, restart",
    "-22000, restart, step"
  })
  void aClockThatIsWrongForAWhileLosesAndMovesNothing(int days, String there, String back) {
    takeErrors(UPLINK, 500);
    run(10);
    watch.close();
    watch.pass(Duration.ofMinutes(1));
    watch.start().poll();

    for (String how : List.of(there + "+", back + "-")) {
      Duration step = Duration.ofDays(how.endsWith("+") ? days : -days);
      if (how.startsWith("step")) {
        watch.setWallClock(step);
        watch.poll();
      } else {
        restartAfter(step);
      }
      watch.fabric().history().watched(watch.fabric().span("1h", ""));
    }
    run(6);

    assertThat(errors("all", "1h", "count", "from", "to"))
        .containsExactly("500 2030-06-01T12:10:00Z 2030-06-01T12:11:00Z");
    assertThat(
            watch
                .fabric()
                .history()
                .series(
                    UPLINK,
                    Measure.SENT,
                    watch.fabric().span("2030-06-01T12:00Z", "2030-06-01T12:20Z")))
        .extracting(Point::value)
        .containsExactly(0.0, 0.0, 0.0, 0.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {-60, -3, 60})
  void anOutageKeepsItsLengthAndIsFoundWhileItLasts(int minutes) {
    watch.sim.port(TREE.downlink(5)).unlink();
    watch.sweep();
    run(3);
    watch.setWallClock(Duration.ofMinutes(minutes));

    assertThat(explain("node0005", "1m", "", "kind", "to")).containsExactly("drop null");

    run(3);
    watch.sim.port(TREE.downlink(5)).relink();
    watch.pollAfter(Duration.ZERO);
    watch.pass(Duration.ofSeconds(-1));
    watch.sweep();
    run(1);
    Instant from = Instant.parse("2030-06-01T12:10:01Z").plus(Duration.ofMinutes(minutes));
    assertThat(explain("node0005", "3h", "", "from", "to"))
        .contains(from + " " + from.plusSeconds(360));
    assertThat(rows(watch.call("report", "3h", ""), "section", "value")).contains("watched 1021.0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void errorsAfterAResetAreCountedInFullThoughTheClockWentBack(boolean restart) {
    takeErrors(UPLINK, 50);
    watch.call(UPLINK, "resetErrorCounters");
    if (restart) {
      restartAfter(Duration.ofHours(-1));
    } else {
      watch.setWallClock(Duration.ofHours(-1));
    }
    run(5);
    takeErrors(UPLINK, 60);

    assertThat(errors("all", "2m", "count")).containsExactly("60");
    assertThat(errors("all", "20m", "count")).containsExactly("110");
  }

  @Test
  void eventsFromBeforeTheClockWentBackAreListed() {
    watch.call("silence", "node0005", "30m", "work");
    watch.setWallClock(Duration.ofHours(-1));

    assertThat(rows(watch.call("events", "all", "audit", "10m", "", 0L), "type"))
        .containsExactly("fabricbeans.silence.added");
  }

  @Test
  void whatIsPastItsTimeGoesOnceTheDaemonHasRunForThatLong() {
    takeErrors(UPLINK, 500);
    watch.close();
    watch.pass(Duration.ofDays(1));
    Duration kept = Duration.ofHours(2);
    watch
        .withHistory(
            folder.resolve("history.db"),
            new HistorySettings(Duration.ofMinutes(5), kept, kept, 1 << 30))
        .start();

    run(110);
    assertThat(errors("all", "2d", "count")).containsExactly("500");
    run(20);
    assertThat(errors("all", "2d", "count")).isEmpty();
  }
}
