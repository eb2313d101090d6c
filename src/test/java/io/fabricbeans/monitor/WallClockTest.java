package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.Counter;
import io.fabricbeans.runtime.SteadyClock;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WallClockTest extends WatchedTest {
  @ParameterizedTest
  @ValueSource(ints = {-2, 2})
  void aStepChangesNoVerdictAndOnlyRelabelsTimes(int hours) {
    watch.start().call("silence", "node0005", "30m", "work");
    sim.port(DOWNLINK).unlink();
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 20);
    watch.sweep();
    Instant since = watch.since("errors");

    watch.setWallClock(Duration.ofHours(hours));
    watch.pass(Duration.ofSeconds(20));
    assertThat(watch.check("monitor", "").output()).contains("OK", "counters 20 s old");
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
    assertThat(watch.since("errors")).isEqualTo(since.plus(Duration.ofHours(hours)));

    watch.close();
    watch.start().pollAfter(Duration.ofMinutes(29));
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
    assertThat(watch.since("errors")).isEqualTo(since.plus(Duration.ofHours(hours)));
    watch.pollAfter(Duration.ofMinutes(32));
    assertThat(watch.status("topology")).isEqualTo(Status.WARNING);
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
  }

  @Test
  void aClockSetBackWhileTheDaemonIsStoppedLengthensNoSilence() {
    watch.start().call("silence", "node0005", "30m", "work");
    sim.port(DOWNLINK).unlink();
    watch.close();
    watch.setWallClock(Duration.ofDays(-1));

    assertThat(watch.start().status("topology")).isEqualTo(Status.OK);
    watch.pollAfter(Duration.ofMinutes(31));
    assertThat(watch.status("topology")).isEqualTo(Status.WARNING);
  }

  @Test
  void anEmbeddersSystemClockIsSteadiedToo() {
    assertThat(List.of(InstantSource.system(), Clock.systemUTC(), Clock.systemDefaultZone()))
        .map(SteadyClock::of)
        .containsOnly(SteadyClock.SYSTEM);
  }
}
