package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.model.Counter;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetrainingErrorsTest extends WatchedTest {
  private void split(Consumer<SimulatedPort> action) {
    IntStream.rangeClosed(1, 4).forEach(spine -> action.accept(sim.port(TREE.uplink(2, spine))));
  }

  @ParameterizedTest
  @CsvSource({"500, 1", "5000, 1", "500, 180"})
  void errorsOnACableThatWasOnlyOutOfReachCount(long errors, int minutes) {
    watch.start();
    split(SimulatedPort::unlink);
    watch.poll();
    sim.port(DOWNLINK).add(Counter.SYMBOL_ERRORS, errors);
    watch.pollAfter(Duration.ofMinutes(minutes));
    split(SimulatedPort::relink);
    watch.poll();
    watch.poll();

    assertThat(watch.findings("errors"))
        .containsExactly(
            "CRITICAL leaf02[1] <-> node0005 mlx5_0[1]: SymbolErrorCounter +"
                + errors
                + " at leaf02[1]");
    assertThat(watch.read(DOWNLINK, "FlapCount")).isEqualTo(0L);
  }

  @ParameterizedTest
  @CsvSource({
    "SYMBOL_ERRORS, 1000, OK",
    "SYMBOL_ERRORS, 60000, CRITICAL",
    "RCV_ERRORS, 100, OK",
    "RCV_ERRORS, 101, CRITICAL"
  })
  void aRetrainingExcusesOnlyAsManyErrorsAsOneMakes(Counter counter, long errors, Status expected) {
    watch.start();
    sim.port(DOWNLINK).add(counter, errors).add(Counter.XMIT_DISCARDS, 5000).unlink();
    sim.port(DOWNLINK).relink();
    watch.poll();

    assertThat(watch.status("errors")).isEqualTo(expected);
    assertThat(watch.status("congestion")).isEqualTo(Status.OK);
  }

  @Test
  void theCablesOfASwitchThatLostPowerAreExcusedAndNotBlamed() {
    watch.start();
    sim.node(TREE.leaf(2)).unlink();
    watch.poll();
    sim.port(TREE.hostPort(5)).add(Counter.SYMBOL_ERRORS, 200);
    sim.node(TREE.leaf(2)).reboot();
    watch.pollAfter(Duration.ofMinutes(5));
    watch.poll();

    assertThat(watch.findings("errors")).isEmpty();
    assertThat(watch.findings("links")).isEmpty();
    assertThat(watch.check("node", "node=node0005").verdict().status()).isEqualTo(Status.OK);
  }
}
