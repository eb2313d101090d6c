package io.fabricbeans.faults;

import static io.fabricbeans.faults.DaemonBenchmark.millisOf;
import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static io.fabricbeans.faults.SimulatorBenchmark.spread;

import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long the packaged demo takes over a full scrape, in its first minute and afterwards. */
final class ScrapeBenchmark {
  private static final Duration INTERVAL = Duration.ofSeconds(15);
  private static final int IN_A_MINUTE = 4;
  private static final int RUNS = 7;

  private ScrapeBenchmark() {}

  static void run(Path file) throws IOException, InterruptedException {
    try (RunningDaemon daemon = DaemonBenchmark.demoOf(file)) {
      List<Long> first = new ArrayList<>();
      for (int n = 0; n < IN_A_MINUTE; n++) {
        Thread.sleep(n == 0 ? 0 : INTERVAL.toMillis());
        first.add(Math.round(millisOf(daemon, "/metrics", "identity")));
      }
      say("Scrapes in the first minute, from the end of the first discovery: %s ms", first);
      for (String encoding : List.of("identity", "gzip")) {
        List<Double> millis = new ArrayList<>();
        for (int n = 0; n < RUNS; n++) {
          millis.add(millisOf(daemon, "/metrics", encoding));
        }
        say("  later, %s: %s", encoding, spread(millis));
      }
      String text = daemon.http().get("/metrics").asString();
      say(
          "  %,d series in %d MB",
          text.lines().filter(line -> !line.startsWith("#")).count(), text.length() >> 20);
    }
  }
}
