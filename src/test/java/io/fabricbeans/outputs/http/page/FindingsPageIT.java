package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.infiniband.sim.DemoScenario;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.WatchedDemo;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Findings, checks, the work list and the ways between them, on the demo under a still clock. */
class FindingsPageIT {
  private static final FatTree TREE = FatTree.of(4, 6, 8);
  private static final PageServer SERVER = new PageServer();
  private static WatchedDemo demo;

  private final Browser browser = Browser.chromium();

  @BeforeAll
  static void start() {
    demo = WatchedDemo.of(DemoScenario.DEFAULT);
  }

  @AfterEach
  void leave() {
    browser.reset();
  }

  @AfterAll
  static void stop() {
    SERVER.close();
    demo.close();
  }

  private void open(String route, String selector) {
    open(demo.watch().fabrics(), route, selector);
  }

  private void open(Fabrics fabrics, String route, String selector) {
    browser.open(SERVER.show(fabrics) + "#/" + route);
    await(selector);
  }

  private void await(String selector) {
    eventually(() -> assertThat(browser.element(selector).isDisplayed()).isTrue());
  }

  @Test
  void onALaptopEveryFindingComesIntoSightAsThePageScrolls() {
    browser.resize(1280, 800);
    open("", ".findings tr");
    int all = Integer.parseInt(browser.inSight(".findings .card-head .muted").get(0));

    Set<String> seen = new HashSet<>();
    for (int top = 0; top < 2000; top += 400) {
      browser.run("scrollTo(0, arguments[0])", top);
      seen.addAll(browser.inSight(".findings tr"));
    }

    assertThat(all).isGreaterThanOrEqualTo(10);
    assertThat(seen).hasSize(all);
  }

  @Test
  void aLongListOfFindingsEndsWithTheCountOfTheRest() {
    try (Watch watch = new Watch(TREE.topology()).start()) {
      IntStream.rangeClosed(2, 31)
          .forEach(host -> watch.sim.port(TREE.downlink(host)).stickInInit());
      watch.sweep();
      watch.pollAfter(Duration.ofMinutes(5));
      browser.resize(1280, 800);
      open(watch.fabrics(), "", ".findings summary");

      int rest = Integer.parseInt(browser.text(".findings .card-head .muted")) - 25;
      browser.scrollTo(".findings summary");
      assertThat(browser.inSight(".findings summary"))
          .containsExactly("Show " + rest + " more findings");
      browser.click(".findings summary");
      browser.scrollTo(".findings details");
      assertThat(browser.inSight(".findings details tr")).hasSize(rest);
    }
  }

  @Test
  void aLinkInAnAuditFindingLeadsToThatFindingOnThePortsPage() {
    open("", ".audit tr");

    browser.click(".audit", "leaf06[6]");

    await(".cable");
    assertThat(browser.inSight(".findings tr.here"))
        .singleElement()
        .asString()
        .contains("audit", "MTU");
    assertThat(browser.inSight(".title .badge")).noneMatch(badge -> badge.contains("OK"));
  }

  @Test
  void aPortInAFindingOfTheMonitorLeadsToThatFindingOnThePortsPage() {
    try (Watch watch = new Watch(TREE.topology())) {
      watch.sim.node(TREE.host(9)).silent(true);
      open(watch.start().fabrics(), "check=monitor", ".findings tr");

      browser.click(".findings", "leaf02[1]");

      await(".cable");
      assertThat(browser.inSight(".findings tr.here"))
          .anySatisfy(row -> assertThat(row).contains("monitor", "link but no answer"));
    }
  }

  @Test
  void aSwitchWhoseFindingsAreAllSilencedIsNotCalledOk() {
    try (Watch watch = new Watch(TREE.topology()).start()) {
      watch.call("silence", "spine01", "2h", "firmware");
      watch.sim.node(TREE.spine(1)).unlink();
      watch.sweep();
      open(watch.fabrics(), "node=" + TREE.spine(1), ".findings summary");

      assertThat(browser.text(".title")).contains("silenced").doesNotContain("OK");
    }
  }

  @Test
  void aHostListInAFindingLeadsToItsHosts() {
    open("check=congestion", ".findings tr");

    browser.click(".findings .text a[href*=search]");

    await(".matches tr");
    assertThat(browser.inSight(".matches td.text a"))
        .hasSizeGreaterThan(1)
        .allMatch(name -> name.startsWith("node"));
  }

