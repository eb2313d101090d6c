package io.fabricbeans.outputs.http.jolokia;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.access.HeavyReads;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReadBudgetTest {
  private final HeavyReads reads = new HeavyReads(1, Duration.ZERO);

  private ReadBudget request() {
    return new ReadBudget(new ReadLimits(100_000, 20_000), reads);
  }

  @Test
  void theCommandsOfOneRequestShareItsLimits() {
    ReadBudget budget = request();
    budget.stream(60_000);
    budget.hold(15_000, "");

    assertThatThrownBy(() -> budget.stream(60_000)).hasMessageContaining("max-streamed-values");
    assertThatThrownBy(() -> budget.hold(15_000, ""))
        .hasMessageContaining("Split the bulk request");
    budget.hold(5_000, "");
  }

  @Test
  void aLargeReadHoldsUpOtherLargeOnesUntilItIsSentButNoSmallOne() {
    ReadBudget large = request();
    large.scan();

    request().hold(100, "");
    assertThatThrownBy(request()::scan).isInstanceOf(HeavyReads.BusyException.class);
    assertThatThrownBy(() -> request().hold(15_000, ""))
        .isInstanceOf(HeavyReads.BusyException.class);

    large.close();
    request().scan();
  }
}
