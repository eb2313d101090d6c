package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The physical layer of Quantum-2 and ConnectX-7, as a capture of a real cluster has it. */
class NdrSignalTest {
  private static final FatTree TREE = FatTree.of(2, 2, 4).at(new LinkRate(Width.X4, Speed.NDR));
  private static final PortId FIRST = TREE.downlink(5);
  private static final PortId SECOND = TREE.downlink(6);

  private final Watch watch = new Watch(TREE.ofRealDevices());

  @AfterEach
  void stop() {
    watch.close();
  }

  private void inspect() {
    watch.start().call("inspect", "all");
    watch.poll();
  }

  @Test
  void aHealthyFabricIsMeasuredWholeAndItsSharpLinksAreNoCables() {
    inspect();

    assertThat(watch.check("signal", "").output())
        .startsWith("FABRIC SIGNAL OK: no cable with a poor signal, 24 of 24 ports read");
    assertThat(watch.check("hardware", "").output())
        .startsWith("FABRIC HARDWARE OK: no faults, 4 of 4 switches read");
  }

  @Test
  void lightComesInWholeSignedDecibels() {
    watch.sim.port(FIRST).rxPower(0, -6.2).rxPower(1, 1.8).rxPower(2, -40);
    inspect();

    assertThat((Double[]) watch.read(FIRST, "RxPowerDbm")).containsExactly(-6.0, 2.0, -40.0, -1.0);
    assertThat(watch.findings("signal"))
        .singleElement()
        .asString()
        .contains(": lane 2 Rx power -40 dBm below -6 at leaf02[1] (");
  }

  @Test
  void copperRetransmitsAndIsHeldToOtherLimitsThanOptics() {
    watch.sim.port(FIRST).copper().bitErrorRates(3e-6, 2e-12, 0);
    watch.sim.port(TREE.downlink(7)).bitErrorRates(3e-6, 2e-12, 0);
    inspect();

    assertThat(watch.read(FIRST, "FecMode")).isEqualTo("RS(271,257) with PLR");
    assertThat(watch.read(TREE.downlink(7), "FecMode")).isEqualTo("RS(544,514)");
    assertThat(watch.findings("signal"))
        .satisfiesExactlyInAnyOrder(
            copper -> assertThat(copper).contains(": raw BER 3e-6 above 1e-6 at leaf02[1]"),
            optics ->
                assertThat(optics).contains(": effective BER 2e-12 above 1e-13 at leaf02[3]"));
  }

  @Test
  void theSerialNumberOfACageNamesBothItsLinks() {
    inspect();
    String serial = watch.sim.port(FIRST).cableSerialNumber();

    assertThat(watch.read(SECOND, "CableSerialNumber")).isEqualTo(serial);
    assertThat(watch.read(TREE.hostPort(5), "CableSerialNumber")).isNotEqualTo(serial);
    assertThat(watch.call("inspect", serial)).asString().contains("4 ports");
  }
}