  @Test
  void everyCheckShowsWhatItReadAndOpensItsOwnFindings() {
    browser.resize(1280, 800);
    open("", ".check");
    assertThat(browser.inSight(".check h2"))
        .contains(Stream.of(FabricCheck.values()).map(FabricCheck::label).toArray(String[]::new));
    assertThat(browser.inSight(".check p"))
        .allSatisfy(summary -> assertThat(summary).containsPattern("\\d+ of \\d+ [\\w ]+ read"));

    browser.click(".check[href*=routes]");

    eventually(
        () ->
            assertThat(browser.inSight(".findings h2"))
                .containsExactly("Findings of the routes check"));
    assertThat(browser.inSight(".findings tr"))
        .isNotEmpty()
        .allMatch(row -> row.contains("routes"));
  }

  @Test
  void theWorkListSaysWhatToTouchAndLeadsThere() {
    open("", ".views");
    browser.click(".views", "Work list");
    await(".work tr");
    browser.scrollTo(".work a[href$='" + TREE.leaf(1) + "&port=7']");

    assertThat(browser.inSight(".work tr"))
        .anySatisfy(
            row ->
                assertThat(row)
                    .contains(
                        "cable leaf01[7] <-> node0007",
                        Kind.POOR_SIGNAL.advice(),
                        "cage 4/1",
                        "S/N SIM020000001007",
                        "lane 2 Rx power",
                        "cuts off node[0007-0008]"));
    browser.click(".work", "node0008 mlx5_0[1]");
    eventually(() -> assertThat(browser.text("h1")).isEqualTo("node0008 mlx5_0"));
  }

  @Test
  void theModeTheSpanAndTheFocusOutlastTheOtherEndEscAndBack() {
    browser.resize(1280, 800);
    open("mode=load", "#map-canvas[data-mode=load]");
    browser.click(".findings", "leaf04[10]");
    browser.click(".history", "24h");
    eventually(() -> assertThat(browser.text(".history [aria-current=true]")).isEqualTo("24h"));

    browser.scrollTo(".cable .facts");
    browser.click(".cable .facts a");
    eventually(() -> assertThat(browser.text("h1")).startsWith("spine"));
    assertThat(browser.text(".history [aria-current=true]")).isEqualTo("24h");
    assertThat(browser.inSight(":focus")).containsExactly("leaf04[10]");

    browser.press("/leaf");
    await(".matches tr");
    browser.press(Keys.ESCAPE);
    eventually(() -> assertThat(browser.inSight(":focus")).containsExactly("leaf04[10]"));
    assertThat(browser.text("h1")).startsWith("spine");
    assertThat(browser.text(".history [aria-current=true]")).isEqualTo("24h");

    browser.scrollTo(".title");
    browser.click(".title", Watch.FABRIC);
    await("#map-canvas[data-mode=load]");
    browser.click(".audit", "leaf06[6]");
    await(".cable");
    assertThat(browser.text(".history [aria-current=true]")).isEqualTo("24h");
    browser.back();
    eventually(() -> assertThat(browser.inSight(".audit :focus")).containsExactly("leaf06[6]"));
  }

  @Test
  void aSnapshotFileSaysWhatItIsAndShowsItsSoakAndItsPlan() throws Exception {
    SavedFabric saved =
        SnapshotFile.read(
                Path.of("src/test/resources/io/fabricbeans/state/saved/version-1.snapshot"))
            .with(
                List.of(
                    new SavedTest(
                        "soak",
                        Status.OK,
                        "no errors in 10m",
                        new Coverage(2, 2, "link"),
                        List.of()),
                    new SavedTest(
                        "plan",
                        Status.CRITICAL,
                        "1 cable missing",
                        new Coverage(2, 2, "cable"),
                        List.of(
                            new SavedTest.Remark(
                                Status.CRITICAL,
                                "plan-missing",
                                "row 7 is not up",
                                "Plug it in.")))));
    try (Fabrics fabrics = Fabrics.showing(saved)) {
      open(fabrics, "", "#map-canvas canvas");

      assertThat(browser.inSight("#saved p"))
          .singleElement()
          .asString()
          .contains(
              "Saved fabric: version-1.snapshot, of 2030-06-0", "soak (OK)", "plan (CRITICAL)");
      assertThat(browser.inSight(".check")).anyMatch(tile -> tile.contains("no errors in 10m"));
      assertThat(browser.inSight(".findings tr")).anyMatch(row -> row.contains("row 7 is not up"));
      assertThat(browser.text("#age")).containsIgnoringCase("from a file").doesNotContain("Polled");
      assertThat(browser.title()).contains("version-1.snapshot");
    }
  }

