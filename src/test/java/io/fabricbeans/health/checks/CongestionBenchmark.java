package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedTraffic;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.congestion.CongestionTree;
import io.fabricbeans.state.history.HistorySettings;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How often the search for roots is right on seeded random traffic, and what it costs at scale. */
class CongestionBenchmark {
  private static final Duration POLL = Duration.ofSeconds(30);
  private static final LinkRate RATE = Watch.TREE.rate();
  private static final int SEEDS = 300;

  @ParameterizedTest
  @ValueSource(strings = {"all-to-all", "ring"})
  void jobsOnRandomHosts(String pattern) {
    Map<String, Integer> outcomes = new TreeMap<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      FatTree tree =
          new FatTree(
              1 + random.nextInt(2),
              2 + random.nextInt(4),
              2 + random.nextInt(4),
              4 + random.nextInt(6),
              RATE);
      try (Watch watch = new Watch(tree.topology()).start()) {
        watch.readRoutes();
        List<PortId> hosts =
            new ArrayList<>(
                IntStream.rangeClosed(1, tree.hosts()).mapToObj(tree::hostPort).toList());
        Collections.shuffle(hosts, random);
        SimulatedTraffic traffic = watch.sim.traffic();
        int size = 4 + random.nextInt(hosts.size() - 3);
        int jobs = 1 + random.nextInt(hosts.size() / size);
        for (int job = 0; job < jobs; job++) {
          run(pattern, hosts.subList(job * size, (job + 1) * size), traffic);
        }
        List<CongestionTree> healthy = trees(watch, traffic);
        outcomes.merge(
            healthy.isEmpty() ? "healthy, no root" : "healthy, " + healthy.get(0).cause(),
            1,
            Integer::sum);

        traffic.receiveAtMost(hosts.get(0), 5);
        PortId root = watch.fabric().snapshot().inventory().farEnd(hosts.get(0));
        List<PortId> named =
            trees(watch, traffic).stream()
                .filter(each -> each.cause() == CongestionTree.Cause.SLOW_RECEIVER)
                .map(CongestionTree::root)
                .toList();
        assertThat(named).isSubsetOf(root);
        outcomes.merge(
            named.isEmpty() ? "slow host, not named" : "slow host, named", 1, Integer::sum);
      }
    }
    System.out.println(pattern + ": " + outcomes);
  }

  private static void run(String pattern, List<PortId> job, SimulatedTraffic traffic) {
    int peers = pattern.equals("ring") ? 1 : job.size() - 1;
    for (int from = 0; from < job.size(); from++) {
      for (int step = 1; step <= peers; step++) {
        traffic.send(job.get(from), job.get((from + step) % job.size()), RATE.dataGbps() / peers);
      }
    }
  }

  private static List<CongestionTree> trees(Watch watch, SimulatedTraffic traffic) {
    traffic.runFor(POLL);
    watch.poll();
    return watch.fabric().snapshot().congestion().trees();
  }

  /** The worst case: every port waits, so every host is a suspect and every switch is walked. */
  @Test
  void aFabricInWhichEverythingWaits(@TempDir Path folder) {
    FatTree tree = FatTree.ofPods(Integer.getInteger("pods", 5));
    Topology topology = tree.topology();
    try (Watch watch =
        new Watch(topology)
            .withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT)
            .start()) {
      watch.poll();
      String job =
          IntStream.range(0, 1000)
              .mapToObj(n -> "node%04d".formatted(1 + n * (tree.hosts() / 1000)))
              .collect(Collectors.joining(","));
      time("explain, no tables", () -> watch.call("explain", job, "1h", ""));
      watch.readRoutes();
      time("explain, by the tables", () -> watch.call("explain", job, "1h", ""));

      topology
          .ports()
          .forEach(port -> watch.sim.port(port.id()).add(Counter.XMIT_WAIT, 50_000_000_000L));
      watch.poll();
      Snapshot polled = watch.fabric().snapshot();
      Map<PortId, CounterSample> samples = new HashMap<>();
      polled.counters().all().forEach((port, counters) -> samples.put(port, counters.raw()));
      Survey survey =
          new Survey(
              topology, samples, Management.NONE, 0, null, Set.of(), polled.congestion().ticks());
      time(
          "the search of one poll",
          () ->
              Congestion.NONE.next(
                  survey,
                  polled.inventory(),
                  polled.counters(),
                  polled.routing().tables(),
                  Instant.EPOCH,
                  watch.now()));
    }
  }

  private static void time(String what, Runnable work) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    work.run();
    long start = threads.getCurrentThreadCpuTime();
    work.run();
    System.out.println(
        what + ": " + (threads.getCurrentThreadCpuTime() - start) / 1_000_000 + " ms of CPU");
  }
}
