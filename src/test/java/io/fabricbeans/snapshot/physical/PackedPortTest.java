package io.fabricbeans.snapshot.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Speed;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedPortTest {
  private final Random random = new Random(12);

  private <T> T maybe(T value) {
    return random.nextBoolean() ? value : null;
  }

  private long count() {
    return random.nextLong() >> random.nextInt(64);
  }

  private PortReading reading(long at) {
    List<Double> light = random.doubles(random.nextInt(9), -40, 6).boxed().toList();
    ModuleSensors.Range range = new ModuleSensors.Range(-39, 80);
    return new PortReading(
        at,
        maybe(new FecMode(FecMode.RS_544, maybe(random.nextBoolean()))),
        maybe(new BitErrors(at, count(), count(), count(), count())),
        maybe(new FecHistogram(count(), count(), 0, 0)),
        maybe(new FecBlocks(count(), count())),
        maybe(Map.of("PortLoopingErrors", random.nextInt(3))),
        maybe(
            new CableIdentity(
                maybe("Acme"), "P", maybe("é" + random.nextInt(3)), null, maybe(1.5))),
        maybe(
            new ModuleSensors(
                maybe(random.nextDouble(-9, 90)),
                maybe(3.3),
                light,
                light,
                new ModuleSensors.Alarms(maybe(range), null, maybe(range), null))),
        maybe("no signal"),
        maybe("high BER"));
  }

  @Test
  void losesNothingAndSuspectsEveryPortWithAFault() {
    for (int run = 0; run < 300; run++) {
      PortDiagnostics port = PortDiagnostics.NONE;
      for (int n = 0; n < 10; n++) {
        PackedPort packed = new PackedPort(port);
        assertThat(packed.unpack()).isEqualTo(port);
        assertThat(
                packed.suspect(SignalLimits.DEFAULTS)
                    || SignalFaults.of(port, SignalLimits.DEFAULTS).isEmpty())
            .isTrue();
        port =
            port.next(
                reading(1_900_000_000_000L + n * 600_000L),
                maybe(Speed.KNOWN.get(run % Speed.KNOWN.size())));
      }
    }
  }
}
