package io.fabricbeans.outputs.nagios.passive;

import static io.fabricbeans.outputs.nagios.passive.Results.LINKS;
import static io.fabricbeans.outputs.nagios.passive.Results.host;
import static io.fabricbeans.outputs.nagios.passive.Results.verdict;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.outputs.nagios.Service;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class SendScheduleTest {
  private final SendSchedule schedule = new SendSchedule(Results.PLAN);
  private boolean room = true;

  /** How urgently the verdict is offered, or null if it is not. */
  private Outbox.Urgency at(int second, Service service, Verdict verdict) {
    AtomicReference<Outbox.Urgency> offered = new AtomicReference<>();
    schedule.offer(
        Map.of(service, verdict),
        Instant.ofEpochSecond(second),
        (result, urgency) -> {
          offered.set(urgency);
          return room;
        });
    return offered.get();
  }

  @Test
  void sendsANewStateOrCauseAtOnceAndNewFiguresAtTheInterval() {
    assertThat(at(0, LINKS, verdict("fine"))).isEqualTo(Outbox.Urgency.CHECK);
    assertThat(at(1, LINKS, verdict("11 errors", 1, 2))).isNotNull();
    assertThat(at(2, LINKS, verdict("11 errors", 3, 4))).isNotNull();
    assertThat(at(61, LINKS, verdict("12 errors", 4, 3))).isNull();
    assertThat(at(62, LINKS, verdict("12 errors", 4, 3))).isNotNull();
  }

  @Test
  void repeatsAHostLessOftenAndLessUrgentlyThanItsChanges() {
    assertThat(at(0, host("a"), verdict("fine"))).isEqualTo(Outbox.Urgency.ROUTINE);
    assertThat(at(899, host("a"), verdict("fine"))).isNull();
    assertThat(at(900, host("a"), verdict("fine"))).isEqualTo(Outbox.Urgency.ROUTINE);
    assertThat(at(901, host("a"), verdict("down", 1))).isEqualTo(Outbox.Urgency.HOST_CHANGE);
  }

  @Test
  void offersAgainWhatFoundNoRoom() {
    room = false;
    at(0, host("a"), verdict("down", 1));

    assertThat(at(1, host("a"), verdict("down", 1))).isEqualTo(Outbox.Urgency.HOST_CHANGE);
  }
}
