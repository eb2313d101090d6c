package io.fabricbeans.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RangeTest {
  @ParameterizedTest
  @CsvSource({
    "10, -1, true",
    "10, 0, false",
    "10, 10, false",
    "10, 10.5, true",
    "10:, 9, true",
    "10:, 1e9, false",
    "~:10, -99, false",
    "~:10, 11, true",
    "10:20, 9, true",
    "10:20, 20, false",
    "@10:20, 10, true",
    "@10:20, 21, false",
    ":5, 6, true",
    "-5:-1.5, -2, false",
    "@0, 0, true"
  })
  void alertsOutsideItsEndsOrWithAnAtSignInside(String range, BigDecimal value, boolean alerts) {
    assertThat(Range.parse(range).alerts(value)).isEqualTo(alerts);
    assertThat(Range.parse(Range.parse(range).toString()).alerts(value)).isEqualTo(alerts);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "@", ":", "abc", "20:10", "1:2:3", "10%", "1,5", "-1", "10:~", "1e999999999"})
  void refusesWhatIsNoRange(String range) {
    assertThatThrownBy(() -> Range.parse(range))
        .hasMessageStartingWith("bad range '" + range + "'");
  }
}
