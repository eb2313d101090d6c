package io.fabricbeans.snapshot.counters;

import static io.fabricbeans.model.Counter.RCV_ERRORS;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthTest {
  private static final CounterLayout TWINNED =
      new CounterLayout(Map.of(RCV_ERRORS, 64), Map.of(RCV_ERRORS, 16), 4);

  /** Each reading is narrow/wide, 30 seconds after the one before. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "both count, 5/5 25/25 30/30, 25",
    "only the narrow one counts, 0/0 20/0 25/0, 25",
    "only the wide one counts, 0/0 0/20 0/25, 25",
    "errors come between the two requests, 0/0 10/11 11/11 20/22 22/22, 22",
    "the same with the narrow one ahead, 500/0 510/11 511/11, 11",
    "the narrow one is cleared, 500/500 3/503 10/510, 10",
    "the wide one is cleared, 500/500 503/3 510/10, 10",
    "the wide one is cleared behind a full twin, 65535/90000 65535/3 65535/10, 10",
    "both are cleared, 500/500 3/3 10/10, 10",
    "the narrow one counts alone and is cleared, 500/0 3/0 10/0, 10",
    "the narrow one fills and the wide one goes on, 65000/65000 65535/70000 65535/80000, 15000",
    "the wide one turns to nonsense, 100/100 105/-40 110/-40, 10",
    "and comes back, 100/100 100/-40 100/100 104/104, 4",
  })
  void eachErrorCountsOnce(String what, String readings, long errors) {
    PortCounters port = null;
    long first = 0;
    long at = 0;
    for (String reading : readings.split(" ", -1)) {
      String[] pair = reading.split("/", 2);
      long[] values = {Long.parseLong(pair[1]), Long.parseLong(pair[0])};
      CounterSample sample = new CounterSample(TWINNED, values, at);
      port = port == null ? PortCounters.first(sample) : port.next(sample, true);
      first = at == 0 ? port.total(RCV_ERRORS) : first;
      at += 30_000;
    }
    assertThat(port.total(RCV_ERRORS) - first).as(what).isEqualTo(errors);
  }

  @Test
  void nonsenseAtFirstSightStartsTheTotalAtWhatTheTwinHolds() {
    PortCounters port = PortCounters.first(new CounterSample(TWINNED, new long[] {-40, 65_535}, 0));
    assertThat(port.total(RCV_ERRORS)).isEqualTo(65_535);
    assertThat(port.saturated()).containsExactly(RCV_ERRORS);
  }

  /** Units of 4 bytes are InfiniBand's, and of 8 Omni-Path's. Sysfs has either. */
  @ParameterizedTest
  @CsvSource({
    "XMIT_DATA, 4, 750000000000, true",
    "XMIT_DATA, 4, 5000000000000, false",
    "RCV_DATA, 8, 3000000000000, false",
    "RCV_PACKETS, 4, 30000000000, true",
    "RCV_ERRORS, 8, -40, false",
    "XMIT_WAIT, 8, 9000000000000000, false",
    "LINK_DOWNED, 8, 255, true",
    "LINK_DOWNED, 8, 4294967256, false"
  })
  void onlyWhatALinkCanMakeInThirtySecondsCounts(
      Counter counter, int unit, long growth, boolean counts) {
    CounterLayout layout = new CounterLayout(Map.of(counter, 64), unit);
    PortCounters port =
        PortCounters.first(new CounterSample(layout, new long[] {0}, 0))
            .next(new CounterSample(layout, new long[] {growth}, 30_000), true);
    assertThat(port.total(counter) > 0).isEqualTo(counts);
  }
}
