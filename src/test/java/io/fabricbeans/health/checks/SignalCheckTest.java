package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.DisablePolicy;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.WatchedTest;
import io.fabricbeans.snapshot.physical.SignalLimits;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class SignalCheckTest extends WatchedTest {
  private static final int PMLP = 0x5002;
  private static final int PLIB = 0x500A;
  private static final String CABLE = "leaf02[5] <-> spine01[2]: ";

  private final SimulatedPort uplink = sim.port(UPLINK);

  private void inspect(String target) {
    watch.call("inspect", target);
    watch.poll();
  }

  private String serial() {
    return " (cable S/N " + uplink.cableSerialNumber() + ")";
  }

  @Test
  void healthyOpticsAndCopperAreOk() {
    uplink.copper();
    watch.start();
    inspect("all");
    assertThat(watch.status("signal")).isEqualTo(Status.OK);
    assertThat(watch.read(UPLINK, "CableType")).isEqualTo("passive copper");
    assertThat(watch.read(UPLINK, "RxPowerDbm")).isNull();
    assertThat(watch.read(UPLINK, "ModuleTemperatureCelsius")).isNull();
    assertThat(watch.read(UPLINK, "SymbolBer")).isEqualTo(0.0);
    assertThat((Double[]) watch.read(DOWNLINK, "RxPowerDbm")).hasSize(4);
    assertThat((Long[]) watch.read(DOWNLINK, "FecHistogram")).isNotEmpty();
    assertThat(watch.read(DOWNLINK, "DiagnosticsAgeSeconds")).isEqualTo(30L);
  }

  @Test
  void bothEndsAreOneFindingThatKeepsItsStartAndCloses() {
    uplink.bitErrorRates(3e-5, 0, 0).peer().rxPower(2, -20);
    watch.start();
    inspect("all");
    assertThat(watch.findings("signal"))
        .containsExactly(
            "WARNING "
                + CABLE
                + "raw BER 3e-5 above 1e-5 at leaf02[5]; lane 2 Rx power -20 dBm below -10 at"
                + " spine01[2]"
                + serial());
    Instant since = watch.since("signal");

    uplink.peer().rxPower(2, 0);
    uplink.receiveFor(Duration.ofMinutes(1));
    inspect("all");
    assertThat(watch.since("signal")).isNotNull().isEqualTo(since);

    uplink.bitErrorRates(1e-9, 0, 0).receiveFor(Duration.ofMinutes(50));
    inspect("all");
    assertThat(watch.status("signal")).isEqualTo(Status.OK);
    watch.pollAfter(Duration.ofMinutes(30));
    assertThat(watch.events("finding.")).hasSize(2);
  }

  @Test
  void aReadingThatLacksTheLanesMendsNoDimLane() {
    uplink.rxPower(0, -20);
    watch.start();
    inspect("all");
    sim.node(UPLINK.node()).refuseRegisters(Set.of(PMLP));
    inspect("all");
    assertThat(watch.status("signal")).isEqualTo(Status.WARNING);
  }

  @Test
  void symbolErrorsAreCriticalFromTheThird() {
    watch
        .withSettings(
            null,
            null,
            Thresholds.DEFAULTS.withPhysical(new SignalLimits(1.0, 1.0, 1e-15, 3, Duration.ZERO)),
            DisablePolicy.DEFAULTS)
        .start();
    inspect("all");
    uplink.addSymbolBitErrors(2).receiveFor(Duration.ofSeconds(1));
    inspect("leaf02:5");
    assertThat(watch.status("signal")).isEqualTo(Status.OK);
    uplink.addSymbolBitErrors(1);
    inspect("leaf02:5");
    assertThat(watch.status("signal")).isEqualTo(Status.CRITICAL);
  }

  @Test
  void aCableIsOneFindingInNodeToo() {
    uplink.bitErrorRates(1e-9, 1e-10, 0);
    watch.start();
    inspect("all");
    uplink.add(Counter.SYMBOL_ERRORS, 500);
    watch.poll();
    assertThat(watch.findings("errors")).singleElement().asString().endsWith(serial());
    assertThat(watch.check("node", "node=leaf02").verdict().groups())
        .extracting(each -> each.status() + " " + each.text())
        .containsExactly(
            "CRITICAL "
                + CABLE
                + "SymbolErrorCounter +500 at leaf02[5]; effective BER 1e-10 above 1e-13 at"
                + " leaf02[5]"
                + serial());
  }

  @Test
  void aDeadLinkIsNamedWithItsReasonAndItsSerialNumberOutlivesARestart() {
    watch.start();
    inspect("all");
    String serial = uplink.cableSerialNumber();
    uplink.unlink();
    uplink.linkDownReason(2);
    watch.poll();
    assertThat(watch.findings("links"))
        .containsExactly("CRITICAL " + CABLE + "down (cable S/N " + serial + ")");
    inspect("leaf02:5");
    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .contains("last reason: ", (String) watch.read(UPLINK, "LinkDownReason"), serial);
    assertThat(watch.read(UPLINK, "Diagnosis")).isNotNull();
    assertThat(watch.read(UPLINK, "RawBer")).isNull();

    watch.close();
    watch.start();
    assertThat(watch.read(UPLINK, "CableSerialNumber")).isEqualTo(serial);
    assertThat(watch.read(UPLINK, "RawBer")).isNull();
  }

  @Test
  void aHostThatGoesMissingIsNamedWithItsCable() {
    watch.start();
    inspect("all");
    String serial = sim.port(DOWNLINK).cableSerialNumber();
    sim.port(DOWNLINK).unlink();
    watch.poll();
    assertThat(watch.findings("topology")).singleElement().asString().contains(serial);
  }

  @Test
  void aNewCableIsOneEventAndInheritsNoErrors() {
    uplink.bitErrorRates(3e-5, 0, 0);
    watch.start();
    inspect("all");
    uplink.peer().add(Counter.SYMBOL_ERRORS, 5000);
    watch.poll();
    assertThat(watch.status("errors")).isEqualTo(Status.CRITICAL);
    String former = uplink.cableSerialNumber();

    uplink.replaceCable("NEW1");
    watch.poll();
    inspect("leaf02");
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    assertThat(watch.status("signal")).isEqualTo(Status.OK);
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    uplink.receiveFor(Duration.ofMinutes(1));
    inspect("all");
    assertThat((Double) watch.read(UPLINK, "RawBer")).isLessThan(1e-8);
    assertThat(watch.events("cable.replaced"))
        .containsExactly(CABLE + "cable S/N " + former + " was replaced by S/N NEW1");
    assertThat(watch.read(new PortId(TREE.spine(1), 2), "SymbolErrorCounter")).isEqualTo(5000L);
  }

  @Test
  void aFindingStandsOverARestartUntilItsCableIsRead() {
    uplink.bitErrorRates(3e-5, 0, 0);
    watch.start();
    inspect("all");
    Instant since = watch.since("signal");
    watch.close();
    watch.start();
    inspect("leaf01");
    assertThat(watch.check("signal", "").output())
        .startsWith("FABRIC SIGNAL WARNING")
        .contains("partial");
    inspect("all");
    assertThat(watch.since("signal")).isEqualTo(since);
    assertThat(watch.events("finding.")).isEmpty();
  }

  @Test
  void staleReadingsAreUnknownAndAreNotPublished() {
    watch.start();
    inspect("all");
    watch.pollAfter(Duration.ofMinutes(44));
    assertThat(watch.status("signal")).isEqualTo(Status.OK);
    watch.pollAfter(Duration.ofMinutes(2));
    assertThat(watch.status("signal")).isEqualTo(Status.UNKNOWN);
    assertThat(watch.status("hardware")).isEqualTo(Status.UNKNOWN);
    assertThat(watch.read(UPLINK, "RawBer")).isNull();
    assertThat(watch.check("node", "node=node0005").output())
        .startsWith("FABRIC NODE OK")
        .contains("partial");
  }

  @Test
  void aFabricThatOffersNothingIsUnknownOnlyWhenAsked() {
    sim.everyNode(SimulatedNode::refuseVendorMads);
    watch.start();
    watch.tickUntil(() -> !watch.fabric().snapshot().physical().inFirstPass());
    assertThat(watch.call("inspect", "all")).asString().contains("refused or ignored");
    assertThat(watch.check("signal", "").output())
        .startsWith("FABRIC SIGNAL UNKNOWN: no port reports");
    assertThat(watch.check("hardware", "").output())
        .startsWith("FABRIC HARDWARE UNKNOWN: no switch reports");
    assertThat(FabricCheck.offeredIn(watch.fabric().situation()))
        .doesNotContain(FabricCheck.SIGNAL, FabricCheck.HARDWARE);
    assertThat(watch.check("node", "node=leaf02").verdict().status()).isEqualTo(Status.OK);
  }

  @Test
  void tryingOneSwitchWithThePassOffTurnsNoCheckOn() {
    watch
        .withSettings(MonitorSettings.DEFAULTS.withDiagnostics(false, Duration.ofMinutes(15)))
        .start();
    inspect("leaf02");
    assertThat(watch.read(UPLINK, "RawBer")).isNotNull();
    assertThat(watch.check("signal", "").output()).contains("UNKNOWN", "diagnostics.enabled");
    assertThat((String[]) watch.read("Checks"))
        .contains("links")
        .doesNotContain("signal", "hardware");
  }

  @Test
  void aPortIsListedWithItsFarEndWorstFirst() {
    uplink.peer().rxPower(1, -20);
    watch.start();
    inspect("leaf02:5");
    assertThat((CompositeData[]) watch.call("listSignals", "leaf02:5"))
        .extracting(each -> each.get("port"))
        .containsExactly("spine01[2]", "leaf02[5]");
    assertThat((CompositeData[]) watch.call("listSignals", "leaf02"))
        .extracting(each -> each.get("port"))
        .startsWith("spine01[2]")
        .hasSize(9);
  }

  @Test
  void itSaysHowManyOfTheLinkedPortsWereMeasured() {
    sim.everyNode(node -> node.refuseRegisters(Set.of(PLIB)));
    watch.start();
    inspect("all");
    sim.port(DOWNLINK).unlink();
    watch.poll();
    Topology topology = watch.fabric().snapshot().topology();

    assertThat(watch.check("signal", "").output())
        .contains(
            "no switch's port measured, %d of %d ports read"
                .formatted(topology.count(NodeKind.HCA), 2 * topology.links().count()));
  }

  @Test
  void onlyTheLanesInUseAreJudged() {
    uplink.trainAt(new LinkRate(Width.X2, Speed.HDR));
    uplink.rxPower(2, -40).rxPower(3, -40);
    watch.start();
    inspect("all");
    assertThat(watch.status("signal")).isEqualTo(Status.OK);
    assertThat((Double[]) watch.read(UPLINK, "RxPowerDbm")).hasSize(2);

    uplink.rxPower(1, -40);
    inspect("all");
    assertThat(watch.status("signal")).isEqualTo(Status.WARNING);
  }

  @Test
  void anNdrLinkIsCriticalFromItsThirdSymbolErrorInTwelveMinutes() {
    uplink.trainAt(new LinkRate(Width.X4, Speed.NDR));
    watch.start();
    inspect("all");
    uplink.addSymbolBitErrors(3).receiveFor(Duration.ofMinutes(10));
    inspect("all");

    assertThat(watch.findings("signal"))
        .containsExactly(
            "CRITICAL " + CABLE + "3 symbol errors within 12 min at leaf02[5]" + serial());
  }
}
