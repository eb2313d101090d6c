package io.fabricbeans.faults;

import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.routing.RoutesSettings;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.MBeanServerFactory;

/** What a pass over the routing tables takes, and what it adds to polls and to the heap. */
final class TablesBenchmark {
  private TablesBenchmark() {}

  static void run(int pods) throws Exception {
    FatTree tree = FatTree.ofPods(pods);
    Simulator sim = new Simulator(tree.topology());
    AtomicLong skipped = new AtomicLong();
    InstantSource clock = () -> Instant.now().plusSeconds(skipped.get());
    Duration never = Duration.ofDays(1);
    try (SqliteStore store =
            new SqliteStore(Files.createTempDirectory(Path.of("target"), "simulated"));
        Fabrics fabrics =
            new Fabrics(
                MonitorSettings.DEFAULTS.withIntervals(never, never).withDiagnostics(false, never),
                List.of(new InfinibandFinder(sim, InfinibandSettings.DEFAULT, clock)),
                store,
                List.of(),
                clock);
        AutoCloseable beans = new Publisher(MBeanServerFactory.newMBeanServer(), fabrics, "test")) {
      fabrics.tick();
      await().forever().until(() -> !fabrics.starting());
      FabricMonitor fabric = fabrics.all().get(0);
      Topology topology = fabric.poll().topology();
      say("%,d nodes, %,d switches", topology.nodes().size(), topology.count(NodeKind.SWITCH));
      store.flush();
      long heap = LiveWatch.liveHeap();

      long sent = fabric.madStatistics().sent();
      Stopwatch whole = new Stopwatch();
      fabric.tables().readNow();
      say("  a pass with no rests: %s, %,d MADs", whole, fabric.madStatistics().sent() - sent);
      say("    %s", fabric.verdicts().of(FabricCheck.ROUTES).headline());
      say(
          "    live heap, with the simulator's own tables: %d MB more than before",
          (LiveWatch.liveHeap() - heap) >> 20);

      sim.node(tree.host(50)).reboot();
      fabric.poll();
      RoutingTables before = fabric.snapshot().routing().tables();
      sent = fabric.madStatistics().sent();
      await()
          .forever()
          .until(
              () -> {
                fabrics.tick();
                return fabric.snapshot().routing().tables() != before;
              });
      say("  after a host's reboot: %,d MADs", fabric.madStatistics().sent() - sent);

      skipped.addAndGet(RoutesSettings.DEFAULTS.interval().toSeconds());
      DiagnosticsBenchmark.pollsByTurns(fabrics, store);
    }
  }
}
