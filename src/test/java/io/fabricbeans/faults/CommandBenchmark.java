package io.fabricbeans.faults;

import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** How long an operator waits: for a large fabric's state to be stored, and for the launcher. */
final class CommandBenchmark {
  private static final int RUNS = 15;

  private CommandBenchmark() {}

  /** Each command follows a poll, so every port has counters that are not stored yet. */
  static void firstCommand(int pods) throws Exception {
    FatTree tree = FatTree.ofPods(pods);
    Path state = Files.createTempDirectory(Path.of("target"), "simulated");
    try (SqliteStore store = new SqliteStore(state);
        LiveWatch watch = new LiveWatch(SimulatorBenchmark.withTraffic(tree.topology()), store)) {
      say("The first command after a poll of %,d ports", watch.topology().ports().count());
      String leaf = tree.leaf(1).toString();
      for (int run = 0; run < 3; run++) {
        timed(watch, "silence", leaf, "1h", "benchmark");
        timed(watch, "resetCounters", leaf, false);
      }
    }
  }

  /** From starting {@code fabricbeans silence} to its exit, against the packaged demo. */
  static void command() throws Exception {
    Path launcher = Path.of(System.getProperty("launcher", "bin/fabricbeans")).toAbsolutePath();
    Path cache = Files.createTempDirectory(Path.of("target"), "simulated").toAbsolutePath();
    try (RunningDaemon daemon = RunningDaemon.demo().launcher(launcher).start().awaitFirstSweep()) {
      List<Double> millis = new ArrayList<>();
      for (int run = 0; run <= RUNS; run++) {
        Stopwatch stopwatch = new Stopwatch();
        Run.Result result =
            Run.program(launcher, "silence", "leaf01", "--for", "1h", "--reason", "benchmark")
                .with("-p", "" + daemon.httpPort(), "--user", RunningDaemon.OPERATOR)
                .environment(Map.of("FABRICBEANS_JAVA_OPTS", "", "XDG_CACHE_HOME", "" + cache))
                .input(RunningDaemon.PASSWORD + "\n")
                .finish();
        double took = stopwatch.seconds() * 1000;
        assertThat(result.exit()).as(result.err()).isZero();
        if (run > 0) {
          millis.add(took);
        } else {
          say("fabricbeans silence, a user's first: %.0f ms", took);
          awaitArchive(cache);
        }
      }
      say("  later ones: %s", SimulatorBenchmark.spread(millis));
    }
  }

  private static void awaitArchive(Path cache) {
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(
            () -> {
              try (Stream<Path> files = Files.walk(cache)) {
                return files.noneMatch(file -> file.toString().endsWith(".list"));
              }
            });
  }

  private static void timed(LiveWatch watch, String operation, Object... arguments)
      throws JMException {
    watch.fabric().poll();
    String[] signature =
        Stream.of(arguments)
            .map(each -> each instanceof Boolean ? "boolean" : String.class.getName())
            .toArray(String[]::new);
    ObjectName fabric = new ObjectName("fabricbeans:type=Fabric,fabric=fabric0");
    Stopwatch stopwatch = new Stopwatch();
    Object answer = watch.server.invoke(fabric, operation, arguments, signature);
    say("  %s: %s", operation, stopwatch);
    assertThat(answer.toString()).doesNotContain("not be stored");
  }
}
