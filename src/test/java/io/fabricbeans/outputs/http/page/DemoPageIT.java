package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.PortId;
import io.fabricbeans.product.RunningDaemon;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page in a real browser, on the demo, whose faults it only looks at. */
class DemoPageIT {
  private static final FatTree TREE = FatTree.of(4, 6, 8);
  private static Browser browser;

  private final RunningDaemon demo = RunningDaemon.sharedDemo();

  @BeforeAll
  static void start() {
    browser = Browser.chromium();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.reset();
    }
  }

  private void open(String route, String selector) {
    browser.open(demo.url() + "/#/" + route);
    eventually(() -> assertThat(browser.element(selector).isDisplayed()).isTrue());
  }

  private static String at(PortId port) {
    return "node=" + port.node() + "&port=" + port.number();
  }

  @Test
  void aCableShowsBothEndsAndCanBeCopied() {
    open(at(TREE.downlink(7)), ".signal .light");

    assertThat(browser.texts(".signal h3")).containsExactly("leaf01[7]", "node0007 mlx5_0[1]");
    assertThat(browser.texts(".light > div > div"))
        .filteredOn(lane -> lane.contains("▲"))
        .singleElement()
        .asString()
        .contains("lane 2", "-14.00");
    browser.click(".signal button");
    browser.element("#search").sendKeys(Keys.chord(Keys.CONTROL, "v"));
    assertThat(browser.element("#search").getDomProperty("value"))
        .contains("Cable leaf01[7] <-> node0007", "lane 2 Rx power", "SIM010000007001");
  }

  @Test
  void aSwitchShowsItsHealth() {
    open("node=" + TREE.leaf(5), ".facts");

    eventually(
        () ->
            assertThat(browser.text(".facts"))
                .contains("Firmware", "55 °C", "9000 rpm", "0: good", "1: ▲ bad output"));
  }

  @Test
  void aPathIsListedAndDrawn() {
    open("", ".path input");
    browser.element(".path [name=from]").sendKeys("node0001");
    browser.element(".path [name=to]").sendKeys("node0040", Keys.ENTER);

    eventually(() -> assertThat(browser.texts(".path tbody tr")).hasSize(5));
    eventually(() -> assertThat(new MapPicture(browser).boxesOn(".route")).hasSize(4));
    assertThat(browser.text(".audit")).contains("leaf02[3]", "1X NDR");
  }

  @Test
  void aFlappingLinksEventsAreItsStoryAndCanBeFiltered() {
    open("events=true&target=leaf06", ".events table");
    eventually(
        () ->
            assertThat(browser.texts(".events td code"))
                .contains("link.down", "link.up")
                .doesNotContain("costs.changed"));

    browser.click(".events option[value=trap]");
    browser.click(".events button");

    eventually(
        () ->
            assertThat(browser.texts(".events td code"))
                .isNotEmpty()
                .allMatch(type -> type.startsWith("trap.")));
    browser.element(".events [name=from]").sendKeys("teatime", Keys.ENTER);
    eventually(() -> assertThat(browser.text(".events .nothing")).contains("teatime"));
  }

  @Test
  void theEventFilterReadsTimesInTheBrowsersZone() {
    ZoneId zone = ZoneId.of("Pacific/Kiritimati");
    open("", ".findings .text a");
    browser.run(
        """
        Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone: arguments[0]});
        location.hash = "/events=true&type=daemon&from=" + arguments[1];
        """,
        zone.getId(),
        LocalDateTime.now(zone).minusMinutes(30).toString());

    eventually(
        () -> assertThat(browser.texts(".events td code")).containsExactly("daemon.started"));
  }
}
