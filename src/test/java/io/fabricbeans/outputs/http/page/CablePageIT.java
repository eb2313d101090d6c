package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static io.fabricbeans.outputs.http.page.NoisyCable.CLEAN;
import static io.fabricbeans.outputs.http.page.NoisyCable.NOISY;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.XdrFabric;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;

/** What a browser draws of ports, events and searches, under a clock that the test moves. */
class CablePageIT {
  private static final FatTree TREE = Watch.TREE;

  private final Browser browser = Browser.chromium();
  private static PageServer server;

  @TempDir Path folder;
  private Watch watch = new Watch();

  @BeforeAll
  static void start() {
    server = new PageServer();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void stopWatching() {
    browser.reset();
    watch.close();
  }

  private void open(String route, String selector) {
    browser.open(server.show(watch.fabrics()) + "#/" + route);
    eventually(() -> assertThat(browser.element(selector).isDisplayed()).isTrue());
  }

  private static String at(PortId port) {
    return "node=" + port.node() + "&port=" + port.number();
  }

  private static String typed(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }

  private ChartLine line(String title, String colour) {
    eventually(() -> assertThat(ChartLine.of(browser, title, colour).drawn()).isNotEmpty());
    return ChartLine.of(browser, title, colour);
  }

  private static void assertLevelNearTheTop(ChartLine line) {
    assertThat(line.drawn()).allSatisfy(height -> assertThat(height).isBetween(90, 99));
  }

  @Test
  void theCleanEndOfACableShowsTheErrorsOfTheOther() {
    new NoisyCable(watch, folder).run(3);
    open(at(CLEAN) + "&span=15m", ".uplot");
    assertThat(browser.texts("tr.chosen td.rising")).containsExactly("350");
    assertLevelNearTheTop(line("Errors", ChartLine.SECOND));
    assertThat(line("Errors", ChartLine.FIRST).drawn()).allMatch(height -> height < 3);
    assertThat(browser.text(".u-legend")).contains("leaf02[5]", "spine01[2]");
  }

  @Test
  void errorsInEveryPollAreALevelLine() {
    new NoisyCable(watch, folder).run(12);
    open(at(NOISY) + "&span=15m", ".uplot");
    assertLevelNearTheTop(line("Errors", ChartLine.FIRST));
    assertThat(line("Errors", ChartLine.FIRST).gaps(15)).isEmpty();
  }

  @Test
  void aStopAnUnreadPortAndALinkThatWasDownAreGaps() {
    new NoisyCable(watch, folder).run(6).stopDaemon(3).run(11).unread(2).run(8).down(2).run(6);
    open(at(NOISY) + "&span=1h", ".uplot");
    for (String chart : List.of("Errors", "Traffic", "Waits")) {
      assertThat(line(chart, ChartLine.FIRST).gaps(60)).as(chart).containsExactly(3L, 2L, 2L);
    }
    assertLevelNearTheTop(line("Errors", ChartLine.FIRST));
    assertThat(browser.text(".charts")).containsPattern("spine01\\[2] counted \\d+ more errors");
  }

  @Test
  void thePointerReadsAFigureAndEachEndHasItsBitErrorRates() {
    watch.sim.port(NOISY).bitErrorRates(1e-6, 0, 0);
    NoisyCable cable = new NoisyCable(watch, folder);
    watch.call("inspect", "spine01[2]");
    cable.run(4);
    open(at(CLEAN), ".uplot");
    browser.click(".history", "15m");
    eventually(
        () -> {
          assertThat(browser.text(".history [aria-current=true]")).isEqualTo("15m");
          WebElement plot = browser.element(".u-over");
          browser.mouse().moveToElement(plot, plot.getSize().getWidth() * 2 / 5, 0).perform();
          assertThat(browser.text(".u-legend")).containsPattern("spine01\\[2]\\D*120");
        });
    assertThat(line("Bit error rates at spine01[2]", ChartLine.FIRST).gaps(15)).isEmpty();
    assertThat(browser.text("#view")).doesNotContain("The signal is not known");
  }

  @Test
  void withNoErrorRatesOneLineSaysWhy() {
    new NoisyCable(watch, folder).run(1);
    open(at(NOISY), ".uplot");
    assertThat(browser.texts(".u-title"))
        .containsExactly("Errors a minute", "Traffic", "Waits, as a share of the time");
    assertThat(browser.text("#view")).containsOnlyOnce("The signal is not known: no port");
  }

  @Test
  void withNoCountersOneLineStandsForTheirColumns() {
    watch.start().pass(Duration.ofMinutes(5));
    open("node=" + CLEAN.node(), ".ports");
    assertThat(browser.texts(".ports th")).containsExactly("Port", "State", "Rate", "Peer");
    assertThat(browser.text(".ports .notes")).startsWith("No traffic or errors: the data is stale");
  }

  @Test
  void anXdrPortShowsEachPlane() {
    XdrFabric xdr = new XdrFabric(TREE.topology());
    watch = new Watch(xdr.topology()).start();
    watch.sim.port(xdr.plane(CLEAN, 2)).unlink();
    watch.sweep();
    open(at(CLEAN), ".signal");
    assertThat(browser.texts(".signal .ends > :first-child .planes .badge"))
        .containsExactly(
            "✓ plane 1 runs at 1X XDR",
            "✕ plane 2 is down",
            "✓ plane 3 runs at 1X XDR",
            "✓ plane 4 runs at 1X XDR");
  }

  @Test
  void theEndOfACutListLeadsToTheOlderEventsAndAnEmptyListSaysWhatWasAsked() {
    watch.start();
    for (int n = 1; n <= 502; n++) {
      watch.pass(Duration.ofMillis(100));
      watch.call("silence", "node0002", "1h", "number " + n);
    }
    open("events=true&type=silence", ".events table");
    assertThat(browser.text(".events .card-head")).contains("the latest 500 of 502 events");
    assertThat(browser.text(".events tr:last-child")).contains("(number 3)");
    browser.click(".events", "Older events");
    eventually(() -> assertThat(browser.texts(".events tr")).hasSize(3));
    assertThat(browser.text(".events tr:last-child")).contains("(number 1)");

    open("events=true&to=2030-05-01", ".events .nothing");
    assertThat(browser.text(".events .nothing")).contains("No events until 2030-05-01 00:00:00");
  }

  @Test
  void aPastedCableFindsTheSilenceOfItsSwitchAndTheOutageOfItsHost() {
    watch.start().call("silence", "leaf02", "2h", "recabling");
    IntStream.rangeClosed(5, 7).forEach(host -> watch.sim.port(TREE.downlink(host)).unlink());
    watch.sweep();
    for (String target : List.of("leaf02[2]", "node0006", "leaf02[2]\u00a0↔ node0006 mlx5_0[1] ")) {
      open("events=true&target=" + typed(target), ".events table, .events .nothing");
      assertThat(browser.text(".events"))
          .as(target)
          .contains("Silenced leaf02 for 2h", "node[0005-0007]", "node0006 mlx5_0 cannot be");
    }
    open(at(TREE.downlink(6)), ".events table");
    assertThat(browser.text(".events")).contains("Silenced leaf02 for 2h", "node[0005-0007]");
  }

  @Test
  void aSerialNumberLeadsToItsPortAndANameKeepsBothItsSpaces() {
    watch.sim.node(TREE.spine(1)).describeAs("core  one");
    watch.sim.port(CLEAN).replaceCable("MT2241VS00042");
    watch.start().call("inspect", "leaf02");
    open("search=mt2241vs00042", ".matches");
    assertThat(browser.texts(".matches a")).contains("leaf02[5]", "core  one[2]");
    browser.click(".matches a[href*=port]");
    eventually(() -> assertThat(browser.text(".signal")).contains("MT2241VS00042"));

    open(at(NOISY), ".signal");
    for (String name : List.of("h1", ".signal h3")) {
      String copied =
          "getSelection().selectAllChildren(document.querySelector(arguments[0]));"
              + " return String(getSelection())";
      assertThat(browser.run(copied, name)).asString().startsWith("core  one");
    }
  }
}
