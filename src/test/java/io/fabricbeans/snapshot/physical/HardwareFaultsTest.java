package io.fabricbeans.snapshot.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.NodeReading.Supply;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class HardwareFaultsTest {
  private static List<String> faults(double celsius, List<Supply> supplies) {
    NodeReading reading =
        new NodeReading(0, null, null, null, null, null, celsius, null, null, supplies);
    return HardwareFaults.of(
            NodeDiagnostics.NONE.next(reading, true), SignalLimits.DEFAULTS, Instant.EPOCH)
        .stream()
        .map(Fault::text)
        .toList();
  }

  @Test
  void aSwitchThatTellsNoWarningLevelIsHeldToTheUsualOne() {
    assertThat(faults(104, List.of())).isEmpty();
    assertThat(faults(120, List.of()))
        .containsExactly("temperature 120 C, the usual warning level is 105");
  }

  @Test
  void aSupplyWithGoodOutputMayHaveABadFan() {
    assertThat(
            faults(
                50,
                List.of(
                    new Supply(1, true, true, true, null, null, null, "0x50000010 0x00000001"))))
        .containsExactly("power supply 1 has a bad fan (status 0x50000010 0x00000001)");
  }
}
