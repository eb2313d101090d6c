package io.fabricbeans.outputs.http.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Debian's Chromium, headless. */
final class Browser implements AutoCloseable {
  /** The map's Cytoscape, in a script. */
  static final String GRAPH = "document.getElementById('map-canvas')._cyreg.cy";

  private final Child server;
  private final RemoteWebDriver driver;

  Browser() throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
    DebianPackages packages = DebianPackages.group("browser");
    Path programs = packages.root().resolve("usr/lib/chromium");
    int port = RunningDaemon.freePort();
    ProcessBuilder command =
        packages.command(programs.resolve("chromedriver").toString(), "--port=" + port);
    // Debian keeps one of the libraries that Chromium needs in a folder of its own.
    command
        .environment()
        .compute("LD_LIBRARY_PATH", (name, path) -> path + ":" + path.replace(":", "/pulseaudio:"));
    command.environment().put("HOME", folder.toString());
    server = new Child(command, folder.resolve("chromedriver.log"));
    server.awaitThat(
        "chromedriver listens", () -> server.output().contains("started successfully"));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--headless",
                "--window-size=1400,1200",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile")));
    if ("root".equals(System.getProperty("user.name"))) {
      arguments.add("--no-sandbox");
    }
    driver =
        new RemoteWebDriver(
            URI.create("http://127.0.0.1:" + port).toURL(),
            new ImmutableCapabilities(
                "goog:chromeOptions",
                Map.of("binary", programs.resolve("chromium").toString(), "args", arguments)),
            false);
  }

  /** Loads the page afresh, even if only the part after "#" differs. */
  void open(String url) {
    driver.get("about:blank");
    driver.get(url);
  }

  String title() {
    return driver.getTitle();
  }

  WebElement element(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** What a reader sees in each element that matches. */
  List<String> texts(String selector) {
    return driver.findElements(By.cssSelector(selector)).stream().map(WebElement::getText).toList();
  }

  String text(String selector) {
    return element(selector).getText();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  void click(String selector, String linkText) {
    eventually(() -> element(selector).findElement(By.linkText(linkText)).click());
  }

  void click(String selector) {
    eventually(() -> element(selector).click());
  }

  /** The labels of the map's elements that match. */
  List<String> labels(String selector) {
    Object found =
        run("return " + GRAPH + ".$(arguments[0]).map(each => each.data('label'))", selector);
    return ((List<?>) found).stream().map(String::valueOf).toList();
  }

  double number(String expression) {
    return ((Number) run("const graph = " + GRAPH + "; return " + expression)).doubleValue();
  }

  /**
   * Moves the mouse onto the map's first element that matches: onto a line, a share of the way
   * along.
   */
  void pointAt(String selector, double along) {
    String script =
        """
        const graph = %s, it = graph.$(arguments[0])[0], canvas = graph.container();
        canvas.scrollIntoView({block: "center"});
        const [a, b] = (it.isEdge() ? [it.source(), it.target()] : [it, it]).map(end => end.renderedPosition());
        const {left, top} = canvas.getBoundingClientRect();
        return [left + a.x + (b.x - a.x) * arguments[1], top + a.y + (b.y - a.y) * arguments[1]].map(Math.round);
        """;
    List<?> at = (List<?>) run(script.formatted(GRAPH), selector, along);
    mouse()
        .moveToLocation(((Number) at.get(0)).intValue(), ((Number) at.get(1)).intValue())
        .perform();
  }

  Actions mouse() {
    return new Actions(driver);
  }

  void back() {
    driver.navigate().back();
  }

  void resize(int width) {
    driver.manage().window().setSize(new Dimension(width, 1200));
  }

  /** Returns once the page has read the daemon, and shown it, again. */
  void awaitRefresh() {
    run("performance.clearResourceTimings()");
    eventually(() -> assertThat(readsOfTheStatus()).isGreaterThan(1));
  }

  double readsOfTheStatus() {
    return number(
        "performance.getEntriesByType('resource').filter(each =>"
            + " each.name.endsWith('/status')).length");
  }

  void clickWherePointing() {
    new Actions(driver).click().perform();
  }

  /** An element may be replaced between finding and reading it, so exceptions mean "not yet". */
  static void eventually(ThrowingRunnable assertion) {
    await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(assertion);
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      server.close();
    }
  }
}
