package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.sources.omnipath.sim.SimulatedFabric;
import io.fabricbeans.sources.omnipath.sim.SimulatedFrontEnd;
import io.fabricbeans.testbed.Ibsim;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One daemon on an untidy fabric under ibsim and a broken Omni-Path one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OddFabricsPageIT {
  private static final FatTree OMNI_PATH = FatTree.of(2, 2, 2);
  private static final Blueprint UNTIDY = Blueprint.tree(1, 10, 1, 1, 1, 1);

  private static Browser browser;
  private static MapPicture map;
  private static Ibsim ibsim;
  private static SimulatedFrontEnd frontEnd;
  private static RunningDaemon daemon;

  @BeforeAll
  static void start() throws Exception {
    IntStream.rangeClosed(1, 10)
        .forEach(n -> UNTIDY.describe("leaf" + n, "hpc-dc1-rack%02d-ib-leaf-sw1".formatted(n)));
    UNTIDY
        .cable("node0002 mlx5_0", "leaf2")
        .cable(UNTIDY.port("leaf3", 10), UNTIDY.port("leaf3", 11));
    ibsim = Ibsim.start(UNTIDY.topology());
    SimulatedFabric fabric = new SimulatedFabric(OMNI_PATH.topology());
    frontEnd = SimulatedFrontEnd.start(fabric, Duration.ofHours(1), null);
    frontEnd.performance().sweep(Instant.now());
    String address = frontEnd.host() + ":" + frontEnd.port();
    daemon =
        RunningDaemon.serve()
            .set("omni-path.fe", address)
            .set("fabric-names", address + "=opa")
            .set("poll-interval", "1h")
            .set("discovery-interval", "2h")
            .environment(ibsim.environment(UNTIDY.guid("node0001 mlx5_0")))
            .in(ibsim.folder())
            .start();
    browser = Browser.chromium();
    map = new MapPicture(browser);
    eventually(OddFabricsPageIT::sweep);
    ibsim.setCounter(UNTIDY.port("leaf3", 10), "PortCounters.SymbolErrorCounter", 20);
    fabric.count(OMNI_PATH.uplink(1, 1), Counter.XMIT_DISCARDS, 700);
    fabric.count(OMNI_PATH.uplink(1, 1), Counter.CONGESTION_DISCARDS, 700);
    fabric.count(OMNI_PATH.uplink(1, 1), Counter.RCV_ERRORS, 30);
    fabric.unlink(OMNI_PATH.uplink(2, 1));
    frontEnd.performance().sweep(Instant.now().plusSeconds(1));
    sweep();
  }

  private static void sweep() throws Exception {
    for (String fabric : List.of("fabric0", "opa")) {
      daemon.invoke("fabricbeans:type=Fabric,fabric=" + fabric, "sweep");
    }
  }

  @AfterAll
  static void stop() throws Exception {
    if (browser != null) {
      browser.reset();
    }
    for (AutoCloseable each : new AutoCloseable[] {daemon, ibsim, frontEnd}) {
      if (each != null) {
        each.close();
      }
    }
  }

  private static void open(String route, String selector) {
    browser.open(daemon.url() + "/#/" + route);
    eventually(() -> assertThat(browser.element(selector).isDisplayed()).isTrue());
  }

  @Test
  @Order(1)
  void theWorstFabricComesFirst() {
    open("", ".findings");

    assertThat(browser.text("h1")).isEqualTo("opa");
    assertThat(browser.text(".findings")).contains("CRITICAL", "down");
  }

  @Test
  @Order(2)
  void omniPathsDiscardsAreNoErrorsAndOneLineStandsForItsBitErrorRates() {
    open(
        "fabric=opa&node=" + OMNI_PATH.leaf(1) + "&port=" + OMNI_PATH.uplink(1, 1).number(),
        "tr.chosen");

    assertThat(browser.text("tr.chosen td.rising")).isEqualTo("30");
    eventually(() -> assertThat(browser.element(".charts .remarks")).isNotNull());
    assertThat(browser.text("#view"))
        .containsOnlyOnce("this fabric has no bit error rates")
        .doesNotContain("Bit error rates at");
  }

  @Test
  @Order(2)
  void onOmniPathOneLineStandsForTheMapOfTheSignalAndItsLeaders() {
    open("fabric=opa&mode=signal", "#leaders .signal p");

    assertThat(browser.element("#map-canvas").isDisplayed()).isFalse();
    assertThat(browser.texts("#map-legend, #leaders .signal p"))
        .hasSize(2)
        .allMatch(line -> line.contains("this fabric has no bit error rates"));
  }

  @Test
  @Order(3)
  void theMapTellsLeavesApartCountsAdaptersAndMarksALoop() {
    open("fabric=fabric0", "#map-canvas[data-switches]");

    assertThat(map.labels(".switch"))
        .hasSize(11)
        .doesNotHaveDuplicates()
        .anyMatch(label -> label.contains("rack07"));
    assertThat(map.labels("#" + UNTIDY.guid("leaf2") + "-hosts")).containsExactly("1 adapter");
    assertThat(map.labels("edge.loop.WARNING")).containsExactly("▲ errors");
    assertThat(map.pixelsBetweenBoxes("warning-bright")).isGreaterThan(100);
  }

  @Test
  @Order(4)
  void aHostThatMovesToAnotherPortIsStillOneAdapter() throws Exception {
    PortId host = UNTIDY.port("node0004 mlx5_0", 1);
    ibsim.unlink(host);
    ibsim.console("Link " + ibsim.nameOf(host) + " " + ibsim.nameOf(UNTIDY.port("leaf4", 10)));
    eventually(
        () -> {
          sweep();
          assertThat(daemon.command("links", "node0004", "--fabric", "fabric0").out())
              .contains("sw1[10]");
        });

    open("fabric=fabric0", "#map-canvas[data-switches]");

    assertThat(map.labels("#" + UNTIDY.guid("leaf4") + "-hosts"))
        .singleElement()
        .asString()
        .contains("1 adapter")
        .doesNotContain(" of ");
  }
}
