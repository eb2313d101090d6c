package io.fabricbeans.faults;

import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.monitor.traps.TrapIntake;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;

/** 10,000 traps a second for a minute, from 1,000 ports, while polls and checks go on. */
final class TrapStormBenchmark {
  private static final int PER_SECOND = 10_000;
  private static final int SECONDS = 60;
  private static final int BATCHES_PER_SECOND = 100;
  private static final int[] NUMBERS = {129, 129, 129, 129, 129, 130, 131, 128, 144, 257};

  private TrapStormBenchmark() {}

  static void run() throws Exception {
    FatTree tree = FatTree.ofPods(4);
    Simulator sim = new Simulator(tree.topology());
    List<SimulatedPort> ports =
        IntStream.rangeClosed(1, 1000).mapToObj(n -> sim.port(tree.downlink(4 * n))).toList();
    ScheduledExecutorService timers = Executors.newScheduledThreadPool(2);
    try (SqliteStore store =
            new SqliteStore(Files.createTempDirectory(Path.of("target"), "simulated"));
        LiveWatch watch = new LiveWatch(sim, store)) {
      askChecks(watch, new TreeMap<>());
      long heapBefore = LiveWatch.liveHeap();
      Random random = new Random(1);
      AtomicInteger raised = new AtomicInteger();
      Runnable batch =
          () -> {
            for (int n = 0;
                n < PER_SECOND / BATCHES_PER_SECOND && raised.get() < PER_SECOND * SECONDS;
                n++) {
              ports
                  .get(random.nextInt(ports.size()))
                  .raiseTrap(NUMBERS[random.nextInt(NUMBERS.length)]);
              raised.incrementAndGet();
            }
          };
      Stopwatch storm = new Stopwatch();
      timers.scheduleAtFixedRate(batch, 0, 1000 / BATCHES_PER_SECOND, TimeUnit.MILLISECONDS);
      timers.scheduleAtFixedRate(watch.fabrics::tick, 0, 1, TimeUnit.SECONDS);
      Map<String, List<Double>> millis = new TreeMap<>();
      List<Long> heaps = new ArrayList<>(List.of(heapBefore >> 20));
      for (int third = 1; third <= 3; third++) {
        int goal = PER_SECOND * SECONDS * third / 3;
        await()
            .forever()
            .pollInterval(Duration.ofMillis(250))
            .pollInSameThread()
            .until(
                () -> {
                  askChecks(watch, millis);
                  return raised.get() >= goal;
                });
        heaps.add(LiveWatch.liveHeap() >> 20);
      }
      TrapIntake traps = watch.fabric().traps();
      LiveWatch.until(
          () -> traps.ledger().received() + traps.dropped() >= sim.network().reports().answered());
      say("%,d traps raised in %s", raised.get(), storm);
      say(
          "  received %,d, of them suppressed %,d; dropped %,d; Reports resent %,d",
          traps.ledger().received(),
          traps.ledger().suppressed(),
          traps.dropped(),
          sim.network().reports().resent());
      say(
          "  live heap before and after each 20 s: %s MB; %,d sweeps",
          heaps, watch.fabric().snapshot().sweeps().count());
      millis.forEach(
          (check, times) -> say("  check %s: %s", check, SimulatorBenchmark.spread(times)));
    } finally {
      timers.shutdownNow();
    }
  }

  private static void askChecks(LiveWatch watch, Map<String, List<Double>> millis)
      throws JMException {
    for (String check : List.of("monitor", "links", "errors", "topology", "traps")) {
      long start = System.nanoTime();
      watch.server.invoke(
          new ObjectName("fabricbeans:type=Monitor"),
          "runCheck",
          new Object[] {check, ""},
          new String[] {"java.lang.String", "java.lang.String"});
      millis
          .computeIfAbsent(check, unused -> new ArrayList<>())
          .add((System.nanoTime() - start) / 1e6);
    }
  }
}
