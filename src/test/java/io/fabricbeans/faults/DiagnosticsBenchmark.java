package io.fabricbeans.faults;

import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.physical.PhysicalTable;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.management.MBeanServerFactory;

/** What a pass over the physical layer takes, and what it adds to polls and to the heap. */
final class DiagnosticsBenchmark {
  private static final int POLLS = 7;

  private DiagnosticsBenchmark() {}

  static void run(int pods) throws Exception {
    FatTree tree = FatTree.ofPods(pods);
    Topology topology = tree.topology();
    Simulator sim = new Simulator(topology);
    // What the simulator keeps of each port is not the daemon's.
    topology.ports().forEach(port -> sim.port(port.id()).receiveFor(Duration.ZERO));
    sim.everyNode(node -> node.temperature(55));
    Path state = Files.createTempDirectory(Path.of("target"), "simulated");
    AtomicLong skipped = new AtomicLong();
    InstantSource clock = () -> Instant.now().plusSeconds(skipped.get());
    Duration never = Duration.ofDays(1);
    MonitorSettings usual = MonitorSettings.DEFAULTS;
    try (SqliteStore store = new SqliteStore(state);
        Fabrics fabrics =
            new Fabrics(
                new MonitorSettings(
                    never,
                    never,
                    null,
                    null,
                    usual.thresholds(),
                    usual.traps(),
                    usual.disablePolicy(),
                    Map.of()),
                List.of(new InfinibandFinder(sim, InfinibandSettings.DEFAULT, clock)),
                store,
                List.of(),
                clock);
        AutoCloseable beans = new Publisher(MBeanServerFactory.newMBeanServer(), fabrics, "test")) {
      fabrics.tick();
      await().forever().until(() -> !fabrics.starting());
      FabricMonitor fabric = fabrics.all().get(0);
      say("%,d nodes, %,d ports", topology.nodes().size(), topology.ports().count());
      polls(fabric, store);
      double before = polls(fabric, store);
      long heap = Watch.liveHeap();

      for (int pass = 1; pass <= 2; pass++) {
        long sent = fabric.madStatistics().sent();
        Stopwatch stopwatch = new Stopwatch();
        pass(fabrics, skipped, topology);
        say(
            "  pass %d, hurried: %s, %,d MADs",
            pass, stopwatch, fabric.madStatistics().sent() - sent);
        store.flush();
        say("    live heap: %d MB more than before", (Watch.liveHeap() - heap) >> 20);
      }

      ScheduledExecutorService pulse = Executors.newSingleThreadScheduledExecutor();
      Future<?> ticking = pulse.scheduleAtFixedRate(fabrics::tick, 0, 1, TimeUnit.SECONDS);
      double during = polls(fabric, store);
      ticking.cancel(false);
      pulse.shutdown();
      say(
          "  poll: %.2f s before, %.2f s during a pass at its own pace (%+.0f%%); medians of %d",
          before, during, 100 * (during / before - 1), POLLS);
    }
  }

  /** Moves the clock through one interval, and waits until every switch has been read in it. */
  private static void pass(Fabrics fabrics, AtomicLong skipped, Topology topology) {
    FabricMonitor fabric = fabrics.all().get(0);
    long start = fabric.now().toEpochMilli();
    fabrics.tick();
    await().forever().until(() -> readSince(fabric, topology, start).anyMatch(read -> read));
    skipped.addAndGet(MonitorSettings.DEFAULTS.diagnostics().interval().toSeconds() - 1);
    await()
        .forever()
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              fabrics.tick();
              return readSince(fabric, topology, start).allMatch(read -> read);
            });
  }

  private static Stream<Boolean> readSince(FabricMonitor fabric, Topology topology, long start) {
    PhysicalTable table = fabric.snapshot().physical();
    return topology.nodes().values().stream()
        .filter(Node::isSwitch)
        .map(node -> table.node(node.guid()).measuredAtMillis())
        .map(millis -> millis != null && millis >= start);
  }

  private static double polls(FabricMonitor fabric, SqliteStore store) {
    double[] seconds = new double[POLLS];
    for (int run = 0; run < POLLS; run++) {
      store.flush();
      Stopwatch stopwatch = new Stopwatch();
      fabric.poll();
      seconds[run] = stopwatch.seconds();
    }
    Arrays.sort(seconds);
    return seconds[POLLS / 2];
  }
}
