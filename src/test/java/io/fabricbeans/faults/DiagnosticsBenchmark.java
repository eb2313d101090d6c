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
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.management.MBeanServerFactory;

/** What a pass over the physical layer takes, and what it adds to polls and to the heap. */
final class DiagnosticsBenchmark {
  private static final int POLLS = 11;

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
    try (SqliteStore store = new SqliteStore(state);
        Fabrics fabrics =
            new Fabrics(
                MonitorSettings.DEFAULTS.withIntervals(never, never).withRoutes(false, never, true),
                List.of(new InfinibandFinder(sim, InfinibandSettings.DEFAULT, clock)),
                store,
                List.of(),
                clock);
        AutoCloseable beans = new Publisher(MBeanServerFactory.newMBeanServer(), fabrics, "test")) {
      fabrics.tick();
      await().forever().until(() -> !fabrics.starting());
      FabricMonitor fabric = fabrics.all().get(0);
      say("%,d nodes, %,d ports", topology.nodes().size(), topology.ports().count());
      say("  poll before any pass: %s s", polls(fabric, store));
      long heap = LiveWatch.liveHeap();

      for (int pass = 1; pass <= 2; pass++) {
        long sent = fabric.madStatistics().sent();
        Stopwatch stopwatch = new Stopwatch();
        pass(fabrics, skipped, topology);
        say(
            "  pass %d, hurried: %s, %,d MADs",
            pass, stopwatch, fabric.madStatistics().sent() - sent);
        store.flush();
        say("    live heap: %d MB more than before", (LiveWatch.liveHeap() - heap) >> 20);
      }

      pollsByTurns(fabrics, store);
    }
  }

  /**
   * Polls with the pass at rest and at work by turns, so that other load strikes both alike. Every
   * second poll begins just after all the reading that has fallen due during two.
   */
  static void pollsByTurns(Fabrics fabrics, SqliteStore store) {
    FabricMonitor fabric = fabrics.all().get(0);
    double[] resting = new double[POLLS];
    double[] working = new double[POLLS];
    for (int run = 0; run < POLLS; run++) {
      awaitRest(fabric);
      store.flush();
      resting[run] = poll(fabric);
      store.flush();
      fabrics.tick();
      working[run] = poll(fabric);
    }
    say(
        "  poll: %s s with the pass at rest, %s s with it at work",
        spread(resting), spread(working));
  }

  private static void awaitRest(FabricMonitor fabric) {
    AtomicLong sent = new AtomicLong();
    await()
        .forever()
        .until(
            () -> {
              long now = fabric.madStatistics().sent();
              return sent.getAndSet(now) == now;
            });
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

  private static String polls(FabricMonitor fabric, SqliteStore store) {
    double[] seconds = new double[POLLS];
    for (int run = 0; run < POLLS; run++) {
      store.flush();
      seconds[run] = poll(fabric);
    }
    return spread(seconds);
  }

  private static double poll(FabricMonitor fabric) {
    Stopwatch stopwatch = new Stopwatch();
    fabric.poll();
    return stopwatch.seconds();
  }

  /** The median, with the least and the most. */
  private static String spread(double[] seconds) {
    Arrays.sort(seconds);
    return String.format(
        Locale.ROOT, "%.2f (%.2f to %.2f)", seconds[POLLS / 2], seconds[0], seconds[POLLS - 1]);
  }
}
