package io.fabricbeans.outputs.http.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Child;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * A browser that a test steers. All tests of a JVM share one of each program, which ends with it.
 */
final class Browser {

  private static final int WIDTH = 1400;
  private static final int HEIGHT = 1100;
  private static final Map<BrowserProgram, Browser> SHARED = new ConcurrentHashMap<>();

  private final Child server;
  private final RemoteWebDriver driver;

  private Browser(BrowserProgram program) {
    try {
      Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
      int port = RunningDaemon.freePort();
      ProcessBuilder command = program.server(port);
      command.environment().put("HOME", folder.toString());
      // Far from UTC, and by no whole hour, so that a time in the daemon's zone shows as wrong.
      command.environment().put("TZ", "Asia/Kathmandu");
      server = new Child(command, folder.resolve("webdriver.log"));
      server.awaitThat(
          "the WebDriver server listens",
          () ->
              server.output().contains("started successfully")
                  || server.output().contains("Listening on"));
      driver =
          new RemoteWebDriver(
              URI.create("http://127.0.0.1:" + port).toURL(), program.capabilities(folder), false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    resize(WIDTH, HEIGHT);
  }

  static Browser chromium() {
    return of(BrowserProgram.CHROMIUM);
  }

  static Browser of(BrowserProgram program) {
    return SHARED.computeIfAbsent(program, Browser::new);
  }

  /** Leaves the page, which then stops asking its daemon, and takes the usual size again. */
  void reset() {
    driver.get("about:blank");
    resize(WIDTH, HEIGHT);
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

  double number(String expression) {
    return ((Number) run("return " + expression)).doubleValue();
  }

  Actions mouse() {
    return new Actions(driver);
  }

  void back() {
    driver.navigate().back();
  }

  /** Gives the page this size, whatever the window takes around it. */
  void resize(int width, int height) {
    if (number("innerWidth") != width || number("innerHeight") != height) {
      int around = (int) number("outerHeight - innerHeight");
      driver.manage().window().setSize(new Dimension(width, height + around));
      eventually(() -> assertThat(number("innerWidth")).isEqualTo(width));
    }
  }

  /** The text of each element that matches, lies wholly in the window and is covered by nothing. */
  List<String> inSight(String selector) {
    String script =
        """
        const shows = (each) => [...each.getClientRects()].every((box) =>
          [box.top + 2, box.bottom - 2].every((y) =>
            each.contains(document.elementFromPoint((box.left + box.right) / 2, y))));
        return [...document.querySelectorAll(arguments[0])]
          .filter((each) => each.getClientRects().length && shows(each))
          .map((each) => each.innerText);
        """;
    return ((List<?>) run(script, selector)).stream().map(String::valueOf).toList();
  }

  void scrollTo(String selector) {
    run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector);
  }

  void press(CharSequence keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Has the page ask the daemon now, as it does when its tab comes to the front. */
  void hurry() {
    run("document.dispatchEvent(new Event('visibilitychange'))");
  }

  /** An element may be replaced between finding and reading it, so exceptions mean "not yet". */
  static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .ignoreExceptions()
        .untilAsserted(assertion);
  }

  /** Ends a browser that no later test needs, if it has been started. */
  static void end(BrowserProgram program) {
    Browser browser = SHARED.remove(program);
    if (browser != null) {
      try {
        browser.driver.quit();
      } finally {
        browser.server.close();
      }
    }
  }
}
