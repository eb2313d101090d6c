package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.IbsimDaemon.FABRIC;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The daemon and {@code ibqueryerrors} in turn on one ibsim fabric. {@code bin/benchmark} runs it.
 */
class IbsimBenchmark {
  private static final int ROUNDS = Integer.getInteger("fabricbeans.test.rounds", 3);
  private static final String DUMP_FTS = "dump_fts -n";
  private static final String EIGHT_AT_ONCE = "ibqueryerrors --counters -o 8";
  private static final String NO_TABLES = "routes.enabled=false";
  private static final int WARM_UP_ROUNDS = 5;
  private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  /** What Linux counts CPU time in, on every common architecture. */
  private static final double TICKS_PER_SECOND = 100;

  private record Run(double seconds, double cpuSeconds, Tap.Counts mads, long residentKilobytes) {
    Run then(Run next) {
      return new Run(
          seconds + next.seconds,
          cpuSeconds + next.cpuSeconds,
          new Tap.Counts(mads.smps() + next.mads.smps(), mads.others() + next.mads.others(), 0),
          Math.max(residentKilobytes, next.residentKilobytes));
    }
  }

  private Ibsim ibsim;
  private Guid host;

  @Test
  void compareWithIbqueryerrors() throws Exception {
    Topology topology = IbsimDaemon.givenOr(FatTree.ofPods(4));
    host = IbsimDaemon.host(topology);
    System.out.printf(
        "%,d switches, %,d adapters, %,d linked ports; %d cores; medians of %d runs. Starting ibsim"
            + " and OpenSM...%n",
        topology.count(NodeKind.SWITCH),
        topology.count(NodeKind.HCA),
        2 * topology.links().count(),
        Runtime.getRuntime().availableProcessors(),
        ROUNDS);
    try (Ibsim started = IbsimDaemon.start(topology)) {
      ibsim = started;
      for (int latency : new int[] {0, 200}) {
        print(latency, measure(latency, (int) topology.links().count()));
      }
    }
  }

  @Test
  void routesAgainstDumpFts() throws Exception {
    Topology topology = IbsimDaemon.givenOr(FatTree.ofPods(4));
    host = IbsimDaemon.host(topology);
    Map<String, List<Run>> runs = new LinkedHashMap<>();
    try (Ibsim started = IbsimDaemon.start(topology)) {
      ibsim = started;
      Tap tap = new Tap(ibsim, host).withLatency(200);
      try (RunningDaemon daemon =
          IbsimDaemon.through(tap, ibsim)
              .set("diagnostics.enabled", false)
              .start()
              .awaitFirstSweep()) {
        operation(daemon, tap, "readRoutes");
        for (int round = 0; round < ROUNDS; round++) {
          IbsimDaemon.awaitIdle(daemon.pid());
          note(runs, DUMP_FTS, dumpFts());
          note(runs, "readRoutes()", operation(daemon, tap, "readRoutes"));
        }
        DumpedTables.assertEqual(DumpedTables.of(daemon), ibsim, host);
      }
    }
    print(200, runs);
  }

  /** Each run is a new process, which is timed whole. */
  @Test
  void diagnoseFromAColdStart() throws Exception {
    Topology topology = IbsimDaemon.givenOr(FatTree.ofPods(4));
    host = IbsimDaemon.host(topology);
    Map<String, List<Run>> runs = new LinkedHashMap<>();
    Map<String, List<Run>> withoutTables = new LinkedHashMap<>();
    try (Ibsim started = IbsimDaemon.start(topology)) {
      ibsim = started;
      for (int round = 0; round < ROUNDS; round++) {
        Run routes = dumpFts();
        Run plain = peer(200, "--counters");
        Run eight = peer(200, "--counters", "-o", "8");
        note(withoutTables, "ibqueryerrors --counters", plain);
        note(withoutTables, EIGHT_AT_ONCE, eight);
        note(
            withoutTables,
            "diagnose --soak 0s --set " + NO_TABLES,
            diagnose(topology.count(NodeKind.SWITCH), "--set", NO_TABLES));
        note(runs, DUMP_FTS + "; ibqueryerrors --counters", routes.then(plain));
        note(runs, DUMP_FTS + "; " + EIGHT_AT_ONCE, routes.then(eight));
        note(runs, "diagnose --soak 0s", diagnose(topology.count(NodeKind.SWITCH)));
      }
      tenSwitches(topology).forEach(each -> ibsim.console("Error " + ibsim.nameOf(each) + " 100"));
      // As a manager does within seconds, it routes around them.
      ibsim.openSm().sweep();
      for (int round = 0; round < ROUNDS; round++) {
        note(
            runs,
            "the same with ten dead switches",
            diagnose(topology.count(NodeKind.SWITCH) - 10));
      }
    }
    print(200, runs);
    print(200, withoutTables);
  }

  /** Of all tiers, but neither ours nor the manager's, which is the first. */
  private List<Guid> tenSwitches(Topology topology) {
    Guid ours = topology.node(host).port(1).peer().node();
    List<Guid> others =
        topology.nodes().values().stream()
            .filter(Node::isSwitch)
            .skip(1)
            .map(Node::guid)
            .filter(guid -> !guid.equals(ours))
            .toList();
    return IntStream.range(0, 10)
        .mapToObj(n -> others.get((2 * n + 1) * others.size() / 20))
        .toList();
  }

