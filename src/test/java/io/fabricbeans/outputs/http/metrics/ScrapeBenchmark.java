package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/** How long the packaged demo takes over a full scrape. It measures, and judges nothing. */
public final class ScrapeBenchmark {
  private static final int WARM_UP = 3;
  private static final int RUNS = 7;

  private ScrapeBenchmark() {}

  /**
   * Takes a topology file, in place of a fat tree of 4,800 nodes. {@code -Dlauncher} names another
   * build.
   */
  public static void main(String[] arguments) throws IOException {
    Path file =
        Path.of(arguments.length > 0 ? arguments[0] : "target/simulated.topo").toAbsolutePath();
    if (arguments.length == 0) {
      try (Writer out = Files.newBufferedWriter(file)) {
        TopologyFile.write(FatTree.ofPods(4).topology(), out);
      }
    }
    try (RunningDaemon daemon =
        RunningDaemon.demo("--topology", file.toString())
            .launcher(Path.of(System.getProperty("launcher", "bin/fabricbeans")).toAbsolutePath())
            .set("poll-interval", "30s")
            .environment(Map.of("FABRICBEANS_JAVA_OPTS", ""))
            .start()
            .awaitFirstSweep()) {
      long series =
          daemon
              .http()
              .get("/metrics")
              .asString()
              .lines()
              .filter(line -> !line.startsWith("#"))
              .count();
      System.out.printf("A scrape of %,d series%n", series);
      measure(daemon, "identity");
      measure(daemon, "gzip");
    }
  }

  private static void measure(RunningDaemon daemon, String encoding) throws IOException {
    for (int n = 0; n < WARM_UP; n++) {
      scrape(daemon, encoding);
    }
    Duration before = cpuTime(daemon);
    long[] millis = new long[RUNS];
    long bytes = 0;
    for (int n = 0; n < RUNS; n++) {
      long start = System.nanoTime();
      bytes = scrape(daemon, encoding);
      millis[n] = (System.nanoTime() - start) / 1_000_000;
    }
    Arrays.sort(millis);
    System.out.printf(
        "  %s: median %d ms (%d to %d), %d ms of the daemon's CPU, %d MB%n",
        encoding,
        millis[RUNS / 2],
        millis[0],
        millis[RUNS - 1],
        cpuTime(daemon).minus(before).toMillis() / RUNS,
        bytes >> 20);
  }

  private static long scrape(RunningDaemon daemon, String encoding) throws IOException {
    URLConnection connection = URI.create(daemon.url() + "/metrics").toURL().openConnection();
    connection.setRequestProperty("Accept-Encoding", encoding);
    try (InputStream in = connection.getInputStream()) {
      return in.transferTo(OutputStream.nullOutputStream());
    }
  }

  private static Duration cpuTime(RunningDaemon daemon) {
    return ProcessHandle.of(daemon.pid()).orElseThrow().info().totalCpuDuration().orElseThrow();
  }
}
