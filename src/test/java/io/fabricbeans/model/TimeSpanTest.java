package io.fabricbeans.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeSpanTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final Instant HALF_PAST_NINE = Instant.parse("2026-12-26T08:30:00Z");

  @ParameterizedTest
  @CsvSource({
    "2h, , 12-26T06:30, 12-26T08:30",
    "1d12h, 1h, 12-24T20:30, 12-26T07:30",
    "1w, 30min, 12-19T08:30, 12-26T08:00",
    "02:00, 3:00, 12-26T01:00, 12-26T02:00",
    "23:00, 01:00, 12-25T22:00, 12-26T00:00",
    "2d, 02:00, 12-24T08:30, 12-26T01:00",
    "2d, 23:00, 12-24T08:30, 12-25T22:00",
    "1h, 10:00, 12-26T07:30, 12-26T08:30",
    "2d, yesterday, 12-24T08:30, 12-24T23:00",
    "09:00, 10:00, 12-26T08:00, 12-26T08:30",
    "Yesterday, TODAY, 12-24T23:00, 12-25T23:00",
    "' yesterday  02:00 ', 03:00, 12-25T01:00, 12-25T02:00",
    "2026-12-20, now, 12-19T23:00, 12-26T08:30",
    "2026-12-25T02:00:00, Unknown, 12-25T01:00, 12-26T08:30",
    "2026-12-25 02:00, 2026-12-25T02:00:00, 12-25T01:00, 12-25T01:00",
    "2026-12-25T02:00:00.000Z, 2026-12-25T02:00-0500, 12-25T02:00, 12-25T07:00",
    "2026-10-25T02:10, 2026-10-25T02:20, 10-25T00:10, 10-25T01:20"
  })
  void readsWhatPeopleAndSacctWrite(String from, String to, String start, String end) {
    assertThat(TimeSpan.parse(from, to, HALF_PAST_NINE, BERLIN))
        .isEqualTo(
            new TimeSpan(
                Instant.parse("2026-" + start + ":00Z"), Instant.parse("2026-" + end + ":00Z")));
  }

  @ParameterizedTest
  @CsvSource({
    "'', , is not a time",
    "2, , is not a time",
    "None, , None' is not a time",
    "25:00, , 25:00' is not a time",
    "2026-02-30, , 2026-02-30' is not a time",
    "2h, soon, soon' is not a time",
    "2027-01-01, , is in the future",
    "09:10, 09:05, is before the start",
    "2h, 02:00, is before the start",
    "1h, 2h, is before the start"
  })
  void saysWhatIsWrong(String from, String to, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TimeSpan.parse(from, to, HALF_PAST_NINE, BERLIN))
        .withMessageContaining(message);
  }

  @Test
  void mixedUpTimesAreToldInWholeSecondsOfTheUsersZone() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TimeSpan.parse("1h", "2h", HALF_PAST_NINE.plusNanos(123), BERLIN))
        .withMessageMatching("the end, \\S+T07:30:00, is before the start, \\S+T08:30:00");
  }

  @ParameterizedTest
  @CsvSource({
    "02:00, 12-26T01:00",
    "23:00, 12-25T22:00",
    "1h, 12-26T07:30",
    "2026-10-25T02:20, 10-25T01:20"
  })
  void anEndAloneTakesInAllBeforeIt(String to, String end) {
    assertThat(TimeSpan.parse("", to, HALF_PAST_NINE, BERLIN))
        .isEqualTo(new TimeSpan(Instant.EPOCH, Instant.parse("2026-" + end + ":00Z")));
  }
}