  private Run diagnose(int switches, String... options) throws Exception {
    Tap tap = new Tap(ibsim, host).withLatency(200).withSilence();
    Path launcher = Path.of(System.getProperty("launcher", "bin/fabricbeans")).toAbsolutePath();
    Path output = ibsim.folder().resolve("diagnose.out");
    ProcessBuilder command =
        new ProcessBuilder(launcher.toString(), "diagnose", "--soak", "0s")
            .directory(ibsim.folder().toFile())
            .redirectOutput(output.toFile());
    command.command().addAll(List.of(options));
    Run run = whole(command, tap);
    assertThat(output).content().contains(switches + " switches and");
    assertThat(run.mads().others()).as(Files.readString(output)).isPositive();
    return run;
  }

  private Map<String, List<Run>> measure(int latency, int links) throws Exception {
    Map<String, List<Run>> runs = new LinkedHashMap<>();
    Tap tap = new Tap(ibsim, host).withLatency(latency);
    try (RunningDaemon daemon = IbsimDaemon.through(tap, ibsim).start().awaitFirstSweep()) {
      for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        operation(daemon, tap, "sweep");
        operation(daemon, tap, "poll");
      }
      IbsimDaemon.awaitIdle(daemon.pid());
      for (int round = 0; round < ROUNDS; round++) {
        note(runs, "ibqueryerrors --counters", peer(latency, "--counters"));
        note(runs, EIGHT_AT_ONCE, peer(latency, "--counters", "-o", "8"));
        note(runs, "sweep()", operation(daemon, tap, "sweep"));
        IbsimDaemon.awaitIdle(daemon.pid());
        note(runs, "poll()", operation(daemon, tap, "poll"));
        IbsimDaemon.awaitIdle(daemon.pid());
      }
      assertThat(daemon.attribute(FABRIC, "LinkCount")).isEqualTo(links);
      assertThat(runs.get("poll()"))
          .allMatch(run -> run.mads().others() >= 2L * links, "read every port");
    }
    return runs;
  }

  /** Both operations return once the MBeans show their result. */
  private static Run operation(RunningDaemon daemon, Tap tap, String name) throws Exception {
    ProcessHandle process = ProcessHandle.of(daemon.pid()).orElseThrow();
    Duration cpuBefore = process.info().totalCpuDuration().orElseThrow();
    Tap.Counts before = tap.counts();
    long start = System.nanoTime();
    daemon.invoke(FABRIC, name);
    return new Run(
        secondsSince(start),
        process.info().totalCpuDuration().orElseThrow().minus(cpuBefore).toMillis() / 1e3,
        tap.counts().since(before),
        peakResident(daemon.pid()));
  }

  private Run peer(int latency, String... options) throws Exception {
    Tap tap = new Tap(ibsim, host).withLatency(latency);
    ProcessBuilder command = ibsim.command(host, "ibqueryerrors", options);
    Run run = whole(command.redirectOutput(ProcessBuilder.Redirect.DISCARD), tap);
    assertThat(run.mads().others()).as("counter requests").isPositive();
    return run;
  }

  private Run dumpFts() throws Exception {
    ProcessBuilder command = ibsim.command(host, "dump_fts", "-n");
    return whole(
        command.redirectOutput(ProcessBuilder.Redirect.DISCARD),
        new Tap(ibsim, host).withLatency(200));
  }

  private static Run whole(ProcessBuilder command, Tap tap) throws Exception {
    command.redirectErrorStream(true).environment().putAll(tap.environment());
    double cpuBefore = cpuSecondsOfEndedChildren();
    long resident = 0;
    long start = System.nanoTime();
    Process process = command.start();
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      resident = Math.max(resident, peakResident(process.pid()));
    }
    Run run =
        new Run(
            secondsSince(start), cpuSecondsOfEndedChildren() - cpuBefore, tap.counts(), resident);
    return run;
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  private static double cpuSecondsOfEndedChildren() throws IOException {
    String stat = Files.readString(Path.of("/proc/self/stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
    // cutime and cstime, which proc(5) numbers 16 and 17; the first after the name is 3.
    return (Long.parseLong(fields[16 - 3]) + Long.parseLong(fields[17 - 3])) / TICKS_PER_SECOND;
  }

  private static long peakResident(long pid) {
    try {
      Matcher peak = PEAK_RESIDENT.matcher(Files.readString(Path.of("/proc/" + pid + "/status")));
      return peak.find() ? Long.parseLong(peak.group(1)) : 0;
    } catch (IOException hasJustEnded) {
      return 0;
    }
  }

  private static void print(int latency, Map<String, List<Run>> runs) {
    List<Double> peers =
        runs.values().stream().limit(2).map(each -> median(each, Run::seconds)).toList();
    System.out.printf(
        "%n| %d us a MAD | Seconds | Times as fast | ...as `-o 8` | SMPs | Other MADs | CPU seconds"
            + " | Peak MB |%n|%s%n",
        latency, "---|".repeat(8));
    runs.forEach(
        (name, each) -> {
          double seconds = median(each, Run::seconds);
          System.out.printf(
              Locale.ROOT,
              "| `%s` | %.2f | %.1f | %s | %,.0f | %,.0f | %.2f | %.0f |%n",
              name,
              seconds,
              peers.get(0) / seconds,
              runs.keySet().stream().anyMatch(key -> key.endsWith(EIGHT_AT_ONCE))
                  ? "%.1f".formatted(peers.get(1) / seconds)
                  : "",
              median(each, run -> run.mads().smps()),
              median(each, run -> run.mads().others()),
              median(each, Run::cpuSeconds),
              each.stream().mapToLong(Run::residentKilobytes).max().orElseThrow() * 1024 / 1e6);
        });
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static void note(Map<String, List<Run>> runs, String name, Run run) {
    runs.computeIfAbsent(name, first -> new ArrayList<>()).add(run);
  }
}
