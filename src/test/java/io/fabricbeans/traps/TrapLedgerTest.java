package io.fabricbeans.traps;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrapLedgerTest {
  private static final PortId PORT = new PortId(new Guid(1), 5);
  private static final Instant START = Instant.parse("2030-06-01T12:00:00Z");

  /** Each logged trap's number in the burst, with how many hidden ones it reports. */
  private static Map<Integer, Long> burst(TrapLedger ledger, Instant from, int traps) {
    Map<Integer, Long> logged = new TreeMap<>();
    for (int number = 1; number <= traps; number++) {
      TrapLedger.Entry entry =
          ledger.record(PORT, TrapKind.LINK_INTEGRITY, from.plusSeconds(number));
      if (entry.logged()) {
        logged.put(number, entry.hiddenBefore());
      }
    }
    return logged;
  }

  @Test
  void aBurstLogsTheManagersTrapsAndReportsTheTrueNumbers() {
    assertThat(burst(new TrapLedger(TrapSettings.DEFAULTS), START, 60))
        .isEqualTo(Map.of(1, 0L, 2, 0L, 8, 5L, 18, 9L, 33, 14L, 53, 19L));
  }

  @Test
  void afterAQuietSpellTheFirstTrapIsLoggedAndTheThresholdStartsAfresh() {
    TrapLedger ledger = new TrapLedger(TrapSettings.DEFAULTS);
    burst(ledger, START, 60);
    assertThat(burst(ledger, START.plusSeconds(3600), 10)).isEqualTo(Map.of(1, 7L, 2, 0L, 8, 5L));
  }

  @Test
  void loggedPlusSuppressedIsReceivedAndSummariesAreAtMost250Apart() {
    TrapLedger ledger = new TrapLedger(TrapSettings.DEFAULTS);
    Map<Integer, Long> logged = burst(ledger, START, 20_000);
    long owed = ledger.flush(START.plusSeconds(30_000)).get(0).hidden();
    assertThat(logged.size() + ledger.suppressed()).isEqualTo(20_000);
    assertThat(logged.values().stream().mapToLong(hidden -> hidden).sum() + owed)
        .isEqualTo(ledger.suppressed());
    assertThat(Collections.max(logged.values())).isEqualTo(249);
  }

  @Test
  void anIntervalOfZeroLogsEverything() {
    assertThat(burst(new TrapLedger(new TrapSettings(Duration.ZERO, 10, 10, 1000)), START, 30))
        .hasSize(30);
  }

  @ParameterizedTest
  @CsvSource({
    "10, 10, 1000, 10",
    "10, 10, 6000, 10",
    "10, 10, 6100, 0",
    "10, 10, 6600, 0",
    "10, 5, 7000, 0",
    "10, 2, 0, 2",
    "0, 10, 1, 0"
  })
  void theThresholdGoesByTheTrueRate(
      int perMinute, int minCount, long gapMillis, int crossingTrap) {
    TrapLedger ledger =
        new TrapLedger(new TrapSettings(Duration.ofSeconds(30), perMinute, minCount, 1000));
    List<Integer> crossings =
        IntStream.rangeClosed(1, 500)
            .filter(
                number ->
                    ledger
                        .record(PORT, TrapKind.BUFFER_OVERRUN, START.plusMillis(number * gapMillis))
                        .crossedThreshold())
            .boxed()
            .toList();
    assertThat(crossings).isEqualTo(crossingTrap == 0 ? List.of() : List.of(crossingTrap));
  }

  @Test
  void onlyPortFaultsCountTowardsTheThresholdAndUnknownTrapsAreNoSecurityTraps() {
    TrapLedger ledger = new TrapLedger(TrapSettings.DEFAULTS);
    IntStream.range(0, 50).forEach(i -> ledger.record(PORT, TrapKind.of(300), START));
    assertThat(ledger.alarms(START).overThreshold()).isEmpty();
    assertThat(ledger.alarms(START).security()).isEmpty();
    assertThat(ledger.received(TrapKind.UNKNOWN)).isEqualTo(50);
  }
}
