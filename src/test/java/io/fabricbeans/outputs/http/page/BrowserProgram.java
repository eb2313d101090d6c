package io.fabricbeans.outputs.http.page;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.DebianPackages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.Capabilities;
import org.openqa.selenium.ImmutableCapabilities;

/** Debian's browsers, headless, each behind its WebDriver server. They contact only loopback. */
enum BrowserProgram {
  CHROMIUM {
    @Override
    ProcessBuilder server(int port) {
      ProcessBuilder command =
          DebianPackages.group("browser").command(chromium("chromedriver"), "--port=" + port);
      // Debian keeps one of the libraries that Chromium needs in a folder of its own.
      command
          .environment()
          .compute(
              "LD_LIBRARY_PATH", (name, path) -> path + ":" + path.replace(":", "/pulseaudio:"));
      return command;
    }

    @Override
    Capabilities capabilities(Path folder) {
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--disable-dev-shm-usage",
                  "--no-first-run",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync",
                  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                  "--user-data-dir=" + folder.resolve("profile")));
      if ("root".equals(System.getProperty("user.name"))) {
        arguments.add("--no-sandbox");
      }
      return new ImmutableCapabilities(
          "goog:chromeOptions", Map.of("binary", chromium("chromium"), "args", arguments));
    }
  },

  FIREFOX {
    @Override
    ProcessBuilder server(int port) {
      Path driver = DebianPackages.cache().resolve("geckodriver/bin/geckodriver");
      assumeTrue(Files.isExecutable(driver), "no geckodriver of conda-forge: run bin/test");
      return DebianPackages.group("firefox")
          .command(
              driver.toString(), "--port=" + port, "--websocket-port=" + RunningDaemon.freePort());
    }

    @Override
    Capabilities capabilities(Path folder) {
      Path binary =
          DebianPackages.group("firefox").root().resolve("usr/lib/firefox-esr/firefox-esr");
      Map<String, Object> preferences =
          Map.of(
              // With no name resolved, its background services reach nothing.
              "network.dns.disabled", true,
              "network.trr.mode", 5,
              "network.captive-portal-service.enabled", false,
              "network.connectivity-service.enabled", false,
              // Each page would otherwise get a process of its own, which takes time.
              "fission.autostart", false);
      return new ImmutableCapabilities(
          "moz:firefoxOptions",
          Map.of("binary", binary.toString(), "args", List.of("-headless"), "prefs", preferences));
    }
  };

  abstract ProcessBuilder server(int port);

  abstract Capabilities capabilities(Path folder);

  private static String chromium(String program) {
    return DebianPackages.group("browser").root().resolve("usr/lib/chromium/" + program).toString();
  }
}
