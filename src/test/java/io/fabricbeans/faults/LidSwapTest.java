package io.fabricbeans.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LidSwapTest {
  private static final FatTree TREE = FatTree.of(2, 3, 2);

  private final Simulator sim = new Simulator(TREE.topology());

  private static PortId first(String kind) {
    return kind.equals("hosts") ? TREE.hostPort(3) : TREE.uplink(2, 1);
  }

  private static PortId second(String kind) {
    return kind.equals("hosts") ? TREE.hostPort(6) : TREE.uplink(3, 1);
  }

  @ParameterizedTest
  @CsvSource({"hosts, true", "hosts, false", "switches, true", "switches, false"})
  void neitherInheritsTheOthersCountsWheneverInASweepTheySwap(String kind, boolean inDiscovery)
      throws Exception {
    PortId quiet = first(kind);
    PortId noisy = second(kind);
    sim.port(quiet).set(Counter.SYMBOL_ERRORS, 5);
    sim.port(noisy).set(Counter.SYMBOL_ERRORS, 1000);
    try (LiveWatch watch = new LiveWatch(sim)) {
      long requests = watch.sweep(inDiscovery).sweeps().lastMads();
      for (int at = 1; at <= requests; at++) {
        watch.sweep(inDiscovery, at, () -> sim.port(quiet).swapLidWith(noisy));
        watch.fabric().poll();

        assertThat(watch.read(quiet, "SymbolErrorCounter"))
            .as("swapped after request " + at)
            .isEqualTo(5L);
        assertThat(watch.read(noisy, "SymbolErrorCounter"))
            .as("swapped after request " + at)
            .isEqualTo(1000L);
        assertThat(watch.read(quiet, "Lid"))
            .as("swapped after request " + at)
            .isEqualTo(sim.port(quiet).lid());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hosts", "switches"})
  void errorsThatBeginAfterASwapOfIdlePortsGoToTheRightOne(String kind) throws Exception {
    try (LiveWatch watch = new LiveWatch(sim)) {
      sim.port(first(kind)).swapLidWith(second(kind));
      sim.port(second(kind)).add(Counter.SYMBOL_ERRORS, 1000);

      watch.fabric().poll();

      assertThat(watch.read(first(kind), "SymbolErrorCounter")).isEqualTo(0L);
      assertThat(watch.read(second(kind), "SymbolErrorCounter")).isEqualTo(1000L);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPollNoticesThatAnIdleHostAndASwitchHaveSwapped(boolean firstPortDown) throws Exception {
    PortId host = TREE.hostPort(3);
    PortId onSwitch = TREE.uplink(3, 1);
    sim.port(TREE.downlink(5)).disabled(firstPortDown);
    try (LiveWatch watch = new LiveWatch(sim)) {
      sim.port(host).swapLidWith(onSwitch);

      Snapshot snapshot = watch.fabric().poll();

      assertThat(watch.read(host, "Lid")).isEqualTo(sim.port(host).lid());
      assertThat(watch.read(onSwitch, "Lid")).isEqualTo(sim.port(onSwitch).lid());
      assertThat(snapshot.sweeps().unread()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"hosts", "switches"})
  void aResetBeforeTheNextPollReachesTheRightOne(String kind) throws Exception {
    sim.port(first(kind)).set(Counter.SYMBOL_ERRORS, 5);
    sim.port(second(kind)).set(Counter.SYMBOL_ERRORS, 1000);
    try (LiveWatch watch = new LiveWatch(sim)) {
      sim.port(first(kind)).swapLidWith(second(kind));

      watch.fabric().resets().reset(Selection.ofPorts(List.of(first(kind))), false, "a test");
      watch.fabric().poll();

      assertThat(sim.port(first(kind)).counter(Counter.SYMBOL_ERRORS)).isZero();
      assertThat(sim.port(second(kind)).counter(Counter.SYMBOL_ERRORS)).isEqualTo(1000);
      assertThat(watch.read(first(kind), "SymbolErrorCounter")).isEqualTo(0L);
      assertThat(watch.read(second(kind), "SymbolErrorCounter")).isEqualTo(1000L);
    }
  }
}
