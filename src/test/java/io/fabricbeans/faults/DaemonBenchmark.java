package io.fabricbeans.faults;

import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.management.ObjectName;

/** The packaged demo's memory, and how fast it answers Jolokia while it sweeps without a pause. */
final class DaemonBenchmark {
  private static final int SWEEPS = 20;

  private DaemonBenchmark() {}

  /** The file that was given, or else one of a fat tree of 4,800 nodes. */
  static Path topologyFile(String[] arguments) throws IOException {
    if (arguments.length > 1) {
      return Path.of(arguments[1]);
    }
    Path file = Path.of("target/simulated.topo");
    try (Writer out = Files.newBufferedWriter(file)) {
      TopologyFile.write(FatTree.ofPods(4).topology(), out);
    }
    return file;
  }

  /** As users run it. {@code -Dlauncher} names another build. */
  static RunningDaemon demoOf(Path file) {
    return RunningDaemon.demo("--topology", file.toAbsolutePath().toString())
        .launcher(Path.of(System.getProperty("launcher", "bin/fabricbeans")).toAbsolutePath())
        .set("poll-interval", "30s")
        .environment(Map.of("FABRICBEANS_JAVA_OPTS", System.getProperty("daemon.options", "")))
        .start()
        .awaitFirstSweep();
  }

  /** Asks for a path, drops the answer, and returns how many milliseconds that took. */
  static double millisOf(RunningDaemon daemon, String path, String encoding) throws IOException {
    long start = System.nanoTime();
    URLConnection connection = URI.create(daemon.url() + path).toURL().openConnection();
    connection.setRequestProperty("Accept-Encoding", encoding);
    try (InputStream in = connection.getInputStream()) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return (System.nanoTime() - start) / 1e6;
  }

  static void run(Path file) throws Exception {
    Topology topology = TopologyFile.read(file);
    ObjectName port =
        BeanNames.port(Watch.FABRIC, topology.links().findFirst().orElseThrow().first());
    try (RunningDaemon daemon = demoOf(file)) {
      URL read = URI.create(daemon.url() + "/jolokia/read/" + port).toURL();
      readsDuringSweeps(daemon, read);
      List<Double> millis = readsDuringSweeps(daemon, read);
      say(
          "The daemon on %,d nodes, simulator included, after %d sweeps",
          topology.nodes().size(), 2 * SWEEPS);
      Files.readAllLines(Path.of("/proc/" + daemon.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmRSS") || line.startsWith("VmHWM"))
          .forEach(
              line ->
                  say(
                      "  resident, %s: %d MB",
                      line.startsWith("VmRSS") ? "now" : "at most",
                      Long.parseLong(line.replaceAll("\\D", "")) >> 10));
      say(
          "  Jolokia read of a whole port during the last %d: %s",
          SWEEPS, SimulatorBenchmark.spread(millis));
    }
  }

  private static List<Double> readsDuringSweeps(RunningDaemon daemon, URL read) throws Exception {
    ExecutorService operator = Executors.newSingleThreadExecutor();
    Future<?> sweeping =
        operator.submit(
            () -> {
              for (int n = 0; n < SWEEPS; n++) {
                daemon.invoke("fabricbeans:type=Fabric,fabric=fabric0", "sweep");
              }
              return null;
            });
    operator.shutdown();
    List<Double> millis = new ArrayList<>();
    await()
        .forever()
        .pollInterval(Duration.ofMillis(10))
        .pollInSameThread()
        .until(
            () -> {
              long start = System.nanoTime();
              try (InputStream in = read.openStream()) {
                byte[] body = in.readAllBytes();
                millis.add((System.nanoTime() - start) / 1e6);
                assertThat(new String(body, StandardCharsets.UTF_8))
                    .contains("\"State\":\"Active\"");
              }
              return sweeping.isDone();
            });
    sweeping.get();
    return millis;
  }
}
