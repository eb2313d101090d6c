package io.fabricbeans.faults;

import static io.fabricbeans.faults.DaemonBenchmark.millisOf;
import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static io.fabricbeans.faults.SimulatorBenchmark.spread;

import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** How long a check of the packaged demo takes, idle and while others read all that they can. */
final class ReadersBenchmark {
  private static final int READERS = 16;
  private static final int RUNS = 200;
  private static final List<String> CHECKS = List.of("links", "errors", "topology", "monitor");
  private static final List<String> HEAVY =
      List.of(
          "/metrics",
          "/jolokia/read/fabricbeans:type=Port,*/State,XmitBytes,RcvBytes,SymbolErrorCounter");

  private ReadersBenchmark() {}

  static void run(Path file) throws Exception {
    try (RunningDaemon daemon = DaemonBenchmark.demoOf(file)) {
      underLoad(daemon, "warming up");
      checks(daemon, "idle");
      underLoad(daemon, "with " + READERS + " heavy readers");
    }
  }

  private static void underLoad(RunningDaemon daemon, String title) throws Exception {
    AtomicBoolean reading = new AtomicBoolean(true);
    AtomicInteger answered = new AtomicInteger();
    ExecutorService readers = Executors.newFixedThreadPool(READERS);
    for (int n = 0; n < READERS; n++) {
      String path = HEAVY.get(n % HEAVY.size());
      readers.execute(
          () -> {
            while (reading.get()) {
              try {
                millisOf(daemon, path, "identity");
                answered.incrementAndGet();
              } catch (IOException refusedAsBusy) {
                // Such a reader simply asks again.
              }
            }
          });
    }
    Stopwatch loaded = new Stopwatch();
    checks(daemon, title);
    say("  heavy answers a second: %.1f", answered.get() / loaded.seconds());
    reading.set(false);
    readers.shutdown();
    readers.awaitTermination(1, TimeUnit.MINUTES);
  }

  private static void checks(RunningDaemon daemon, String title) throws Exception {
    List<Double> requests = new ArrayList<>();
    List<Double> plugins = new ArrayList<>();
    for (int n = 0; n < RUNS; n++) {
      String check = CHECKS.get(n % CHECKS.size());
      // Checks come at no particular moment of the readers' work.
      Thread.sleep(20);
      requests.add(millisOf(daemon, "/checks/" + check, "identity"));
      Stopwatch plugin = new Stopwatch();
      daemon.check(check);
      plugins.add(plugin.seconds() * 1000);
    }
    say("A check, %s", title);
    say("  the request alone: %s", spread(requests));
    say("  check_fabric, from start to exit: %s", spread(plugins));
  }
}
