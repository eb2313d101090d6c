package io.fabricbeans.faults;

import static io.fabricbeans.faults.SimulatorBenchmark.say;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.health.Situation;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.snapshot.physical.PhysicalUpdate;
import io.fabricbeans.snapshot.physical.RealisticFabric;
import io.fabricbeans.snapshot.routing.Routed;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** What it takes to save a snapshot, and for the packaged program to open it. */
final class SnapshotBenchmark {
  /** These leave as many increases and readings as a daemon holds of the last hour. */
  private static final int POLLS = 6;

  private static final int PASSES = 5;

  private static final int PORTS_AT_ONCE = 5000;
  private static final int RUNS = 3;

  private SnapshotBenchmark() {}

  static void run(int pods) throws Exception {
    Path file = Path.of("target", "simulated-" + pods + ".snapshot");
    save(FatTree.ofPods(pods).topology(), file);
    for (int run = 0; run < RUNS; run++) {
      time("events", file);
    }
    time("status", file);
  }

  private static void save(Topology topology, Path file) throws Exception {
    Simulator sim = SimulatorBenchmark.withTraffic(topology);

    AtomicLong skipped = new AtomicLong();
    InstantSource clock = () -> Instant.now().plusSeconds(skipped.get());
    Duration never = Duration.ofDays(1);
    try (Fabrics fabrics =
        new Fabrics(
            MonitorSettings.DEFAULTS
                .withIntervals(never, never)
                .withDiagnostics(false, never)
                .withRoutes(false, never, true),
            List.of(new InfinibandFinder(sim, InfinibandSettings.DEFAULT, clock)),
            clock)) {
      fabrics.tick();
      await().forever().until(() -> !fabrics.starting());
      FabricMonitor fabric = fabrics.all().get(0);
      for (int poll = 0; poll < POLLS; poll++) {
        skipped.addAndGet(Duration.ofHours(1).toSeconds() / POLLS);
        fabric.poll();
      }
      SavedFabric saved = fabric.saved();
      Situation was = saved.situation();
      saved =
          new SavedFabric(
              saved.name(),
              saved.technology(),
              true,
              new Situation(
                  was.snapshot()
                      .with(optics(topology, fabric.now()))
                      .with(RoutingState.of(new Routed(was.snapshot().topology()).tables())),
                  was.traps(),
                  was.trapSources(),
                  false,
                  was.thresholds(),
                  was.pollInterval(),
                  was.now(),
                  was.traits()),
              saved.clockOffset(),
              saved.findings(),
              saved.traps(),
              saved.events(),
              saved.limits(),
              saved.requests(),
              saved.tests());
      say(
          "%,d nodes, %,d ports",
          topology.nodes().size(), saved.snapshot().physical().measuredPorts());
      Stopwatch saving = new Stopwatch();
      SnapshotFile.save(saved, "test", file);
      say("  saved in %s: %.1f MB", saving, Files.size(file) / 1e6);
    }
  }

  /** An hour's readings of an optical module in every port, which would take the simulator long. */
  private static PhysicalTable optics(Topology topology, Instant now) {
    PhysicalTable table = PhysicalTable.EMPTY;
    List<Port> all = topology.ports().toList();
    for (int pass = 1; pass <= PASSES; pass++) {
      long at = now.minus(Duration.ofMinutes(14).multipliedBy(PASSES - pass)).toEpochMilli();
      for (int from = 0; from < all.size(); from += PORTS_AT_ONCE) {
        Map<PortId, PortReading> ports = new HashMap<>();
        for (Port port : all.subList(from, Math.min(all.size(), from + PORTS_AT_ONCE))) {
          ports.put(port.id(), RealisticFabric.reading(port.id(), pass, at));
        }
        table =
            PhysicalUpdate.of(
                    table, new Readings(Map.of(), ports, 0, Set.of()), topology, port -> null)
                .table();
      }
    }
    return table;
  }

  private static void time(String command, Path file) throws Exception {
    Stopwatch opening = new Stopwatch();
    Process status =
        new ProcessBuilder(System.getProperty("launcher"), command, "--snapshot", file.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    long peakKilobytes = 0;
    Duration cpu = Duration.ZERO;
    while (!status.waitFor(20, TimeUnit.MILLISECONDS)) {
      // The launcher's first run has Java as its child.
      ProcessHandle java = status.children().findAny().orElse(status.toHandle());
      peakKilobytes = Math.max(peakKilobytes, peakKilobytes(java));
      cpu = java.info().totalCpuDuration().orElse(cpu);
    }
    say(
        "  %s --snapshot: %.1f s, %.1f s of CPU, %d MB resident at its peak, exit status %d",
        command, opening.seconds(), cpu.toMillis() / 1e3, peakKilobytes >> 10, status.exitValue());
  }

  private static long peakKilobytes(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc", "" + process.pid(), "status")).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
