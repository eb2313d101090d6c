package io.fabricbeans.faults;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNetwork;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.management.NotificationFilterSupport;
import javax.management.ObjectName;

/** What {@code bin/benchmark-simulator} runs. It measures, and leaves judging to the reader. */
final class SimulatorBenchmark {
  private static final int RUNS = 5;

  private SimulatorBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "scale" -> scale(pods(arguments));
      case "dead-switches" -> {
        deadSwitches(false, false);
        deadSwitches(true, false);
        deadSwitches(false, true);
      }
      case "pulled-cable" -> pulledCable(pods(arguments));
      case "scrape" -> ScrapeBenchmark.run(DaemonBenchmark.topologyFile(arguments));
      case "readers" -> ReadersBenchmark.run(DaemonBenchmark.topologyFile(arguments));
      case "first-command" -> CommandBenchmark.firstCommand(pods(arguments));
      case "command" -> CommandBenchmark.command();
      case "diagnostics" -> DiagnosticsBenchmark.run(pods(arguments));
      case "tables" -> TablesBenchmark.run(pods(arguments));
      case "snapshot" -> SnapshotBenchmark.run(pods(arguments));
      case "traps" -> TrapStormBenchmark.run();
      case "daemon" -> DaemonBenchmark.run(DaemonBenchmark.topologyFile(arguments));
      default -> throw new IllegalArgumentException("no such benchmark: " + arguments[0]);
    }
  }

  private static int pods(String[] arguments) {
    return arguments.length > 1 ? Integer.parseInt(arguments[1]) : 40;
  }

  private static void scale(int pods) throws Exception {
    Simulator sim = withTraffic(FatTree.ofPods(pods).topology());
    long simulatorHeap = LiveWatch.liveHeap();
    Path state = Files.createTempDirectory(Path.of("target"), "simulated");
    Stopwatch first = new Stopwatch();
    try (SqliteStore store = new SqliteStore(state);
        LiveWatch watch = new LiveWatch(sim, store)) {
      String cold = first.toString();
      say(
          "%,d nodes, %,d ports, %,d MBeans",
          watch.topology().nodes().size(),
          watch.topology().ports().count(),
          watch.server.getMBeanCount());
      say("  first discovery, MBeans included: %s", cold);
      say("  discovery: %s", median(watch.fabric()::sweep));
      // As between real polls, the state has been saved and the compiler has caught up.
      for (int warmUp = 0; warmUp < Math.max(1, 40 / pods); warmUp++) {
        watch.fabric().poll();
      }
      say("  poll: %s", median(watch.fabric()::poll, store::flush));
      for (FabricCheck check :
          List.of(FabricCheck.LINKS, FabricCheck.ERRORS, FabricCheck.CONGESTION)) {
        Stopwatch judging = new Stopwatch();
        say("  check %s: %s in %s", check.label(), watch.check(check).status(), judging);
      }
      store.flush();
      say(
          "  live heap: %d MB, besides the simulator's %d MB",
          (LiveWatch.liveHeap() - simulatorHeap) >> 20, simulatorHeap >> 20);
    }
  }

  /**
   * Pulls a cable between two switches at five moments of a discovery, each in a run of its own.
   */
  private static void pulledCable(int pods) throws Exception {
    FatTree tree = FatTree.ofPods(pods);
    Simulator sim = withTraffic(tree.topology());
    try (LiveWatch watch = new LiveWatch(sim)) {
      BlockingQueue<Long> notifiedAt = new LinkedBlockingQueue<>();
      NotificationFilterSupport filter = new NotificationFilterSupport();
      filter.enableType(EventTypes.LINK_DOWN);
      watch.server.addNotificationListener(
          new ObjectName("fabricbeans:type=Fabric,fabric=fabric0"),
          (notification, handback) -> notifiedAt.add(System.nanoTime()),
          filter,
          null);
      long mads = watch.fabric().sweep().sweeps().lastMads();
      say("A cable pulled during a discovery of %,d nodes", watch.topology().nodes().size());
      for (int percent = 10; percent < 100; percent += 20) {
        SimulatedPort cable = sim.port(tree.uplink(tree.leaves() * percent / 100, 7));
        AtomicLong pulledAt = new AtomicLong();
        Stopwatch discovery = new Stopwatch();
        watch.sweep(
            true,
            mads * percent / 100,
            () -> {
              // The simulator takes a while to work out what follows, and only then raises the
              // trap.
              cable.unlink();
              notifiedAt.clear();
              pulledAt.set(System.nanoTime());
            });
        say(
            "  after %d%% of it: notified in %,d ms; the discovery took %s",
            percent, (notifiedAt.take() - pulledAt.get()) / 1_000_000, discovery);
      }
    }
  }

  static Simulator withTraffic(Topology topology) {
    Simulator sim = new Simulator(topology);
    Random random = new Random(1);
    topology
        .ports()
        .filter(port -> port.peer() != null)
        .forEach(
            port ->
                sim.port(port.id())
                    .flow(Counter.XMIT_DATA, random.nextDouble(1e9))
                    .flow(Counter.RCV_DATA, random.nextDouble(1e9))
                    .flow(Counter.XMIT_WAIT, random.nextDouble(1e4)));
    return sim;
  }

  /** Timeouts take their real time here, unlike in the tests. */
  private static void deadSwitches(boolean traps, boolean discovery) throws Exception {
    FatTree tree = FatTree.ofPods(4);
    Map<String, IntFunction<Guid>> tiers = new LinkedHashMap<>();
    tiers.put("leaves", n -> tree.leaf(12 * n));
    tiers.put("spines", n -> tree.spine(12 * n - 11));
    tiers.put("cores", n -> tree.core(6 * n - 5));
    tiers.put(
        "switches of all tiers",
        n -> n <= 4 ? tree.leaf(30 * n) : n <= 7 ? tree.spine(32 * (n - 5) + 1) : tree.core(n - 7));
    for (Map.Entry<String, IntFunction<Guid>> tier : tiers.entrySet()) {
      Simulator sim = withTraffic(tree.topology());
      sim.network().reportsTaken(!traps);
      sim.network().expiry(SimulatedNetwork.Expiry.ON_TIME).latency(Duration.ofNanos(200_000));
      try (LiveWatch watch = new LiveWatch(sim)) {
        say(
            "Ten dead %s among %,d nodes, 200 us a MAD, %s traps",
            tier.getKey(), watch.topology().nodes().size(), traps ? "with" : "without");
        String kind = discovery ? "discovery" : "poll";
        say("  %s before: %s", kind, median(() -> watch.sweep(discovery)));
        IntStream.rangeClosed(1, 10).forEach(n -> sim.node(tier.getValue().apply(n)).silent(true));
        Stopwatch finding = new Stopwatch();
        watch.sweep(discovery);
        say(
            "  the %s that finds them: %s, leaving %,d nodes",
            kind, finding, watch.topology().nodes().size());
        Stopwatch next = new Stopwatch();
        watch.sweep(discovery);
        say("  the next %s: %s", kind, next);
      }
    }
  }

  private static String median(Supplier<Snapshot> sweep) {
    return median(sweep, () -> {});
  }

  private static String median(Supplier<Snapshot> sweep, Runnable beforeEach) {
    record Sample(double seconds, String text) {}
    List<Sample> samples = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      beforeEach.run();
      Stopwatch stopwatch = new Stopwatch();
      long mads = sweep.get().sweeps().lastMads();
      samples.add(
          new Sample(
              stopwatch.seconds(), String.format(Locale.ROOT, "%s, %,d MADs", stopwatch, mads)));
    }
    samples.sort(Comparator.comparingDouble(Sample::seconds));
    return String.format(
        Locale.ROOT,
        "%s; median of %d, slowest %.2f s",
        samples.get(RUNS / 2).text,
        RUNS,
        samples.get(RUNS - 1).seconds);
  }

  static void say(String format, Object... values) {
    System.out.printf(Locale.ROOT, format + "%n", values);
  }

  /** The median, 99th percentile and worst of some times. */
  static String spread(List<Double> millis) {
    List<Double> sorted = millis.stream().sorted().toList();
    int count = sorted.size();
    return String.format(
        Locale.ROOT,
        "median %.1f ms, 99%% within %.1f ms, worst %.1f ms, of %,d",
        sorted.get(count / 2),
        sorted.get(count * 99 / 100),
        sorted.get(count - 1),
        count);
  }
}
