package io.fabricbeans.sources.omnipath;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CableReaderTest {
  private static final PortId UPLINK = Bench.TREE.uplink(1, 1);
  private static final PortId HOST = Bench.TREE.hostPort(3);

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void bothEndsOfACableTellItsIdentityAndNodesTellNothing() throws Exception {
    try (FabricSource source = bench.open()) {
      PortId far = source.discover(count -> {}).topology().port(UPLINK).peer();

      Readings readings =
          source.inspect(Set.of(UPLINK, far, HOST, PortId.ofNode(HOST.node())), false, any -> true);

      assertThat(readings.nodes()).isEmpty();
      assertThat(readings.ports()).containsOnlyKeys(UPLINK, far, HOST);
      CableIdentity cable = readings.ports().get(UPLINK).cable();
      assertThat(cable)
          .isEqualTo(
              new CableIdentity(
                  "Simulated", "SIM-DAC-2M", cable.serialNumber(), "passive copper", 2.0))
          .isEqualTo(readings.ports().get(far).cable())
          .isNotEqualTo(readings.ports().get(HOST).cable());
    }
  }

  @Test
  void theCableOfAnotherNodeThatHasGotTheLidIsNotTaken() throws Exception {
    try (FabricSource source = bench.open()) {
      source.discover(count -> {});
      bench.fabric.swapLids(HOST, Bench.TREE.hostPort(4));

      assertThat(source.inspect(Set.of(HOST), false, any -> true).ports()).isEmpty();
    }
  }
}