  @Test
  void backReturnsToThePlaceAndTheMode() {
    open("", "#leaders a");
    browser.click("#map-mode label:has([value=load])");
    eventually(() -> assertThat(browser.element("#map-canvas[data-mode=load]")).isNotNull());
    browser.scrollTo("#leaders");
    double scrolled = browser.number("scrollY");
    assertThat(scrolled).isGreaterThan(300);
    browser.click("#leaders .busiest a");
    eventually(() -> assertThat(browser.text(".cable h2")).startsWith("Port"));

    browser.back();
    eventually(() -> assertThat(browser.number("scrollY")).isCloseTo(scrolled, within(30.0)));
    assertThat(browser.element("#map-mode :checked").getDomAttribute("value")).isEqualTo("load");
    browser.back();

    eventually(
        () ->
            assertThat(browser.element("#map-canvas").getDomAttribute("data-mode"))
                .isEqualTo("health"));
    assertThat(browser.element("#map-mode :checked").getDomAttribute("value")).isEqualTo("health");
  }

  @Test
  void nothingIsOffScreenOrInAnInnerScrollBoxOnAPhone() {
    String hidden =
        """
        return [...document.querySelectorAll(arguments[0] + " *")]
          .filter(each => each.getBoundingClientRect().right > innerWidth
            || (each.matches(".scroll") && each.scrollHeight > each.clientHeight + 1))
          .map(each => each.className)
        """;
    browser.resize(360, 700);
    PortId port = TREE.uplink(4, 2);
    Map.of(
            ".findings",
            "",
            ".work",
            "work=true",
            ".cable",
            "node=" + port.node() + "&port=" + port.number())
        .forEach(
            (card, route) -> {
              open(route, card + " td");
              assertThat((List<?>) browser.run(hidden, card)).as(card).isEmpty();
            });
  }

  @Test
  void noPortOfAWideSwitchAndNoBadgeOfACheckIsCutOff() {
    for (int width : List.of(1280, 390)) {
      browser.resize(width, 1100);
      open("node=" + TREE.leaf(6), ".panel");
      browser.scrollTo(".panel");
      assertThat(browser.inSight(".panel a")).hasSize(65);

      open("", ".check");
      assertThat(
              browser.number(
                  "[...document.querySelectorAll('.check > div')].filter(head => head.scrollWidth >"
                      + " head.clientWidth).length"))
          .isZero();
    }
  }

  @Test
  void aSilenceEndsInTheReadersZoneWithItsDateOnceThatIsTomorrowThere() {
    try (Watch watch = new Watch(Watch.TREE.topology()).start()) {
      // It is noon in UTC, and 17:45 in the browser's zone.
      watch.call("silence", "leaf01", "2h", "fan");
      watch.call("silence", "leaf02", "7h", "firmware");
      open(watch.fabrics(), "", ".silences tr");

      browser.scrollTo(".silences");
      assertThat(browser.inSight(".silences td.number"))
          .containsExactlyInAnyOrder("until 19:45:00", "until 2030-06-02 00:45:00");
    }
  }

  @Test
  void aDeadSwitchWithItsHostsComesBeforeOtherCriticalFindings() {
    try (Watch watch = new Watch(TREE.topology()).start()) {
      watch.sim.port(TREE.uplink(2, 1)).unlink();
      watch.sim.node(TREE.leaf(5)).unlink();
      watch.sweep();
      open(watch.fabrics(), "", ".findings tr");

      List<String> rows = browser.inSight(".findings tr");
      assertThat(rows.get(0)).contains("CRITICAL", "switch leaf05", "8 hosts");
      assertThat(rows.get(1)).contains("CRITICAL", "leaf02[9]");
    }
  }

  @Test
  void theFocusDoesNotStayOnALinkThatLeadsElsewhereInTheNextView() {
    open("node=" + TREE.spine(2) + "&port=4", ".cable");

    String peer = ".ports a[href$='" + TREE.leaf(4) + "&port=10']";
    browser.scrollTo(peer);
    browser.click(peer);

    eventually(() -> assertThat(browser.text("h1")).isEqualTo("leaf04"));
    assertThat(browser.texts("main :focus")).isEmpty();
  }

  @Test
  void aPortsWaitIsAPercentageLikeItsLoad() {
    open("node=" + TREE.leaf(4) + "&port=10", ".cable");

    browser.scrollTo(".cable .facts");
    assertThat(browser.inSight(".cable .facts"))
        .singleElement()
        .asString()
        .containsPattern("Time waited\\s+[\\d.]+%");
  }

  @Test
  void onAPhoneALongFigureLeavesRoomForItsCablesName() {
    browser.resize(390, 700);
    open("", "#leaders .waiting a");

    browser.scrollTo("#leaders .waiting");
    assertThat(browser.inSight("#leaders .waiting li")).anyMatch(row -> row.contains("ticks"));
    assertThat(browser.element("#leaders .waiting").findElements(By.tagName("a")))
        .allSatisfy(name -> assertThat(name.getSize().height).isLessThan(30));
  }
}
