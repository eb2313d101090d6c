package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The map of 4,800 nodes, whose switches stand as squares in blocks. */
class LargeMapIT {
  private static final String FAULTY = "edge.outstanding";
  private static Browser browser;
  private static RunningDaemon demo;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(FatTree.ofPods(4).topology(), text);
    Path file = Files.writeString(folder.resolve("large.topo"), text);
    demo = RunningDaemon.demo("--topology", file.toString()).set("poll-interval", "1h").start();
    browser = new Browser();
    eventually(() -> assertThat(demo.output()).contains("Faults to find"));
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable each : new AutoCloseable[] {demo, browser}) {
      if (each != null) {
        each.close();
      }
    }
  }

  private static void open(String mode) {
    browser.open(demo.url() + "/#/mode=" + mode);
    eventually(
        () -> assertThat(browser.element("#map-canvas[data-mode=" + mode + "]")).isNotNull());
  }

  @Test
  void loadGivesFiguresAndAWayToTheBusiestLink() {
    open("load");
    eventually(() -> assertThat(browser.texts("#leaders .busiest li")).hasSize(5));
    String busiest = browser.text("#leaders .busiest li > :last-child");

    assertThat(browser.labels(".outstanding, .leading")).hasSize(8).contains(busiest);
    assertThat(browser.text("#map-legend")).contains("from 80%", "between two blocks");
    assertThat(browser.run("return " + Browser.GRAPH + ".$('.bundle')[0].data('tip')[0]"))
        .asString()
        .matches("\\w+ … \\w+ ↔ \\w+ … \\w+");
    browser.click("#leaders .busiest a");
    eventually(() -> assertThat(browser.text(".cable .facts")).contains(busiest));
  }

  @Test
  void aFaultyCableIsMeantAllAlongItsLine() {
    open("health");
    String title =
        browser
            .run("return " + Browser.GRAPH + ".$(arguments[0])[0].data('tip')[0]", FAULTY)
            .toString();

    for (double along = 0.25; along < 0.8; along += 0.05) {
      browser.pointAt(FAULTY, along);
      // A switch under the line is still a switch.
      assertThat(browser.text("#map-tip strong"))
          .satisfiesAnyOf(
              tip -> assertThat(tip).isEqualTo(title),
              tip -> assertThat(tip).matches("(leaf|spine|core)\\d+"));
    }
    browser.pointAt(FAULTY, 0.5);
    browser.clickWherePointing();
    eventually(() -> assertThat(browser.text(".cable h2")).containsPattern("errors|congestion"));
  }

  @Test
  void zoomFollowsThePointerRevealsNamesAndEndsAtTheWholeMap() {
    open("health");
    double whole = browser.number("graph.zoom()");
    String first = "graph.$('.cell')[0].renderedPosition().x";
    double before = browser.number(first);
    browser.pointAt(".cell", 0);

    for (int notch = 0; notch < 5; notch++) {
      browser.run(
          """
          const graph = %s, at = graph.$(".cell")[0].renderedPosition(), box = graph.container().getBoundingClientRect();
          graph.container().dispatchEvent(new WheelEvent("wheel",
            {deltaY: -100, ctrlKey: true, clientX: box.left + at.x, clientY: box.top + at.y}));
          """
              .formatted(Browser.GRAPH));
    }
    assertThat(browser.number(first)).isCloseTo(before, within(15.0));
    assertThat(browser.run("return " + Browser.GRAPH + ".$('.cell')[0].style('label')"))
        .asString()
        .containsPattern("[a-z]+\\d+");

    double zoomed = browser.number(first);
    browser.pointAt(".cell", 0);
    browser.mouse().clickAndHold().moveByOffset(40, 0).moveByOffset(40, 0).release().perform();
    assertThat(browser.number(first)).isGreaterThan(zoomed + 30);

    for (int click = 0; click < 8; click++) {
      browser.click("#map-out");
    }
    assertThat(browser.number("graph.zoom()")).isCloseTo(whole, within(0.02));
  }
}
