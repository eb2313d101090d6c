package io.fabricbeans.outputs.http.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.product.RunningDaemon;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The page of {@code view}, on the kept snapshot. */
class SavedFabricPageIT {
  private static final Path FILE =
      Path.of("src/test/resources/io/fabricbeans/state/saved/version-1.snapshot").toAbsolutePath();

  @Test
  void itNamesTheFileAndItsDateAndClaimsNoRecentPoll() throws Exception {
    try (RunningDaemon view = RunningDaemon.view(FILE).start();
        Browser browser = new Browser()) {
      browser.open(view.url() + "/");
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> browser.element("#map-canvas canvas").isDisplayed());

      assertThat(browser.element("#alarm").getText())
          .contains("Saved fabric: version-1.snapshot, of 2030-06-0");
      assertThat(browser.element("#age").getText()).doesNotContain("Polled");
      assertThat(browser.title()).contains("version-1.snapshot");
    }
  }
}
