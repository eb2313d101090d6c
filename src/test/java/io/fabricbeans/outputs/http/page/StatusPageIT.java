package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The page in a real browser, on a daemon that watches ibsim. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StatusPageIT {
  private static final FatTree TREE = FatTree.of(2, 3, 2);
  private static final String MARKUP = "<img src=x onerror=alert(1)><b id='x'>&amp;";

  private static Browser browser;
  private static Ibsim ibsim;
  private static RunningDaemon daemon;

  @BeforeAll
  static void start() throws IOException {
    browser = new Browser();
    ibsim =
        Ibsim.start(
            Topology.of(
                TREE.topology().nodes().values().stream().map(StatusPageIT::withMarkup).toList(),
                TREE.topology().origin()));
    daemon =
        RunningDaemon.serve()
            .set("poll-interval", "1h")
            .set("discovery-interval", "2h")
            .environment(ibsim.environment(TREE.host(1)))
            .in(ibsim.folder())
            .start()
            .awaitFirstSweep();
  }

  private static Node withMarkup(Node node) {
    return node.guid().equals(TREE.leaf(2))
        ? new Node(node.guid(), MARKUP, node.hardware(), node.ports())
        : node;
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable each : new AutoCloseable[] {daemon, ibsim, browser}) {
      if (each != null) {
        each.close();
      }
    }
  }

  @BeforeEach
  void openTheOverview() {
    browser.open(daemon.url());
    eventually(() -> assertThat(browser.text("#map-legend")).contains("no finding"));
  }

  @Test
  @Order(1)
  void aPulledCableAppearsWithoutAReloadAndLeadsToItsPort() throws Exception {
    PortId uplink = TREE.uplink(3, 2);
    String end = "leaf03[" + uplink.number() + "]";
    assertThat(browser.text(".findings")).doesNotContain(end);
    assertThat(browser.text("#age")).contains("Polled").doesNotContainIgnoringCase("simulated");
    browser.run("window.sameDocument = true");

    ibsim.unlink(uplink);
    sweep();

    eventually(() -> assertThat(browser.text(".findings")).contains("CRITICAL", end, "down"));
    assertThat(browser.texts(".findings .advice")).contains(Kind.DOWN.advice());
    assertThat(browser.text(".check.CRITICAL")).contains("links", "1 down");
    assertThat(browser.title()).contains("CRITICAL");
    eventually(() -> assertThat(browser.labels("edge.missing.CRITICAL")).containsExactly("✕ down"));
    browser.click(".findings", end);
    eventually(() -> assertThat(browser.text(".cable h2")).startsWith("Port " + uplink.number()));
    assertThat(browser.text("h1")).isEqualTo("leaf03");
    assertThat(browser.text(".cable"))
        .contains("Down", "should be spine02[3]", "SymbolErrorCounter");
    eventually(() -> assertThat(browser.text(".events")).contains("link.down"));

    ibsim.relink(uplink);

    eventually(
        () -> {
          sweep();
          assertThat(browser.text("tr.chosen")).contains("Active");
        });
    assertThat(browser.run("return window.sameDocument")).isEqualTo(true);
  }

  @Test
  void aMissingSwitchStaysOnTheMapAndItsNameStaysText() throws Exception {
    List<PortId> uplinks = List.of(TREE.uplink(2, 1), TREE.uplink(2, 2));
    uplinks.forEach(ibsim::unlink);
    try {
      sweep();
      eventually(() -> assertThat(browser.text(".findings")).contains("switch " + MARKUP));
      eventually(
          () ->
              assertThat(browser.labels(".switch.missing"))
                  .singleElement()
                  .asString()
                  .contains("missing"));
      eventually(
          () -> {
            browser.pointAt("#" + TREE.leaf(2), 0);
            assertThat(browser.text("#map-tip strong")).isEqualTo(MARKUP);
          });
      assertNoMarkup();

      browser.clickWherePointing();

      eventually(() -> assertThat(browser.text("h1")).isEqualTo(MARKUP));
      assertThat(browser.text(".title")).contains("unreachable");
      assertNoMarkup();
    } finally {
      uplinks.forEach(ibsim::relink);
    }
  }

  @Test
  void findsANodeByNameGuidOrLid() throws Exception {
    Object lid =
        daemon.attribute("fabricbeans:type=Switch,fabric=fabric0,guid=" + TREE.spine(2), "Lid");
    for (Object text : List.of("SPINE02", TREE.spine(2), lid)) {
      search(text.toString());
      assertThat(browser.texts(".matches a")).first().isEqualTo("spine02");
    }
    search("<img");
    assertThat(browser.texts(".matches a")).containsExactly(MARKUP);
    assertNoMarkup();
  }

  @Test
  void findsAHostThatIsDownByItsLidOrItsPortsGuid() throws Exception {
    String bean = "fabricbeans:type=Port,fabric=fabric0,guid=" + TREE.host(6) + ",port=1";
    String lid = daemon.attribute(bean, "Lid").toString();
    String guid = daemon.attribute(bean, "PortGuid").toString();
    ibsim.unlink(TREE.hostPort(6));
    try {
      sweep();
      for (String text : List.of(lid, guid, guid.substring(6))) {
        search(text);
        assertThat(browser.texts(".matches td.text"))
            .anySatisfy(row -> assertThat(row).contains("node0006", "unreachable"));
      }
    } finally {
      ibsim.relink(TREE.hostPort(6));
    }
  }

  @Test
  void showsWhatASilenceHidesOnRequest() throws Exception {
    ibsim.unlink(TREE.uplink(1, 2));
    try {
      sweep();
      assertThat(
              daemon
                  .command(
                      "silence",
                      "leaf01:" + TREE.uplink(1, 2).number(),
                      "--for",
                      "1h",
                      "--reason",
                      "recabling")
                  .exit())
          .isZero();
      eventually(
          () ->
              assertThat(browser.text(".findings"))
                  .contains("1 silenced")
                  .doesNotContain("spine02[1]"));

      browser.click(".findings summary");
      browser.awaitRefresh();

      assertThat(browser.text(".findings details")).contains("spine02[1]", "down");
    } finally {
      ibsim.relink(TREE.uplink(1, 2));
    }
  }

  @Test
  void saysThatALongListOfEventsIsCut() throws Exception {
    for (int n = 0; n < 251; n++) {
      daemon.invoke("fabricbeans:type=Fabric,fabric=fabric0", "silence", "node0002", "1h", "" + n);
      daemon.invoke("fabricbeans:type=Fabric,fabric=fabric0", "unsilence", "node0002");
    }

    browser.open(daemon.url() + "/#/events=true&target=node0002&type=silence");

    eventually(() -> assertThat(browser.text(".events")).contains("the latest 500 of 502 events"));
  }

  @Test
  void theAgeOfTheDataIgnoresTheBrowsersClock() throws Exception {
    sweep();
    browser.run(
        """
        window.fetch = () => Promise.reject(new Error("unplugged"));
        """);
    eventually(() -> assertThat(browser.text("#alarm")).contains("not answering"));
    String before = browser.text("#alarm");

    browser.run("const real = Date.now; Date.now = () => real() + 5 * 3600_000");

    eventually(() -> assertThat(browser.text("#alarm")).isNotEqualTo(before));
    assertThat(browser.text("#alarm")).containsPattern("from \\d+ s ago");
    assertThat(browser.text("#age")).containsPattern("Polled \\d+ (s|min) ago");
  }

  @Test
  void saysSoWhenAnAddressNamesNothing() {
    browser.open(daemon.url() + "/#/fabric=fabric0&node=0x1");
    eventually(() -> assertThat(browser.text("h1")).contains("no node with this GUID"));
    browser.open(daemon.url() + "/#/fabric=<b id='x'>");
    eventually(() -> assertThat(browser.text("h1")).contains("no fabric called “<b id='x'>”"));
    assertThat(browser.text("#alarm")).isEmpty();
  }

  @Test
  void allowsNoInlineCodeAndNoOtherSite() {
    assertThat(daemon.http().get("/").header("Content-Security-Policy"))
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe", "*", "http");
    assertThat(
            (List<?>)
                browser.run(
                    "return performance.getEntriesByType('resource').map(each => each.name)"))
        .isNotEmpty()
        .allSatisfy(url -> assertThat(url).asString().startsWith(daemon.url() + "/page/"));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void raisesTheAlarmWhenTheFabricAndThenTheDaemonGoAwayAndRecovers() throws IOException {
    ibsim.unlink(TREE.hostPort(1));
    assertThatThrownBy(StatusPageIT::sweep).isInstanceOf(RuntimeException.class);
    eventually(() -> assertThat(browser.text("#alarm")).contains("not the fabric as it is now"));
    // Whether routes and partitions are there depends on whether their first pass has ended.
    assertThat(browser.texts(".check.UNKNOWN"))
        .map(text -> text.lines().findFirst().orElseThrow())
        .contains("links", "errors", "congestion", "topology", "sm", "traps", "audit");

    daemon.kill();
    eventually(() -> assertThat(browser.text("#alarm")).contains("The daemon is not answering"));
    assertThat(browser.title()).contains("NO ANSWER");

    daemon =
        RunningDaemon.serve()
            .set("http.port", daemon.httpPort())
            .set("ports", "absent_0:1")
            .start();
    eventually(() -> assertThat(browser.text("h1")).isEqualTo("No fabric is being watched"));
    assertThat(browser.text("#alarm")).isEmpty();
    eventually(
        () -> assertThat(browser.text(".findings")).containsPattern("libibumad|adapter|absent_0"));
    assertThat(browser.element("#map").isDisplayed()).isFalse();
  }

  /** The page is under test, so it should not have to wait for a poll or rely on a trap. */
  private static void sweep() throws Exception {
    daemon.invoke("fabricbeans:type=Fabric,fabric=fabric0", "sweep");
  }

  private static void search(String text) {
    browser.element("#search").clear();
    browser.element("#search").sendKeys(text);
    eventually(() -> assertThat(browser.text(".matches h2")).contains("“" + text + "”"));
  }

  private static void assertNoMarkup() {
    assertThat(browser.texts("main img, main b, #x")).isEmpty();
  }
}
