package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PhysicalLayerIT {
  private static final RunningDaemon DEMO = RunningDaemon.sharedDemo();

  @BeforeAll
  static void awaitFirstPass() {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !DEMO.http().get("/checks/signal").asString().contains("first pass"));
  }

  private static JsonNode json(String... arguments) throws IOException {
    Run.Result result = DEMO.command(arguments);
    assertThat(result.exit()).as(result.err()).isZero();
    return new ObjectMapper().readTree(result.out());
  }

  @Test
  void aRisingRawRateIsNamedWithItsSerialNumberWhileEveryClassicCounterStaysZero()
      throws Exception {
    JsonNode rows = json("inspect", "leaf02[12]", "--format", "json");
    String port =
        BeanNames.port(
                "fabric0",
                new PortId(Guid.parse(rows.get(0).get("guid").asText()).orElseThrow(), 12))
            .toString();
    String serial = (String) DEMO.attribute(port, "CableSerialNumber");
    double first = rows.get(1).get("rawBer").asDouble();

    Run.Result signal = DEMO.check("signal");
    assertThat(signal.exit()).isEqualTo(1);
    assertThat(signal.out().lines())
        .anySatisfy(line -> assertThat(line).contains("leaf02[12]", "raw BER", "S/N " + serial));
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              DEMO.invoke("fabricbeans:type=Fabric,fabric=fabric0", "inspect", "leaf02:12");
              return (Double) DEMO.attribute(port, "RawBer") > first * 1.001;
            });
    assertThat(DEMO.attribute(port, "SymbolErrorCounter")).isEqualTo(0L);
    for (Counter counter : Counter.ALL) {
      if (counter.kind() == Counter.Kind.ERROR) {
        assertThat(DEMO.attribute(port, counter.label())).as(counter.label()).isIn(0L, null);
      }
    }
    assertThat(DEMO.check("errors").out()).doesNotContain("leaf02[12]");
  }

  @Test
  void theDimLaneTheFailedSupplyAndTheHotSwitchAreNamed() {
    assertThat(DEMO.check("signal").out())
        .startsWith("FABRIC SIGNAL WARNING: 2 cables")
        .containsPattern("lane 2 Rx power -14 dBm below -6 at leaf01\\[7] \\(cable S/N \\w+");
    Run.Result hardware = DEMO.check("hardware");
    assertThat(hardware.exit()).isEqualTo(2);
    assertThat(hardware.out())
        .containsPattern("\\[CRITICAL] switch spine03 \\(S/N \\w+\\): temperature 108 C")
        .containsPattern("\\[WARNING] switch leaf05 \\(S/N \\w+\\): power supply 1 has bad output");
  }

  @Test
  void theCommandsListWhatIsKnownWorstFirstInTablesThatFit() throws IOException {
    assertThat(json("inventory", "switches", "--format", "json").get(0).get("faults")).isNotEmpty();
    assertThat(DEMO.command("inventory", "cables", "leaf02:12", "--format", "csv").out().lines())
        .satisfiesExactly(
            heading ->
                assertThat(heading)
                    .isEqualTo(
                        "fabric,port,peer,linkUp,vendor,partNumber,serialNumber,type,lengthMeters"),
            near ->
                assertThat(near)
                    .startsWith("fabric0,\"leaf02[12]\",\"spine04")
                    .doesNotContain(",,"),
            far -> assertThat(far).startsWith("fabric0,\"spine04").contains("optical module"));
    for (String command : List.of("inventory cables", "inventory adapters", "inspect leaf05")) {
      assertThat(DEMO.command(command.split(" ")).out().lines())
          .hasSizeGreaterThan(10)
          .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(120));
    }
  }

  @Test
  void aReaderMayListButNotInspect() {
    assertThat(call("listCables")).isEqualTo(200);
    assertThat(call("inspect")).isEqualTo(403);
  }

  private static int call(String operation) {
    return DEMO.http(RunningDaemon.READER)
        .contentType("application/json")
        .body(
            Map.of(
                "type",
                "exec",
                "mbean",
                "fabricbeans:type=Fabric,fabric=fabric0",
                "operation",
                operation,
                "arguments",
                List.of("leaf01")))
        .post("/jolokia/")
        .jsonPath()
        .getInt("status");
  }

  @Test
  void activeServicesAreGeneratedButPassiveOnesOnlyWhenConfigured() {
    assertThat(generate()).contains("fabric0-signal", "fabric0-hardware");
    assertThat(generate("--passive"))
        .contains("fabric0-links")
        .doesNotContain("signal", "hardware");
    assertThat(generate("--passive", "--set", "passive.extra-checks=signal"))
        .contains("fabric0-signal")
        .doesNotContain("hardware");
  }

  private static String generate(String... options) {
    return Run.fabricbeans("generate", "nagios", "-p", "" + DEMO.httpPort())
        .with(options)
        .finish()
        .out();
  }
}
