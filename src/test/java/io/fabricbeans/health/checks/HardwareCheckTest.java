package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.Set;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class HardwareCheckTest extends WatchedTest {
  private static final int MFCR = 0x9001;
  private static final int MFSL = 0x9004;
  private static final int FORE = 0x9007;
  private static final int MTMP = 0x900A;
  private static final int MSPS = 0x900D;

  private final SimulatedNode leaf = sim.node(UPLINK.node());

  private void inspect() {
    watch.call("inspect", "all");
    watch.poll();
  }

  private Object read(String attribute) {
    return watch.read(BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, UPLINK.node()), attribute);
  }

  @Test
  void aWaterCooledSwitchThatItsChassisPowersIsHealthy() {
    leaf.waterCooled().chassisPowered();
    watch.start();
    inspect();
    assertThat(watch.check("hardware", "").output())
        .startsWith("FABRIC HARDWARE OK: no faults, 7 of 7 switches read (");
    assertThat((Integer[]) read("FanRpm")).isEmpty();
    assertThat((CompositeData[]) read("PowerSupplies"))
        .extracting(each -> each.get("present"))
        .containsExactly(false, false);
  }

  @Test
  void eachPartIsAFindingAndHeatIsCriticalFromTheWarningLevel() {
    leaf.temperature(104.875).supply(0, true, false).fan(3, 100).fan(4, 30_000);
    watch.start();
    inspect();
    assertThat(watch.findings("hardware"))
        .satisfiesExactly(
            fans ->
                assertThat(fans)
                    .startsWith("WARNING switch leaf02 (S/N " + read("SerialNumber"))
                    .endsWith("fan 3 at 100 rpm below 4000, fan 4 at 30000 rpm above 25000"),
            supply -> assertThat(supply).contains("WARNING", "power supply 0 has bad output"));
    leaf.temperature(105);
    inspect();
    assertThat(watch.findings("hardware"))
        .hasSize(3)
        .first()
        .asString()
        .contains("CRITICAL", "105 C");
    assertThat(read("TemperatureCelsius")).isEqualTo(105.0);
    assertThat(watch.check("node", "node=leaf02").verdict().groups()).hasSize(3);
  }

  @Test
  void aSupplyThatWasGoodIsMissedOverARestartUntilAccepted() {
    watch.start();
    inspect();
    watch.close();
    leaf.supply(1, false, false);
    watch.start();
    inspect();
    assertThat(watch.findings("hardware"))
        .singleElement()
        .asString()
        .contains("power supply 1 worked earlier and is gone");

    assertThat(watch.call("acceptBaseline", "leaf02")).asString().contains("lack power supply 1");
    inspect();
    assertThat(watch.status("hardware")).isEqualTo(Status.OK);
  }

  @Test
  void aRestartWarnsUntilTheSwitchHasBeenUpForAnHour() {
    leaf.uptime(Duration.ofMinutes(50));
    watch.start();
    inspect();
    assertThat(watch.findings("hardware"))
        .singleElement()
        .asString()
        .contains("WARNING", "leaf02", "restarted");
    watch.pollAfter(Duration.ofMinutes(10));
    assertThat(watch.status("hardware")).isEqualTo(Status.OK);
  }

  @Test
  void aSerialNumberIsATargetAndSensorsThatWereNotReadShowTheirAge() {
    watch.start();
    inspect();
    String cable = sim.port(UPLINK).cableSerialNumber();
    assertThat(watch.call("inspect", cable)).asString().contains("2 ports");
    assertThat((CompositeData[]) watch.call("listCables", cable))
        .extracting(each -> each.get("serialNumber"))
        .containsExactly(cable);
    watch.poll();
    assertThat((CompositeData[]) watch.call("listSwitches", read("SerialNumber")))
        .extracting(each -> each.get("name") + " " + each.get("ageSeconds"))
        .containsExactly("leaf02 30");
  }

  @Test
  void anUptimeIsNoMeasurement() {
    sim.everyNode(node -> node.refuseRegisters(Set.of(MTMP, MSPS, MFCR)));
    leaf.temperature(120);
    watch.start();
    inspect();

    assertThat(watch.check("hardware", "").output())
        .startsWith("FABRIC HARDWARE UNKNOWN: no switch reports");
  }

  @Test
  void itSaysWhichSwitchesAndPartsWereNotMeasured() {
    leaf.withoutRegisters();
    sim.node(TREE.leaf(1)).refuseRegisters(Set.of(MSPS));
    watch.start();
    inspect();

    assertThat(watch.check("hardware", "").output())
        .startsWith(
            "FABRIC HARDWARE OK: no faults, 1 switch measured only in part, 6 of 7 switches read")
        .contains("not measured: leaf02", "power supplies not measured: leaf01");
  }

  @Test
  void aStoppedFanNeedsNoLimits() {
    leaf.refuseRegisters(Set.of(MFSL, FORE)).fan(2, 0);
    watch.start();
    inspect();

    assertThat(watch.findings("hardware")).singleElement().asString().endsWith("fan 2 has stopped");
  }

  @Test
  void withoutLimitsTheSwitchsOwnVerdictOnAFanCounts() {
    leaf.refuseRegisters(Set.of(MFSL)).fan(1, 900).fan(6, 30_000);
    watch.start();
    inspect();

    assertThat(watch.findings("hardware"))
        .singleElement()
        .asString()
        .endsWith("fan 1 at 900 rpm out of range, fan 6 at 30000 rpm out of range");
  }
}
